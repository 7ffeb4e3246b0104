"""Three-way all-ins, from a shipped table of finishing orders for every triple of classes."""

from functools import cache
from typing import NamedTuple

import numpy as np

from pokermath.cards.combos import CLASS_COUNT, COMBO_CLASS, COMBO_COUNT, COMBO_MASKS
from pokermath.data import DATA_FOLDER
from pokermath.equity.tables.two_way import STORED_COMBOS
from pokermath.kernels.arrays import Floats, Integers
from pokermath.kernels.jit import helper, kernel
from pokermath.table.orders import ORDER_COUNT, RESEATED

TABLE_PATH = DATA_FOLDER / "three_way.npz"
DEALS_PER_TRIPLE = 32_768
PARTS = 255  # a triple's chances are whole parts of this
# One standard error of one order's chance, at most: from the sampling, and from that rounding.
STANDARD_ERROR = float(np.hypot(0.5 / np.sqrt(DEALS_PER_TRIPLE), 0.5 / PARTS))

LANES = 176  # the classes, padded to whole vectors
_PAIRS = CLASS_COUNT * (CLASS_COUNT + 1) // 2
_SWAPPED = RESEATED[0, 2, 1].copy()


class ThreeWayTable(NamedTuple):
    """By a pair of opposing classes, the lower first, and then by one's own."""

    parts: Integers  # [pair, order, own]; the order lists oneself first
    deals: Integers  # [pair, own]: the ways to deal the opponents, given one's own two cards


@cache
def three_way_table() -> ThreeWayTable:
    with np.load(TABLE_PATH) as table:
        return ThreeWayTable(_by_pair(table["parts"]), _count_deals())


@helper
def _pair(low: int, high: int) -> int:
    return high * (high + 1) // 2 + low


@kernel
def _by_pair(stored: Integers) -> Integers:
    parts = np.zeros((_PAIRS, ORDER_COUNT, LANES), np.uint8)
    for order in range(ORDER_COUNT):
        as_second, as_third = RESEATED[1, 0, 2, order], RESEATED[2, 0, 1, order]
        triple = 0
        for first in range(CLASS_COUNT):
            for second in range(first, CLASS_COUNT):
                for third in range(second, CLASS_COUNT):
                    share = stored[order, triple]
                    triple += 1
                    # Where classes repeat, only one of them may fill the place that they share.
                    parts[_pair(second, third), order, first] = share
                    if second != first:
                        parts[_pair(first, third), as_second, second] = share
                    if third != second:
                        parts[_pair(first, second), as_third, third] = share
    return parts


@kernel
def _count_deals() -> Integers:
    deals = np.zeros((_PAIRS, LANES), np.uint8)
    own = np.full(LANES, -1, np.int64)
    own[:CLASS_COUNT] = COMBO_MASKS[STORED_COMBOS]
    for one in range(COMBO_COUNT):
        for other in range(COMBO_COUNT):
            if COMBO_CLASS[one] <= COMBO_CLASS[other] and not COMBO_MASKS[one] & COMBO_MASKS[other]:
                row, taken = (
                    deals[_pair(COMBO_CLASS[one], COMBO_CLASS[other])],
                    COMBO_MASKS[one] | COMBO_MASKS[other],
                )
                for lane in range(LANES):
                    row[lane] += own[lane] & taken == 0
    return deals


@kernel
def add_opponents(table: ThreeWayTable, old: Floats, new: Floats, finishes: Floats) -> int:
    """Bring `finishes[order, own]` from the two opposing ranges in `old` to those in `new`.

    Few of a solver's frequencies change at a time, so this is far quicker than summing afresh. With
    whole-number weights up to 1,000 the sums are exact, and so nothing drifts. Returns the pairs
    of classes that changed.
    """
    weights, changed = np.empty(LANES), 0
    for first in range(CLASS_COUNT):
        if not (old[0, first] or new[0, first]):
            continue
        for second in range(CLASS_COUNT):
            change = new[0, first] * new[1, second] - old[0, first] * old[1, second]
            if not change:
                continue
            changed += 1
            pair = _pair(min(first, second), max(first, second))
            for lane in range(LANES):
                weights[lane] = change * table.deals[pair, lane]
            for order in range(ORDER_COUNT):
                row, parts = (
                    finishes[order if first <= second else _SWAPPED[order]],
                    table.parts[pair, order],
                )
                for lane in range(LANES):
                    row[lane] += weights[lane] * parts[lane]
    return changed
