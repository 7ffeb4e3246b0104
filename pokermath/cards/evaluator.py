"""Ranking poker hands with no tables and no branches, so that loops over hands vectorise.

A strength is `category << 26 | main ranks << 13 | kickers`, the ranks as bit sets. The larger wins.
"""

from enum import IntEnum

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


def _hand(category: Category, main: Word, kickers: Word | int = 0) -> Word:
    return (main << MAIN_SHIFT) | kickers | (category << CATEGORY_SHIFT)


def _trimmed(ranks: Word, spare: Word) -> Word:
    """Ranks without the lowest `spare` of them, which is at most two."""
    for dropped in range(2):
        ranks = choose(spare > dropped, ranks.without_lowest(), ranks)
    return ranks


def _straight_top(ranks: Word) -> Word:
    """The top card of the best straight, or nothing."""
    below = (ranks << 1) | (ranks >> 12)  # moved up one place, with the ace again at the bottom
    two_running = below & (below << 1)
    return (ranks & two_running & (two_running << 2)).highest()


@traced
def _strength(minor_suits: Word, major_suits: Word, spare: Word) -> Word:
    """Of clubs and diamonds, hearts and spades, and how many cards there are beyond five."""
    suits = [
        (half >> shift) & SUIT_MASK for half in (minor_suits, major_suits) for shift in (0, 16)
    ]
    clubs, diamonds, hearts, spades = suits

    # The ranks held at least once, twice, three times and four times.
    once, twice = clubs | diamonds, clubs & diamonds
    thrice = twice & hearts
    once, twice = once | hearts, twice | (once & hearts)
    quads = thrice & spades
    once, twice, thrice = once | spades, twice | (once & spades), thrice | (twice & spades)

    flush = choose(clubs.bit_count() > 4, clubs, 0)
    for suit in suits[1:]:
        flush = choose(suit.bit_count() > 4, suit, flush)
    straight = _straight_top(choose(flush > 0, flush, once))

    # The rank that leads the hand, and the best other rank that is paired.
    lead = choose(quads > 0, quads, choose(thrice > 0, thrice, twice)).highest()
    second = (twice ^ lead).highest()
    kickers = _trimmed(once ^ lead, spare)
    last_card = (once ^ choose(quads > 0, quads, lead | second)).highest()

    best = kickers
    for made, hand in (
        (twice > 0, _hand(Category.PAIR, lead, kickers)),
        (second > 0, _hand(Category.TWO_PAIR, lead | second, last_card)),
        (thrice > 0, _hand(Category.THREE_OF_A_KIND, lead, kickers)),
        (straight > 0, _hand(Category.STRAIGHT, straight)),
        (flush > 0, _hand(Category.FLUSH, _trimmed(flush, flush.bit_count() - 5))),
        ((thrice > 0) & (second > 0), _hand(Category.FULL_HOUSE, lead, second)),
        (quads > 0, _hand(Category.FOUR_OF_A_KIND, lead, last_card)),
        ((flush > 0) & (straight > 0), _hand(Category.STRAIGHT_FLUSH, straight)),
    ):
        best = choose(made, hand, best)
    return best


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
