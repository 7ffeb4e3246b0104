"""Drawing hands from ranges.

A deal's chance must be the product of its combos' weights. Drawing every range and throwing the
whole deal away on a clash does that; redrawing only the clashing hand would not. When ranges are so
crowded that nearly every draw clashes, hands are drawn in turn from what is left, and each deal
carries the weight that undoes the favour.
"""

from typing import NamedTuple

import numpy as np

from pokermath.cards.combos import COMBO_CARDS, COMBO_COUNT
from pokermath.kernels.arrays import Floats, Integers, Masks
from pokermath.kernels.jit import bare_helper, bare_kernel
from pokermath.kernels.randomness import (
    alias_table,
    fill_with_bits,
    pick_item,
    pick_row,
    random_bits,
    random_fraction,
    reserve,
)

_TABLE_ROWS = 2048
_QUICK_TRIES = 12
TRIES = 512
# A hand's code is its two cards, six bits each. Unlike a combo's number, that turns into cards and
# into a mask without a table, so those loops vectorise.
_CODES = (COMBO_CARDS @ [64, 1]).astype(np.uint16)


class Ranges(NamedTuple):
    """The ranges to draw from, a row each, in the order that they are drawn."""

    seats: Integers
    tables: Integers  # alias tables of the chances
    table_sizes: Integers
    sizes: Integers
    codes: Integers  # the first `sizes[row]` of these are held,
    masks: Masks  # with a bit for each card,
    chances: Floats  # and are drawn with these chances
    corrections: Floats  # [row, hand code]: its share of the range, over its chance


def ranges_to_draw(seats: list[int], weights: Floats, favoured: Floats) -> Ranges:
    """Ranges of these weights, to be drawn in proportion to `favoured`."""
    rows = len(seats)
    ranges = Ranges(
        seats=np.array(seats, np.int64),
        tables=np.zeros((rows, _TABLE_ROWS), np.int64),
        table_sizes=np.zeros(rows, np.int64),
        sizes=np.count_nonzero(weights, axis=1).astype(np.int64),
        codes=np.zeros((rows, COMBO_COUNT), np.uint16),
        masks=np.zeros((rows, COMBO_COUNT), np.int64),
        chances=np.zeros((rows, COMBO_COUNT)),
        corrections=np.zeros((rows, _CODES.max() + 1)),
    )
    for row in range(rows):
        held = np.flatnonzero(weights[row])
        chances = favoured[row, held] / favoured[row].sum()
        table = alias_table(_CODES[held], chances)
        ranges.tables[row, : len(table)], ranges.table_sizes[row] = table, len(table)
        ranges.codes[row, : len(held)] = _CODES[held]
        ranges.masks[row, : len(held)] = (1 << COMBO_CARDS[held].astype(np.int64)).sum(axis=1)
        ranges.chances[row, : len(held)] = chances
        ranges.corrections[row, _CODES[held]] = weights[row, held] / weights[row].sum() / chances
    return ranges


class Drawn(NamedTuple):
    """A pile of deals of the ranges' hands, and room to work."""

    hands: Integers  # codes, by [row, deal]
    weights: Floats
    room: Masks  # [4, TRIES]


def empty_pile(ranges: Ranges, size: int) -> Drawn:
    """With room for a last round of tries on top."""
    hands = np.zeros((len(ranges.seats), size + TRIES), np.uint16)
    return Drawn(hands, np.ones(size + TRIES), np.zeros((4, TRIES), np.int64))


@bare_helper
def _mask_of(code: int) -> int:
    return 1 << (code >> 6 & 63) | 1 << (code & 63)


@bare_kernel
def draw_together(ranges: Ranges, stream: Integers, pile: Drawn, held: int) -> int:
    """Try some deals, and add those with no clash to the `held` in the pile. Returns the new count."""
    used, clashes, bits, picked = pile.room[0], pile.room[1], pile.room[2], pile.room[3]
    for deal in range(TRIES):
        used[deal] = clashes[deal] = 0
    for row in range(len(ranges.seats)):
        table, hands = ranges.tables[row, : ranges.table_sizes[row]], pile.hands[row, held:]
        # Three loops, so that the table look-up doesn't keep the other two from vectorising.
        fill_with_bits(stream, bits)
        for deal in range(TRIES):
            picked[deal] = pick_row(table, bits[deal])
        for deal in range(TRIES):
            hands[deal] = code = pick_item(picked[deal], bits[deal])
            clashes[deal] |= used[deal] & _mask_of(code)
            used[deal] |= _mask_of(code)

    kept = np.uint64(0)
    for deal in range(TRIES):
        picked[kept] = deal
        kept += np.uint64(clashes[deal] == 0)
    for row in range(len(ranges.seats)):
        hands = pile.hands[row, held:]
        for deal in range(np.int64(kept)):
            hands[deal] = hands[np.uint64(picked[deal])]
    return held + np.int64(kept)  # type: ignore[return-value]


@bare_kernel
def draw_in_turn(ranges: Ranges, stream: Integers, pile: Drawn, held: int) -> int:
    """As `draw_together`, but with weights. Their sum estimates how many that would have kept."""
    for _ in range(TRIES):
        taken, weight = 0, 1.0
        for row in range(len(ranges.seats)):
            masks, chances = ranges.masks[row], ranges.chances[row]
            free = 0.0
            for place in range(ranges.sizes[row]):
                chance = chances[place]
                free += 0.0 if masks[place] & taken else chance
            if not free:
                break
            table, position = (
                ranges.tables[row, : ranges.table_sizes[row]],
                reserve(stream, _QUICK_TRIES + 1),
            )
            for attempt in range(_QUICK_TRIES):
                bits = random_bits(position + attempt)
                code = pick_item(pick_row(table, bits), bits)
                if not _mask_of(code) & taken:
                    break
            else:
                target = free * random_fraction(position + _QUICK_TRIES)
                for place in range(ranges.sizes[row]):
                    if not masks[place] & taken:
                        code = ranges.codes[row, place]
                        target -= chances[place]
                        if target < 0:
                            break
            pile.hands[row, held] = code
            taken |= _mask_of(code)
            weight *= free * ranges.corrections[row, code]
        else:
            pile.weights[held] = weight
            held += 1
    return held
