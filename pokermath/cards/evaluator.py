"""Ranking poker hands with no tables and no branches, so that loops over hands vectorise.

A strength is `category << 26 | main ranks << 13 | kickers`, the ranks as bit sets. The larger wins.
"""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from pokermath.cards.deck import SUIT_MASK
from pokermath.kernels.arrays import Integers, Masks
from pokermath.kernels.bits import Word, bit_count, choose, traced
from pokermath.kernels.jit import helper, kernel

CATEGORY_SHIFT = 26
MAIN_SHIFT = 13


class Category(IntEnum):
    HIGH_CARD = 0
    PAIR = 1
    TWO_PAIR = 2
    THREE_OF_A_KIND = 3
    STRAIGHT = 4
    FLUSH = 5
    FULL_HOUSE = 6
    FOUR_OF_A_KIND = 7
    STRAIGHT_FLUSH = 8


class Counts(NamedTuple):
    """Some cards, as the ranks held at least once to four times, and those of the longest suit."""

    once: Word
    twice: Word
    thrice: Word
    quads: Word
    suited: Word
    suited_count: Word  # these two need be right only if there is a flush

    def adding(self, ranks: Word) -> "Counts":
        return self._replace(
            once=self.once | ranks,
            twice=self.twice | (self.once & ranks),
            thrice=self.thrice | (self.twice & ranks),
            quads=self.quads | (self.thrice & ranks),
        )


def _trimmed(ranks: Word, spare: Word) -> Word:
    """Without the lowest `spare` of them, which is at most two. The highest is always kept."""
    for dropped in range(2):
        fewer = ranks.without_lowest()
        ranks = choose((spare > dropped) & (fewer > 0), fewer, ranks)
    return ranks


def _straight_top(ranks: Word) -> Word:
    """The top card of the best straight, or nothing. In seven cards, any others are just below it."""
    below = (ranks << 1) | (ranks >> 12)  # moved up one place, with the ace again at the bottom
    two_running = below & (below << 1)
    tops = ranks & two_running & (two_running << 2)
    return tops ^ (tops & (tops >> 1))


def best_hand(counts: Counts, spare: Word) -> tuple[Word, Word, Word]:
    """The category, main ranks and kickers. `spare` is how many cards there are beyond five."""
    once, twice, thrice, quads, suited, suited_count = counts
    is_flush, upper_pairs = suited_count > 4, twice.without_lowest()
    is_full = (thrice > 0) & (upper_pairs > 0) & quads.equals(0)
    pairs = choose(upper_pairs.without_lowest() > 0, upper_pairs, twice)
    main = choose(quads > 0, quads, choose(thrice > 0, _trimmed(thrice, once.like(1)), pairs))
    kickers = _trimmed(choose(is_full, twice, once) ^ main, spare)

    # Five ranks in a straight or a flush leave too few cards for a full house or quads.
    straight = _straight_top(choose(is_flush, suited, once))
    main = choose(
        straight > 0, straight, choose(is_flush, _trimmed(suited, suited_count - 5), main)
    )
    category = once.like(Category.HIGH_CARD)
    for is_made, made in (
        (twice > 0, Category.PAIR),
        (upper_pairs > 0, Category.TWO_PAIR),
        (thrice > 0, Category.THREE_OF_A_KIND),
        (straight > 0, Category.STRAIGHT),
        (is_flush, Category.FLUSH),
        (is_full, Category.FULL_HOUSE),
        (quads > 0, Category.FOUR_OF_A_KIND),
        (is_flush & (straight > 0), Category.STRAIGHT_FLUSH),
    ):
        category = choose(is_made, made, category)
    return category, main, choose(is_flush | (straight > 0), 0, kickers)


@traced
def _strength(minor_suits: Word, major_suits: Word, spare: Word) -> Word:
    """Of clubs and diamonds, hearts and spades, and how many cards there are beyond five."""
    counts = Counts(*[spare.like(0)] * 6)
    for suit in (
        (half >> shift) & SUIT_MASK for half in (minor_suits, major_suits) for shift in (0, 16)
    ):
        is_flush = suit.bit_count() > 4
        counts = counts.adding(suit)._replace(
            suited=choose(is_flush, suit, counts.suited),
            suited_count=choose(is_flush, suit.bit_count(), counts.suited_count),
        )
    category, main, kickers = best_hand(counts, spare)
    return category << CATEGORY_SHIFT | main << MAIN_SHIFT | kickers


@helper
def split_masks(masks: Masks, halves: Integers) -> None:
    """Write masks as two rows of 32-bit halves, the form that `rank_sevens` takes."""
    for lane in range(len(masks)):
        halves[0, lane] = np.int32(masks[lane])
        halves[1, lane] = np.int32(masks[lane] >> 32)


@kernel
def rank_sevens(halves: Integers, shared: int, strengths: Integers) -> None:
    """Fill `strengths`: each column of `halves` makes seven cards with the `shared` ones."""
    minor_suits, major_suits = halves[0], halves[1]
    for lane in range(len(strengths)):
        strengths[lane] = _strength(
            minor_suits[lane] | shared, major_suits[lane] | (shared >> 32), 2
        )


@kernel
def rank_hands(masks: Masks) -> Integers:
    """The strength of each mask of five, six or seven cards."""
    strengths = np.empty(len(masks), np.int32)
    for lane in range(len(masks)):
        mask = masks[lane]
        strengths[lane] = _strength(mask, mask >> 32, bit_count(mask) - 5)
    return strengths


def category_of(strength: int) -> Category:
    return Category(strength >> CATEGORY_SHIFT)
