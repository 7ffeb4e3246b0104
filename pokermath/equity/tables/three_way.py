"""Three-way all-ins, from a shipped table of finishing orders for every triple of classes."""

from functools import cache
from typing import NamedTuple

import numpy as np

from pokermath.cards.combos import CLASS_COUNT, CLASS_LANES, COMBO_CLASS, COMBO_COUNT, COMBO_MASKS
from pokermath.equity.tables.two_way import STORED_COMBOS
from pokermath.kernels.arrays import Integers, Singles
from pokermath.kernels.jit import helper, kernel
from pokermath.kernels.lanes import LANES, load, load_bytes, store
from pokermath.shipped import DATA_FOLDER
from pokermath.table.orders import ORDER_COUNT, RESEATED

TABLE_PATH = DATA_FOLDER / "three_way.npz"
DEALS_PER_TRIPLE = 32_768
PARTS = 255  # a triple's chances are whole parts of this
# One standard error of one order's chance, at most: from the sampling, and from that rounding.
STANDARD_ERROR = float(np.hypot(0.5 / np.sqrt(DEALS_PER_TRIPLE), 0.5 / PARTS))

_PAIRS = CLASS_COUNT * (CLASS_COUNT + 1) // 2
_AS_LISTED, _SWAPPED = RESEATED[0, 1, 2].copy(), RESEATED[0, 2, 1].copy()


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
    parts = np.zeros((_PAIRS, ORDER_COUNT, CLASS_LANES), np.uint8)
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
    deals = np.zeros((_PAIRS, CLASS_LANES), np.uint8)
    own = np.full(CLASS_LANES, -1, np.int64)
    own[:CLASS_COUNT] = COMBO_MASKS[STORED_COMBOS]
    for one in range(COMBO_COUNT):
        for other in range(COMBO_COUNT):
            if COMBO_CLASS[one] <= COMBO_CLASS[other] and not COMBO_MASKS[one] & COMBO_MASKS[other]:
                row, taken = (
                    deals[_pair(COMBO_CLASS[one], COMBO_CLASS[other])],
                    COMBO_MASKS[one] | COMBO_MASKS[other],
                )
                for lane in range(CLASS_LANES):
                    row[lane] += own[lane] & taken == 0
    return deals


@kernel
def count_finishes(
    table: ThreeWayTable, first: Singles, second: Singles, finishes: Singles
) -> None:
    """How each class finishes against two ranges, which are weights by class.

    Fills `finishes[order, own class]`, in proportion to the chances. An order lists oneself, `first`
    and `second`. The time goes by the classes in one range times those in the other.
    """
    finishes[:] = 0
    weights = np.empty(CLASS_LANES, np.float32)
    for high in range(CLASS_COUNT):  # in the table's own order, since memory sets the pace
        for low in range(high + 1 if first[high] or second[high] else 0):
            pair = _pair(low, high)
            as_listed, swapped = first[low] * second[high], first[high] * second[low]
            if as_listed:
                _add_pair(table, pair, as_listed, _AS_LISTED, weights, finishes)
            if swapped and low != high:
                _add_pair(table, pair, swapped, _SWAPPED, weights, finishes)


@helper
def _add_pair(
    table: ThreeWayTable,
    pair: int,
    weight: float,
    orders: Integers,
    weights: Singles,
    finishes: Singles,
) -> None:
    """`orders` is where each of the table's orders goes in `finishes`, and `weights` is scratch."""
    for own in range(CLASS_LANES):
        weights[own] = weight * np.float32(table.deals[pair, own])
    for order in range(ORDER_COUNT):
        for own in range(0, CLASS_LANES, LANES):
            at = orders[order] * CLASS_LANES + own
            parts = load_bytes(table.parts, (pair * ORDER_COUNT + order) * CLASS_LANES + own)
            store(finishes, at, load(finishes, at) + load(weights, own) * parts)
