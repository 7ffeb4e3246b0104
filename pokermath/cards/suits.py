"""The 24 ways to rename the suits. A renaming that changes no input changes no answer."""

from itertools import permutations

import numpy as np

from pokermath.cards.combos import COMBO_CARDS, COMBO_OF
from pokermath.cards.deck import Cards
from pokermath.kernels.arrays import Floats, Integers, frozen

# What each suit, card and combo becomes under each renaming. The first changes nothing.
RENAMED_SUITS = frozen(np.array(list(permutations(range(4)))))
RENAMED_CARDS = frozen(np.arange(52) // 4 * 4 + RENAMED_SUITS[:, np.arange(52) % 4])
RENAMED_COMBOS = frozen(
    COMBO_OF[RENAMED_CARDS[:, COMBO_CARDS[:, 0]], RENAMED_CARDS[:, COMBO_CARDS[:, 1]]]
)


def symmetries(weights: Floats, *card_sets: Cards) -> Integers:
    """The renamings that leave each row of combo weights, and each set of cards, as it is."""
    return np.array(
        [
            renaming
            for renaming, renamed in enumerate(RENAMED_CARDS.tolist())
            if all({renamed[card] for card in cards} == set(cards) for cards in card_sets)
            and np.array_equal(weights[:, RENAMED_COMBOS[renaming]], weights)
        ]
    )
