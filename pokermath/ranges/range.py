from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property
from zlib import crc32

import numpy as np
from numpy.typing import ArrayLike

from pokermath.cards.combos import (
    CLASS_COUNT,
    CLASS_SIZES,
    COMBO_CARDS,
    COMBO_CLASS,
    COMBO_COUNT,
    COMBO_NAMES,
    sum_by_class,
    unblocked,
)
from pokermath.cards.deck import Cards, mask_of
from pokermath.errors import InputError
from pokermath.kernels.arrays import Floats, frozen
from pokermath.ranges.writing import shortest_text

# Ten weights multiplied together must stay well inside a float's reach.
SMALLEST_WEIGHT = 1e-9


class Range:
    """A weight from 0 to 1 for each of the 1,326 combos. A single hand is a range of one combo."""

    def __init__(self, weights: ArrayLike) -> None:
        given = np.array(weights, np.float64)
        if given.shape != (COMBO_COUNT,) or not ((given >= 0) & (given <= 1)).all():
            raise InputError("A range takes 1,326 weights, each from 0 to 1.")
        self.weights: Floats = frozen(np.where(given < SMALLEST_WEIGHT, 0.0, given))

    @classmethod
    def of_classes(cls, class_weights: ArrayLike) -> Range:
        """From a weight for each of the 169 classes, in the order of the grid."""
        return cls(np.asarray(class_weights)[COMBO_CLASS])

    @cached_property
    def text(self) -> str:
        """The shortest text that reads back as this range."""
        return shortest_text(self.weights)

    def text_on(self, board: Cards) -> str:
        """Write text that means this range on this board, without listing what the board blocks.

        >>> from pokermath.ranges import read_range
        >>> read_range("QQ+,AsKs").range.without([51]).text_on((51,))
        'QQ+'
        """
        is_left = unblocked(mask_of(board))
        least = np.full(CLASS_COUNT, np.inf)
        np.minimum.at(least, COMBO_CLASS[is_left], self.weights[is_left])
        return shortest_text(
            np.where(is_left, self.weights, np.nan_to_num(least, posinf=0)[COMBO_CLASS])
        )

    @property
    def combos(self) -> float:
        """The number of combos, each counted by its weight."""
        return float(self.weights.sum())

    @cached_property
    def distinct_combos(self) -> int:
        return int(np.count_nonzero(self.weights))

    @property
    def share(self) -> float:
        """The fraction of all 1,326 combos."""
        return self.combos / COMBO_COUNT

    @property
    def class_weights(self) -> Floats:
        """The mean weight of each class, in the order of the grid."""
        return sum_by_class(self.weights) / CLASS_SIZES

    @cached_property
    def hand(self) -> Cards:
        """The two cards if the range is one combo, else none."""
        held = np.flatnonzero(self.weights)
        return tuple(COMBO_CARDS[held[0]].tolist()) if len(held) == 1 else ()

    def named_weights(self) -> dict[str, float]:
        """`{"AhKh": 0.5}` for each combo held, highest first."""
        held = np.flatnonzero(self.weights)[::-1]
        return {COMBO_NAMES[combo]: float(self.weights[combo]) for combo in held}

    def without(self, cards: Iterable[int]) -> Range:
        """What is left once these cards are known to be elsewhere."""
        return Range(self.weights * unblocked(mask_of(cards)))

    def with_weight(self, hands: Range, weight: float) -> Range:
        """A copy in which every combo of `hands` has this weight."""
        return Range(np.where(hands.weights > 0, weight, self.weights))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Range) and np.array_equal(self.weights, other.weights)

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        return crc32(self.weights.data)  # the same in every process, so it may be pickled

    def __repr__(self) -> str:
        return f"<Range {self.text or 'of nothing'}>"
