"""Spending iterations where they matter. A node in tier n is worked on once in 2^n iterations.

Most of a large tree is three-way pots, and answers to plays that no hand makes, such as a 100 bb open
shove. They are still solved and priced, but between turns they keep their last values.
"""

import numpy as np

from pokermath.kernels.arrays import Flags, Floats, Singles
from pokermath.kernels.jit import kernel
from pokermath.preflop.solution import COMMON
from pokermath.preflop.solver.layout import LAST_TIER, NOBODY, TreeArrays

# A node needs every iteration if it makes up this much of an EV at a decision that is watched.
_FULL_PART = 0.02
_UNTIERED = 16  # iterations, in which even the rarest play finds its feet
_TIER_RATIO = 2.5  # each later tier is for nodes that make up this many times less
# An action that no hand takes this often counts only this much, since its EV need only stay worse.
_PLAYED, _UNPLAYED_PART = 0.05, 0.01


def tier_due(iteration: int) -> int:
    """Return the last tier that this iteration works on.

    >>> [tier_due(iteration) for iteration in range(64, 71)]
    [3, 0, 1, 0, 2, 0, 1]
    """
    if iteration < _UNTIERED:
        return LAST_TIER
    iteration |= 1 << LAST_TIER
    return (iteration & -iteration).bit_length() - 1


@kernel
def watched(layout: TreeArrays, reaches: Floats) -> Flags:
    """Mark the nodes that are solved closely: the common ones, and those along the real line."""
    is_watched = layout.is_real.copy()
    for node, reach in enumerate(reaches):
        is_watched[node] |= reach >= COMMON
    return is_watched


@kernel
def assign_tiers(layout: TreeArrays, plays: Singles, ranges: Singles, reaches: Floats) -> None:
    """Fill `layout.tiers`. A node is never in an earlier tier than its parent.

    `plays` and `ranges` are [node, class], and `reaches` is by node.
    """
    parts, is_watched = np.ones(len(plays)), watched(layout, reaches)
    for node in range(1, len(plays)):
        parent = layout.parents[node]
        if layout.endings[node] != NOBODY:
            layout.tiers[node] = layout.tiers[parent]
            continue
        if is_watched[node]:
            parts[node] = 1
        elif is_watched[parent]:
            held = ranges[layout.latest[parent, layout.actors[parent]]]
            is_played = (held * plays[node]).max() > _PLAYED * held.max()
            parts[node] = 1 if is_played else _UNPLAYED_PART
            # The other seats' EVs depend on it only as often as it is taken.
            parts[node] *= (reaches[node] / reaches[parent]) ** 0.5
        else:
            parts[node] = parts[parent] * reaches[node] / reaches[parent]
        tier = np.ceil(np.log(_FULL_PART / (parts[node] + 1e-12)) / np.log(_TIER_RATIO))
        layout.tiers[node] = max(min(tier, LAST_TIER), layout.tiers[parent])
