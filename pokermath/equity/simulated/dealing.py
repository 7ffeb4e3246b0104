"""Dealing at random: hands from ranges, then "any two" hands and the board from the deck.

A deal's chance must be the product of its combos' weights. Drawing every range and throwing the
whole deal away on a clash does that; redrawing only the clashing hand would not. When ranges are so
crowded that nearly every draw clashes, hands are drawn in turn from what is left, and each deal
carries the weight that undoes the favour.
"""

from typing import NamedTuple

import numpy as np

from pokermath.cards.combos import COMBO_COUNT, COMBO_MASKS
from pokermath.cards.deck import DECK_MASK
from pokermath.equity.showdown import BATCH, HAND_CODES, DealBatch, code_of_mask, mask_of_code
from pokermath.kernels.arrays import Floats, Integers, Masks
from pokermath.kernels.bits import bit_count, lowest_position
from pokermath.kernels.jit import helper, kernel
from pokermath.kernels.randomness import (
    alias_table,
    pick_item,
    pick_row,
    random_bits,
    random_fraction,
    reserve,
)

_TABLE_ROWS = 2048
_QUICK_TRIES = 12
_BLOCK = 64  # deals whose flags fit in one mask


class Ranges(NamedTuple):
    """The ranges to draw from, a row each, in the order that they are drawn."""

    seats: Integers
    tables: Integers  # alias tables of the chances
    table_sizes: Integers
    sizes: Integers
    masks: Masks  # the first `sizes[row]` of these are held,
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
        masks=np.zeros((rows, COMBO_COUNT), np.int64),
        chances=np.zeros((rows, COMBO_COUNT)),
        corrections=np.zeros((rows, HAND_CODES.max() + 1)),
    )
    for row in range(rows):
        held = np.flatnonzero(weights[row])
        chances = favoured[row, held] / favoured[row].sum()
        table = alias_table(HAND_CODES[held], chances)
        ranges.tables[row, : len(table)], ranges.table_sizes[row] = table, len(table)
        ranges.masks[row, : len(held)] = COMBO_MASKS[held]
        ranges.chances[row, : len(held)] = chances
        ranges.corrections[row, HAND_CODES[held]] = (
            weights[row, held] / weights[row].sum() / chances
        )
    return ranges


@kernel
def draw_together(ranges: Ranges, stream: Integers, deals: DealBatch, used: Masks) -> int:
    """Try a batch of deals and keep those with no clash. Returns how many; `used` is their cards."""
    clashes, bits, picked = (
        np.zeros(BATCH, np.int64),
        np.empty(BATCH, np.int64),
        np.empty(BATCH, np.int64),
    )
    for deal in range(BATCH):
        used[deal] = 0
    for row, seat in enumerate(ranges.seats):
        table, hands = ranges.tables[row, : ranges.table_sizes[row]], deals.hands[seat]
        position = reserve(stream, BATCH)
        # Three loops, so that the table look-up doesn't keep the other two from vectorising.
        for deal in range(BATCH):
            bits[deal] = random_bits(position + deal)
        for deal in range(BATCH):
            picked[deal] = pick_row(table, bits[deal])
        for deal in range(BATCH):
            hands[deal] = code = pick_item(picked[deal], bits[deal])
            clashes[deal] |= used[deal] & mask_of_code(code)
            used[deal] |= mask_of_code(code)

    clean = np.empty(BATCH, np.uint16)
    kept = np.uint64(0)
    for deal in range(BATCH):
        clean[kept], used[kept] = deal, used[deal]
        kept += np.uint64(clashes[deal] == 0)
    for seat in ranges.seats:
        hands = deals.hands[seat]
        for deal in range(np.int64(kept)):
            hands[deal] = hands[clean[deal]]
    return int(np.int64(kept))


@kernel
def draw_in_turn(ranges: Ranges, stream: Integers, deals: DealBatch, used: Masks) -> int:
    """As `draw_together`, but with weights. Their sum estimates how many that would have kept."""
    kept = 0
    for _ in range(BATCH):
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
                if not mask_of_code(code) & taken:
                    break
            else:
                target = free * random_fraction(position + _QUICK_TRIES)
                for place in range(ranges.sizes[row]):
                    if not masks[place] & taken:
                        code = code_of_mask(masks[place])
                        target -= chances[place]
                        if target < 0:
                            break
            deals.hands[ranges.seats[row], kept] = code
            taken |= mask_of_code(code)
            weight *= free * ranges.corrections[row, code]
        else:
            used[kept], deals.weights[kept] = taken, weight
            kept += 1
    return kept


@kernel
def draw_from_deck(size: int, known: int, stream: Integers, used: Masks, drawn: Masks) -> None:
    """Draw `size` cards for each deal in `used`, and mark them as used."""
    position = reserve(stream, len(used))
    gone = known | ~DECK_MASK
    for deal in range(len(used)):
        drawn[deal] = _try_ten_cards(size, used[deal] | gone, 0, random_bits(position + deal))
    for start in range(0, len(used), _BLOCK):
        block = drawn[start : min(start + _BLOCK, len(used))]
        short = 0
        for deal in range(len(block)):
            short |= (bit_count(block[deal]) < size) << deal
        while short:
            deal = start + lowest_position(short)
            short &= short - 1
            while bit_count(drawn[deal]) < size:
                bits = random_bits(reserve(stream, 1))
                drawn[deal] = _try_ten_cards(size, used[deal] | gone, drawn[deal], bits)
    for deal in range(len(used)):
        used[deal] |= drawn[deal]


@helper
def _try_ten_cards(size: int, gone: int, drawn: int, bits: int) -> int:
    """Each six bits name a place in the mask. Take those that are free until there are enough."""
    wanted = size - bit_count(drawn)
    free = ~(gone | drawn)
    for attempt in range(10):
        card = 1 << (bits >> 6 * attempt & 63) & free if wanted else 0
        free ^= card
        wanted -= card != 0
    return ~(gone | free)
