"""Three-way all-ins, from a shipped table of finishing orders for every triple of classes."""

from functools import cache
from typing import NamedTuple

import numpy as np

from pokermath.cards.combos import CLASS_COUNT, CLASS_LANES, COMBO_CLASS, COMBO_COUNT, COMBO_MASKS
from pokermath.equity.tables.two_way import STORED_COMBOS
from pokermath.kernels.arrays import Integers, Singles
from pokermath.kernels.jit import bare_helper, helper, kernel
from pokermath.kernels.lanes import LANES, load, load_bytes, spread, store
from pokermath.shipped import DATA_FOLDER
from pokermath.table.orders import ORDER_COUNT, RESEATED

TABLE_PATH = DATA_FOLDER / "three_way.npz"
DEALS_PER_TRIPLE = 32_768
PARTS = 255  # a triple's chances are whole parts of this
# One standard error of one order's chance, at most: from the sampling, and from that rounding.
STANDARD_ERROR = float(np.hypot(0.5 / np.sqrt(DEALS_PER_TRIPLE), 0.5 / PARTS))

_PAIRS = CLASS_COUNT * (CLASS_COUNT + 1) // 2
_ORDERS = np.array(
    [RESEATED[0, 1, 2], RESEATED[0, 2, 1]]
)  # as listed, and with the opponents swapped
_AT_ONCE, _PAIR_BYTES = 4, ORDER_COUNT * CLASS_LANES


class ThreeWayTable(NamedTuple):
    """By a pair of opposing classes, the lower first, and then by one's own."""

    parts: Integers  # [pair, order, own]; the order lists oneself first
    deals: Integers  # [pair, own]: the ways to deal the opponents, given one's own two cards


@cache
def three_way_table() -> ThreeWayTable:
    # numpy asks the system for huge pages, which an array made in a kernel wouldn't get.
    parts = np.zeros((_PAIRS, ORDER_COUNT, CLASS_LANES), np.uint8)
    with np.load(TABLE_PATH) as table:
        _fill_by_pair(table["parts"], parts)
    return ThreeWayTable(parts, _count_deals())


@helper
def _pair(low: int, high: int) -> int:
    return high * (high + 1) // 2 + low


@kernel
def _fill_by_pair(stored: Integers, parts: Integers) -> None:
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
    pairs, weights = np.zeros(_AT_ONCE, np.int64), np.zeros(_AT_ONCE, np.float32)
    for side in range(2):  # which of the two ranges has the lower class
        lower, higher = (second, first) if side else (first, second)
        lows, waiting = np.nonzero(lower)[0], 0
        for high in np.nonzero(higher)[0]:  # in the table's own order, since memory sets the pace
            for low in lows:
                if low + side > high:
                    break
                pairs[waiting], weights[waiting] = (
                    _pair(int(low), int(high)),
                    lower[low] * higher[high],
                )
                waiting = (waiting + 1) % _AT_ONCE
                if not waiting:
                    _add_pairs(table, pairs, weights, _ORDERS[side], finishes)
        weights[waiting:] = 0
        _add_pairs(table, pairs, weights, _ORDERS[side], finishes)


@bare_helper
def _add_pairs(
    table: ThreeWayTable, pairs: Integers, weights: Singles, orders: Integers, finishes: Singles
) -> None:
    """Add four `pairs`, by their `weights`. `orders` is where each of the table's orders goes."""
    parts, deals = table
    a, b, c, d = pairs[0], pairs[1], pairs[2], pairs[3]
    for own in range(0, CLASS_LANES, LANES):
        of_a = spread(weights[0]) * load_bytes(deals, a * CLASS_LANES + own)
        of_b = spread(weights[1]) * load_bytes(deals, b * CLASS_LANES + own)
        of_c = spread(weights[2]) * load_bytes(deals, c * CLASS_LANES + own)
        of_d = spread(weights[3]) * load_bytes(deals, d * CLASS_LANES + own)
        for order in range(ORDER_COUNT):
            at, to = order * CLASS_LANES + own, orders[order] * CLASS_LANES + own
            total = load(finishes, to) + of_a * load_bytes(parts, a * _PAIR_BYTES + at)
            total = total + of_b * load_bytes(parts, b * _PAIR_BYTES + at)
            total = total + of_c * load_bytes(parts, c * _PAIR_BYTES + at)
            store(finishes, to, total + of_d * load_bytes(parts, d * _PAIR_BYTES + at))
