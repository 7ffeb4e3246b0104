"""The value of folds and showdowns, sixteen at a time.

All endings on one board share its order of hands. So their rows are turned on their side, and one
sweep from weak to strong serves sixteen of them.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokermath.kernels.jit import bare_helper, bare_kernel
from pokermath.kernels.lanes import LANES, Lanes, gather_turned, load, spread, store, transpose
from pokermath.postflop.solver.layout import (
    ENDINGS,
    FIRST_ENDING,
    FIRST_STAKE,
    FLAT,
    SHOWDOWN,
    SHOWDOWNS,
    SPLIT,
    Layout,
    Singles,
)
from pokermath.postflop.solver.sweeps import (
    EVERYONE,
    NO_STRONGER,
    SUMS_A_HAND,
    TWIN,
    WEAKER,
    Places,
)


class Memory(NamedTuple):
    # Both are by slot: [board, decision, vector of hands, action, lane]. See `lanes._kept`.
    regrets: NDArray[np.uint16]
    averages: NDArray[np.uint16]  # a running mean of each action's share
    is_narrow: bool
    reaches: Singles  # by row: the opponent's
    values: Singles  # by row: counterfactual, for the player being walked
    bests: Singles  # the same, for their best response
    turned_reaches: Singles
    turned_values: Singles
    sums: Singles  # see sweeps.py


@bare_kernel
def value_endings(layout: Layout, memory: Memory, chunk: int, board: int, player: int) -> None:
    other, stride = 1 - player, layout.widths[2]
    reaches, values, sums = memory.turned_reaches, memory.turned_values, memory.sums
    adding, lookups = layout.adding[board, player], layout.lookups[board, player]

    for done in range(0, layout.chunks[chunk, ENDINGS], LANES):
        ending = layout.chunks[chunk, FIRST_STAKE] + done
        rows = layout.ending_reaches[player, ending:]
        for hand in range(0, layout.widths[other], LANES):
            gather_turned(memory.reaches, hand, rows, reaches, hand * LANES)
        total = spread(0)
        for place in range(layout.opponents[board, player]):
            reach, at = load(reaches, adding[place, 0] * LANES), (SUMS_A_HAND * place + 1) * LANES
            total = total + reach
            store(sums, at, total)
            store(sums, at + LANES, load(sums, adding[place, 1] * LANES) + reach)
            store(sums, at + 2 * LANES, load(sums, adding[place, 2] * LANES) + reach)

        lanes = layout.stakes.shape[2]
        flat = load(layout.stakes, (3 * player + FLAT) * lanes + ending)
        showdown = load(layout.stakes, (3 * player + SHOWDOWN) * lanes + ending)
        split = load(layout.stakes, (3 * player + SPLIT) * lanes + ending)
        has_showdowns = done < layout.chunks[chunk, SHOWDOWNS]
        first = (layout.chunks[chunk, FIRST_ENDING] + done) * stride
        for hands in range(0, layout.widths[player], LANES):
            for hand in range(hands, hands + LANES):
                # The same two cards in the other range were taken away twice.
                twin = load(reaches, lookups[hand, TWIN] * LANES)
                value = flat * (unblocked(sums, lookups, hand, EVERYONE) + twin)
                if has_showdowns:
                    beaten = unblocked(sums, lookups, hand, WEAKER)
                    not_lost = unblocked(sums, lookups, hand, NO_STRONGER) + twin
                    value = value + showdown * (beaten + not_lost) + split * (not_lost - beaten)
                store(values, (hand - hands) * LANES, value)
            transpose(values, 0, LANES, memory.values, first + hands, stride)


@bare_helper
def unblocked(sums: Singles, lookups: Places, hand: int, column: int) -> Lanes:
    by_card = load(sums, lookups[hand, column + 1] * LANES) + load(
        sums, lookups[hand, column + 2] * LANES
    )
    return load(sums, lookups[hand, column] * LANES) - by_card
