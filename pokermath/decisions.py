"""What each hand should do at one point in the betting. Every solver answers in these."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pokermath.cards.combos import CLASS_COUNT, CLASS_SIZES, COMBO_COUNT
from pokermath.kernels.arrays import Floats
from pokermath.ranges import Range
from pokermath.table.actions import Action


@dataclass(frozen=True)
class Choice:
    """One action of a decision, for every hand."""

    action: Action
    frequencies: tuple[float, ...]
    evs: tuple[float, ...]  # counted from the decision's first action

    @cached_property
    def range(self) -> Range:
        by_class = len(self.frequencies) == CLASS_COUNT
        return Range.of_classes(self.frequencies) if by_class else Range(self.frequencies)

    @property
    def text(self) -> str:
        return self.range.text

    @cached_property
    def share(self) -> float:
        """Of the 1,326 combos."""
        return mean_over_hands(np.array(self.frequencies))


@dataclass(frozen=True, eq=False)
class Decision:
    """A hand is one of the 169 classes before the flop, and one of the 1,326 combos after it."""

    seat: int
    actions: tuple[Action, ...]  # from the fold or check up to all-in
    frequencies: Floats  # [action, hand]
    evs: Floats  # [action, hand], counted from the first action
    reached: float  # how often a deal comes this way

    @cached_property
    def choices(self) -> tuple[Choice, ...]:
        rows = zip(self.actions, self.frequencies.tolist(), self.evs.tolist(), strict=True)
        return tuple(Choice(action, tuple(played), tuple(evs)) for action, played, evs in rows)

    def costs_of(self, frequencies: Floats) -> Floats:
        """What each hand gives up against its best action, if played by these [action, hand]."""
        return np.asarray(self.evs.max(axis=0) - (frequencies * self.evs).sum(axis=0))


def mean_over_hands(by_hand: Floats) -> float:
    """Each class counts by its combos."""
    total = CLASS_SIZES @ by_hand if len(by_hand) == CLASS_COUNT else by_hand.sum()
    return float(total) / COMBO_COUNT
