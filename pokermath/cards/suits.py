"""The 24 ways to rename the suits. A renaming that changes no input changes no answer."""

from itertools import permutations

import numpy as np

from pokermath.cards.combos import COMBO_CARDS, COMBO_OF
from pokermath.cards.deck import CARD_MASKS, Cards, mask_of
from pokermath.kernels.arrays import Floats, Integers, frozen

# What each suit, card and combo becomes under each renaming. The first changes nothing.
RENAMED_SUITS = frozen(np.array(list(permutations(range(4)))))
RENAMED_CARDS = frozen(np.arange(52) // 4 * 4 + RENAMED_SUITS[:, np.arange(52) % 4])
RENAMED_COMBOS = frozen(
    COMBO_OF[RENAMED_CARDS[:, COMBO_CARDS[:, 0]], RENAMED_CARDS[:, COMBO_CARDS[:, 1]]]
)


def symmetries(weights: Floats, *card_sets: Cards) -> Integers:
    """The renamings that leave each row of combo weights, and each set of cards, as it is."""
    is_same = np.ones(len(RENAMED_CARDS), bool)
    for cards in card_sets:
        is_same &= CARD_MASKS[RENAMED_CARDS[:, list(cards)]].sum(axis=1) == mask_of(cards)
    held = np.flatnonzero(weights.any(axis=0))
    for renaming in np.flatnonzero(is_same)[1:]:
        is_same[renaming] = (weights[:, RENAMED_COMBOS[renaming, held]] == weights[:, held]).all()
    return np.flatnonzero(is_same)
