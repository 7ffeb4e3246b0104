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
    """One action of a decision, with its frequency and its EV for every hand."""

    action: Action
    frequencies: tuple[float, ...]
    evs: tuple[float, ...]  # counted from the decision's first action
    held: tuple[float, ...] = ()  # as in `Decision`

    @cached_property
    def range(self) -> Range:
        """The range that takes this action, weighted by how often each hand does."""
        weights = np.array(self.frequencies) * (np.greater(self.held, 0) if self.held else 1)
        return Range.of_classes(weights) if len(weights) == CLASS_COUNT else Range(weights)

    @property
    def text(self) -> str:
        return self.range.text

    @cached_property
    def short_text(self) -> str:
        """The range with its weights rounded to the nearest percent, which is easier to read."""
        return Range(self.range.weights.round(2)).text

    @cached_property
    def share(self) -> float:
        """The share of the combos that get here which take this action."""
        return mean_over_hands(
            np.array(self.frequencies), np.array(self.held) if self.held else None
        )


@dataclass(frozen=True, eq=False)
class Decision:
    """One player's turn, with how often each hand takes each action and what that earns.

    A hand is one of the 169 classes before the flop, and one of the 1,326 combos after it. The
    solver also says how far its figures can be trusted, so grading needs nothing else.
    """

    seat: int
    actions: tuple[Action, ...]  # from the fold or check up to all-in
    frequencies: Floats  # [action, hand]
    evs: Floats  # [action, hand], counted from the first action
    reached: float  # how often a deal comes this way
    tolerance: float  # in the unit of the EVs. A smaller loss is too close to call a mistake
    held: Floats | None = None  # [hand]: how often the seat's own earlier actions bring it here
    is_locked: bool = False  # its frequencies were imposed, so they make no action right
    is_rough: bool = False  # it is too rare, or the solve too short, for exact figures
    rests_on_assumption: bool = False  # a range was assumed for a play that the solution avoids
    # [action]: how often each leads to a flop whose value was modelled, not solved.
    flop_chances: Floats | None = None
    flop_error: float = 0.0  # how far off such a value may be, in the unit of the EVs
    error: float = 0.0  # how far off the method may be in any action's cost, in that unit

    @cached_property
    def choices(self) -> tuple[Choice, ...]:
        rows = zip(self.actions, self.frequencies.tolist(), self.evs.tolist(), strict=True)
        held = () if self.held is None else tuple(self.held.tolist())
        return tuple(
            Choice(action, tuple(played), tuple(evs), held) for action, played, evs in rows
        )

    def mean(self, by_hand: Floats) -> float:
        """Return the mean of a figure over the hands that get here."""
        return mean_over_hands(by_hand, self.held)

    def costs_of(self, frequencies: Floats) -> Floats:
        """Return what each hand gives up if it is played by these [action, hand] frequencies."""
        return np.asarray(self.evs.max(axis=0) - (frequencies * self.evs).sum(axis=0))


def mean_over_hands(by_hand: Floats, held: Floats | None = None) -> float:
    """Return the mean in which each class counts by its combos, and by how often it is held."""
    if held is not None:
        return mean_over_hands(by_hand * held) / mean_over_hands(held)
    total = CLASS_SIZES @ by_hand if len(by_hand) == CLASS_COUNT else by_hand.sum()
    return float(total) / COMBO_COUNT
