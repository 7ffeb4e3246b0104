"""The value of folds and showdowns, sixteen at a time.

All endings on one board share its order of hands. So their rows are turned on their side, and one
sweep from weak to strong serves sixteen of them.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokermath.kernels.arrays import Singles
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


@bare_helper
def with_width(memory: Memory, is_narrow: Any) -> Memory:
    """Given a constant, this lets the compiler drop the code for the other width of slot."""
    return Memory(memory.regrets, memory.averages, is_narrow, *memory[3:])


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
            added = adding[np.uint64(place)]  # unsigned, to spare the check for a negative index
            reach, at = load(reaches, added[0] * LANES), (SUMS_A_HAND * place + 1) * LANES
            total = total + reach
            store(sums, at, total)
            store(sums, at + LANES, load(sums, added[1] * LANES) + reach)
            store(sums, at + 2 * LANES, load(sums, added[2] * LANES) + reach)

        lanes = layout.stakes.shape[2]
        flat = load(layout.stakes, (3 * player + FLAT) * lanes + ending)
        showdown = load(layout.stakes, (3 * player + SHOWDOWN) * lanes + ending)
        split = load(layout.stakes, (3 * player + SPLIT) * lanes + ending)
        has_showdowns = done < layout.chunks[chunk, SHOWDOWNS]
        first = (layout.chunks[chunk, FIRST_ENDING] + done) * stride
        for hands in range(0, layout.widths[player], LANES):
            for hand in range(hands, hands + LANES):
                places = lookups[np.uint64(hand)]
                # The same two cards in the other range were taken away twice.
                twin = load(reaches, places[TWIN] * LANES)
                value = flat * (unblocked(sums, places, EVERYONE) + twin)
                if has_showdowns:
                    beaten = unblocked(sums, places, WEAKER)
                    not_lost = unblocked(sums, places, NO_STRONGER) + twin
                    value = value + showdown * (beaten + not_lost) + split * (not_lost - beaten)
                store(values, (hand - hands) * LANES, value)
            transpose(values, 0, LANES, memory.values, first + hands, stride)


@bare_helper
def unblocked(sums: Singles, places: Places, column: int) -> Lanes:
    """`places` has one hand's lookups."""
    by_card = load(sums, places[column + 1] * LANES) + load(sums, places[column + 2] * LANES)
    return load(sums, places[column] * LANES) - by_card
