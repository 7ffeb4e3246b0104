"""The 1,326 two-card combos, and the 169 hand classes that they fall into.

Classes are numbered across the 13 x 13 grid: aces first, pairs on the diagonal, suited above it.
"""

import numpy as np

from pokermath.cards.deck import ACE, CARD_MASKS, RANKS, cards_text
from pokermath.kernels.arrays import Flags, Floats, frozen

COMBO_COUNT = 1326
CLASS_COUNT = 169
CLASS_LANES = 176  # the classes, padded to whole vectors for kernels

# The higher card comes first, and so a pair's suits run s, h, d, c.
COMBO_CARDS = frozen(np.array([(high, low) for high in range(52) for low in range(high)], np.uint8))
COMBO_MASKS = frozen(CARD_MASKS[COMBO_CARDS].sum(axis=1))
COMBO_NAMES = tuple(cards_text(cards) for cards in COMBO_CARDS)

# The combo of two cards, in either order.
COMBO_OF = np.zeros((52, 52), np.uint16)
COMBO_OF[COMBO_CARDS[:, 0], COMBO_CARDS[:, 1]] = range(COMBO_COUNT)
COMBO_OF = frozen(COMBO_OF + COMBO_OF.T)

# HOLDS_CARD[combo, card] is 1 or 0, so `weights @ HOLDS_CARD` is the weight on each card.
HOLDS_CARD = frozen((COMBO_MASKS[:, None] & CARD_MASKS != 0).astype(np.float64))


def class_of(high: int, low: int, suited: bool) -> int:
    """The class of two ranks, the higher first."""
    row, column = (high, low) if suited else (low, high)
    return 13 * (ACE - row) + ACE - column


def combo_of(cards: tuple[int, ...]) -> int:
    return int(COMBO_OF[cards[0], cards[1]])


def class_of_cards(cards: tuple[int, ...]) -> int:
    return int(COMBO_CLASS[combo_of(cards)])


def _class_name(index: int) -> str:
    row, column = ACE - index // 13, ACE - index % 13
    suffix = "" if row == column else "s" if row > column else "o"
    return RANKS[max(row, column)] + RANKS[min(row, column)] + suffix


CLASS_NAMES = tuple(_class_name(index) for index in range(CLASS_COUNT))
COMBO_CLASS = frozen(
    np.array([class_of(a // 4, b // 4, a % 4 == b % 4) for a, b in COMBO_CARDS.tolist()])
)
# Each class's combos, spades first.
CLASS_COMBOS = tuple(
    frozen(np.flatnonzero(index == COMBO_CLASS)[::-1]) for index in range(CLASS_COUNT)
)
CLASS_SIZES = frozen(np.bincount(COMBO_CLASS))
CLASS_CHANCES = frozen(CLASS_SIZES / COMBO_COUNT)
# [class, higher or lower]: the ranks of its two cards.
CLASS_RANKS = frozen(COMBO_CARDS[[combos[0] for combos in CLASS_COMBOS]] // 4)


def sum_by_class(by_combo: Floats) -> Floats:
    return np.bincount(COMBO_CLASS, by_combo, CLASS_COUNT).astype(np.float64)


def unblocked(mask: int) -> Flags:
    """Which combos hold none of these cards."""
    return np.asarray(COMBO_MASKS & mask == 0)
