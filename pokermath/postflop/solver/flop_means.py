"""A quick flop's answer: its values and reaches, averaged over the iterations.

Later iterations count for more, and unsteady ones for less. Now and then the strategies swing wildly for
a few iterations. An exact solve measures that and goes on, but a quick one can't, so it all but leaves
those iterations out.
"""

from typing import NamedTuple

import numpy as np

from pokermath.kernels.arrays import Floats
from pokermath.kernels.jit import bare_kernel
from pokermath.postflop.solver.endings import Memory
from pokermath.postflop.solver.layout import END_NODE, REACH_ROW, ROW, Layout

_STEADY = 0.001  # a swing in value, in pots, that is too small to count against an iteration


class FlopMeans(NamedTuple):
    values: Floats  # [walker, node, hand]
    reaches: Floats  # the same, and the opponent's
    shares: Floats  # [player, hand]: its weight, over that of all the deals
    last_values: Floats  # [player, hand], at the opening
    swings: Floats  # [player]: how far their hands last moved in value, in pots
    weight: Floats  # [0]: of all the iterations so far


def first_means(layout: Layout, deals: float) -> FlopMeans:
    """Make them ready for the first iteration, which has been weighed."""
    values, reaches = np.zeros((2, 2, layout.chunks[0, END_NODE], layout.widths[2]))
    shares = layout.ranges.astype(float) / deals
    means = FlopMeans(values, reaches, shares, np.zeros_like(shares), np.ones(2), np.zeros(1))
    weigh(means, 1)
    return means


@bare_kernel
def weigh(means: FlopMeans, iteration: int) -> float:
    """Count the iteration that is about to begin, and return its share of the means."""
    weight = float(iteration) ** 4 / (means.swings[0] + means.swings[1] + _STEADY) ** 2
    means.weight[0] += weight
    return float(weight / means.weight[0])


@bare_kernel
def record(means: FlopMeans, layout: Layout, memory: Memory, player: int, step: float) -> None:
    """Move the means by this step towards the walk that has just ended."""
    stride = layout.widths[2]
    for node in range(means.values.shape[1]):
        values, reaches = means.values[player, node], means.reaches[player, node]
        row, reach_row = layout.nodes[node, ROW], layout.nodes[node, REACH_ROW + player]
        for hand in range(stride):
            values[hand] += (memory.values[row * stride + hand] - values[hand]) * step
            reaches[hand] += (memory.reaches[reach_row * stride + hand] - reaches[hand]) * step
    means.swings[player] = 0
    for hand in range(stride):
        moved = abs(memory.values[hand] - means.last_values[player, hand])
        means.swings[player] += means.shares[player, hand] * moved
        means.last_values[player, hand] = memory.values[hand]
