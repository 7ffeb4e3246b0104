"""A second solution beside the one that is shown: the same spot in chips, or without its locks."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from apps.postflop.requests import PostflopRequest
from apps.postflop.work import solving_to
from apps.ui.strip import Option
from pokermath.analysis.grading import played_differently
from pokermath.errors import InputError
from pokermath.postflop.browse.solved_node import SolvedNode
from pokermath.postflop.browse.streets import Point, Stage
from pokermath.postflop.game import CHIPS_ALONE, PostflopGame


def game_to_compare(asked: PostflopRequest) -> PostflopGame | None:
    if asked.is_compared:
        return replace(asked.game, payouts=CHIPS_ALONE, other_chips=(0.0, 0.0))
    return replace(asked.game, locks=()) if asked.game.locks else None


@dataclass(frozen=True)
class Comparison:
    asked: PostflopRequest
    opening: Stage  # of the other solution
    point: Point  # of the one that is shown

    @cached_property
    def there(self) -> SolvedNode | None:
        """Return the same decision in the other solution, unless that never gets there."""
        if not self.point.here.decision:
            return None
        try:
            there = self.opening.through(self.point.path, solving_to(self.asked.accuracy)).here
        except InputError:
            return None
        return there if there.is_reached else None

    def remarks(self, options: list[Option]) -> dict[int, str]:
        """Say what each class that plays differently would do in the other solution."""
        if not self.there:
            return {}
        ours, theirs = (each.decision_by_class() for each in (self.point.here, self.there))
        differs = played_differently(ours.frequencies, theirs.frequencies)
        is_held = np.minimum(ours.frequencies.sum(axis=0), theirs.frequencies.sum(axis=0)) > 0.5
        usual = theirs.frequencies.argmax(axis=0)
        other = "In chips" if self.asked.is_compared else "Without locks"
        return {
            hand: f"{other} it would mostly {options[usual[hand]].word}."
            for hand in np.flatnonzero(differs & is_held).tolist()
        }
