"""Dealing from what is left of each deal's deck, with no clashes to draw again.

A card is drawn as its place among those left. Stepping it past each earlier card, from the latest
back, turns that into its place in the whole deck. Every step is the same for a whole batch.
"""

from typing import NamedTuple

import numpy as np

from pokermath.equity.showdown import BATCH
from pokermath.kernels.arrays import Integers
from pokermath.kernels.bits import choose
from pokermath.kernels.jit import bare_helper, bare_kernel
from pokermath.kernels.randomness import fill_with_bits, random_bits, reserve
from pokermath.kernels.rows import COLUMNS_AT_ONCE, Rows, row_step

_SPAN = 2**16


class LiveCards(NamedTuple):
    """Cards leave it in this order: those that are known, those of ranges, and the rest."""

    places: Integers  # [card, deal]: its place among those that were left. Row -1 is room to work
    known: int
    from_ranges: Integers  # each card's row in the batch's table,
    dealt: Integers  # and likewise
    words: Integers  # room for a row of random numbers,
    shorts: Integers  # which this views in 16 bits


def new_deck(known: list[int], from_ranges: list[int], dealt: list[int]) -> LiveCards:
    places = np.zeros((len(known) + len(from_ranges) + len(dealt) + 1, BATCH), np.int16)
    # From the highest down, a card's place is the card itself.
    places[: len(known)] = np.array(sorted(known, reverse=True))[:, None]
    rows, words = (
        (np.array(each, np.int64) for each in (from_ranges, dealt)),
        np.zeros(BATCH // 4, np.int64),
    )
    return LiveCards(places, len(known), next(rows), next(rows), words, words.view(np.uint16))


@row_step(BATCH)
def _close_up(later: Rows, earlier: Rows) -> None:
    later[0] = later[0] - choose(later[0] > earlier[0], later[0].like(1), 0)


@row_step(BATCH)
def _step_past(later: Rows, earlier: Rows) -> None:
    later[0] = later[0] + choose(earlier[0] > later[0], 0, later[0].like(1))


@bare_kernel
def take_out_ranges(deck: LiveCards, table: Integers) -> None:
    for index, row in enumerate(deck.from_ranges):
        at = deck.known + index
        _copy(table[row], deck.places[at])
        for before in range(at):
            for column in range(0, BATCH, COLUMNS_AT_ONCE):
                _close_up(deck.places, column, at, before)


@bare_kernel
def deal_cards(deck: LiveCards, first: int, end: int, stream: Integers, table: Integers) -> None:
    """These of `deck.dealt`, afresh. Those before them stay as they were dealt."""
    card = len(deck.places) - 1
    for index in range(first, end):
        at = deck.known + len(deck.from_ranges) + index
        _draw_places(deck, 52 - at, stream, deck.places[at])
        _copy(deck.places[at], deck.places[card])
        for before in range(at - 1, -1, -1):
            for column in range(0, BATCH, COLUMNS_AT_ONCE):
                _step_past(deck.places, column, card, before)
        _copy(deck.places[card], table[deck.dealt[index]])


@bare_helper
def _draw_places(deck: LiveCards, left: int, stream: Integers, places: Integers) -> None:
    """By Lemire's method, which is exactly even since it draws a few of them again."""
    shorts = deck.shorts
    fill_with_bits(stream, deck.words)
    size, uneven, least = np.uint16(left), np.uint16(_SPAN % left), np.uint16(_SPAN - 1)
    for deal in range(BATCH):
        places[deal] = np.uint32(shorts[deal] * size) >> 16
        least = min(least, np.uint16(shorts[deal] * size))
    for deal in range(BATCH if least < uneven else 0):
        product = left * shorts[deal]
        while product % _SPAN < uneven:
            product = random_bits(reserve(stream, 1)) % _SPAN * left
            places[deal] = product >> 16


@bare_helper
def _copy(source: Integers, target: Integers) -> None:
    for deal in range(BATCH):
        target[deal] = source[deal]
