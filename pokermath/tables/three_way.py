"""Builds three_way.npz: how often each triple of classes finishes in each of the 13 orders."""

from concurrent.futures import ThreadPoolExecutor
from itertools import combinations_with_replacement

import numpy as np

from pokermath.cards.combos import CLASS_COMBOS, CLASS_COUNT, COMBO_MASKS
from pokermath.cards.deck import BOARD_SIZE, DECK_MASK
from pokermath.cards.evaluator import rank_sevens
from pokermath.equity.tables.three_way import DEALS_PER_TRIPLE, PARTS, TABLE_PATH
from pokermath.kernels.arrays import Integers, Masks
from pokermath.kernels.bits import bit_count
from pokermath.kernels.jit import helper, kernel
from pokermath.kernels.randomness import new_stream, random_bits, random_fraction, reserve
from pokermath.table.orders import ORDER_COUNT, ORDERS

TRIPLES = np.array(list(combinations_with_replacement(range(CLASS_COUNT), 3)))
_BATCH = 512
_CLASS_MASKS = [COMBO_MASKS[combos] for combos in CLASS_COMBOS]
_CODES = np.array([first + 3 * second + 9 * third for first, second, third in ORDERS[3]])


def sample_triple(index: int) -> Integers:
    """Each triple has a seed of its own, so any one can be recomputed alone."""
    first, second, third = (_CLASS_MASKS[hand] for hand in TRIPLES[index])
    return _sample(first, second, third, new_stream(index))


def rebuild() -> None:
    def sample(indices: Integers) -> Integers:
        return np.array([sample_triple(index) for index in indices.tolist()], np.uint8)

    with ThreadPoolExecutor() as pool:
        parts = np.concatenate(
            list(pool.map(sample, np.array_split(np.arange(len(TRIPLES)), 1000)))
        )
    np.savez_compressed(
        TABLE_PATH, parts=np.ascontiguousarray(parts.T)
    )  # like beside like packs best


@kernel
def _sample(first: Masks, second: Masks, third: Masks, stream: Integers) -> Integers:
    """Every way to deal the three hands takes its turn, each time with a random board."""
    parts = np.zeros(ORDER_COUNT, np.int64)
    dealt = [(a, b, c) for a in first for b in second for c in third if not (a & b or (a | b) & c)]
    if not dealt:
        return parts
    hands = np.empty((3, _BATCH), np.int64)
    used, boards = np.empty(_BATCH, np.int64), np.empty(_BATCH, np.int64)
    halves, strengths = np.empty((2, _BATCH), np.int32), np.empty((3, _BATCH), np.int32)
    codes, counts = np.empty(_BATCH, np.uint8), np.zeros(27, np.int64)
    turn = int(random_fraction(reserve(stream, 1)) * len(dealt))
    for _ in range(DEALS_PER_TRIPLE // _BATCH):
        for deal in range(_BATCH):
            turn = turn + 1 if turn + 1 < len(dealt) else 0
            hands[0, deal], hands[1, deal], hands[2, deal] = a, b, c = dealt[turn]
            used[deal] = a | b | c
        _draw_boards(stream, used, boards)
        for player in range(3):
            for deal in range(_BATCH):
                cards = hands[player, deal] | boards[deal]
                halves[0, deal], halves[1, deal] = np.int32(cards), np.int32(cards >> 32)
            rank_sevens(halves, 0, strengths[player])
        for deal in range(_BATCH):
            a, b, c = strengths[0, deal], strengths[1, deal], strengths[2, deal]
            codes[deal] = (a > b) + (a > c) + 3 * ((b > a) + (b > c)) + 9 * ((c > a) + (c > b))
        for code in codes:
            counts[code] += 1

    # Rounding the running total from a random start is unbiased, even for a rare split.
    total, given = random_fraction(reserve(stream, 1)), 0
    for order in range(ORDER_COUNT):
        total += counts[_CODES[order]] * PARTS / DEALS_PER_TRIPLE
        parts[order] = min(int(total), PARTS) - given
        given += parts[order]
    return parts


@kernel
def _draw_boards(stream: Integers, used: Masks, boards: Masks) -> None:
    position = reserve(stream, _BATCH)
    for deal in range(_BATCH):
        boards[deal] = _try_ten_cards(used[deal], 0, random_bits(position + deal))
    for deal in range(_BATCH):
        while bit_count(boards[deal]) < BOARD_SIZE:
            boards[deal] = _try_ten_cards(used[deal], boards[deal], random_bits(reserve(stream, 1)))


@helper
def _try_ten_cards(used: int, board: int, bits: int) -> int:
    """Each six bits name a place in the mask. Take those that are free until there are enough."""
    wanted, free = BOARD_SIZE - bit_count(board), DECK_MASK & ~(used | board)
    for attempt in range(10):
        card = 1 << (bits >> 6 * attempt & 63) & free if wanted else 0
        free ^= card
        wanted -= card != 0
    return DECK_MASK & ~(used | free)
