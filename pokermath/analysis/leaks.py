"""A player's frequencies beside the solver's in the very same decisions, and the habits that cost."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from math import sqrt
from typing import NamedTuple, Self

from pokermath.analysis.statistics import STATISTICS, SURE, Response, Statistic

LEAST_MISTAKES = 3
_LEAST_LEAN = 2.5  # standard errors. It is above SURE because many statistics are tried
_MOST_OF_THE_COST = 2 / 3  # a position with this much of a leak's cost is named


class Alike(NamedTuple):
    """Some graded decisions that are alike in their first three fields."""

    statistics: int  # as in `Chance`
    played: int  # this and `best` are a `Response`. They are the same if the play was right
    best: int
    decisions: int
    calls: float  # these two are sums of how often the solver does so, with the same cards
    raises: float
    cost: float  # in big blinds


@dataclass
class Side:
    """The decisions in which a player took a chance, or else those in which they didn't."""

    decisions: int = 0
    differs: float = 0.0  # how many of them the solver plays the other way
    mistakes: int = 0  # in which the other way was best
    cost: float = 0.0


@dataclass(frozen=True)
class Comparison:
    statistic: Statistic
    taken: Side
    passed: Side

    @classmethod
    def of(cls, statistic: Statistic, groups: Iterable[Alike]) -> Self:
        taken, passed, bit, taken_by = Side(), Side(), statistic.bit, statistic.taken_by
        for each in (each for each in groups if each.statistics & bit):
            by_response = each.decisions - each.calls - each.raises, each.calls, each.raises
            solver, is_taken = sum(by_response[it] for it in taken_by), each.played in taken_by
            side = taken if is_taken else passed
            side.decisions += each.decisions
            side.differs += max(each.decisions - solver if is_taken else solver, 0)
            if (each.best in taken_by) != is_taken:
                side.mistakes += each.decisions
                side.cost += each.cost
        return cls(statistic, taken, passed)

    @property
    def chances(self) -> int:
        return self.taken.decisions + self.passed.decisions

    @property
    def excess(self) -> float:
        """Return how many more times the player took the chance than the solver would have."""
        return self.taken.differs - self.passed.differs

    @property
    def share(self) -> float:
        return self.taken.decisions / max(self.chances, 1)

    @property
    def solvers_share(self) -> float:
        return self.share - self.gap

    @property
    def gap(self) -> float:
        return self.excess / max(self.chances, 1)

    @property
    def error(self) -> float:
        """Return a bound on the gap's standard error, for a player who errs as often either way."""
        return sqrt(max(self.taken.differs + self.passed.differs, 1)) / max(self.chances, 1)

    def side(self, is_too_often: bool) -> Side:
        return self.taken if is_too_often else self.passed

    @property
    def is_leak(self) -> bool:
        is_costly = self.side(self.gap > 0).mistakes >= LEAST_MISTAKES
        return is_costly and abs(self.gap) >= _LEAST_LEAN * self.error


@dataclass(frozen=True)
class Leak:
    comparison: Comparison
    position: str = ""  # if it is only there

    @property
    def is_too_often(self) -> bool:
        return self.comparison.gap > 0

    @property
    def side(self) -> Side:
        return self.comparison.side(self.is_too_often)


def leaks_in(by_position: Iterable[tuple[str, Alike]]) -> list[Leak]:
    """Return the leaks that the sample supports, from the costliest down."""
    seats: dict[str, list[Alike]] = defaultdict(list)
    for position, group in by_position:
        seats[position].append(group)
    everywhere, leaks = [each for groups in seats.values() for each in groups], []
    for statistic in (each for each in STATISTICS if each.is_spot):
        whole = Leak(Comparison.of(statistic, everywhere))
        parts = [Leak(Comparison.of(statistic, own), seat) for seat, own in seats.items()]
        parts = [each for each in parts if each.comparison.is_leak]
        if not whole.comparison.is_leak:
            leaks += parts
            continue
        alike = [each for each in parts if each.is_too_often == whole.is_too_often]
        chief = [each for each in alike if each.side.cost > _MOST_OF_THE_COST * whole.side.cost]
        is_everywhere = not chief or len(alike) > 1 or chief[0].comparison == whole.comparison
        leaks += [whole] if is_everywhere else chief
        leaks += [each for each in parts if each.is_too_often != whole.is_too_often]
    return sorted(leaks, key=lambda leak: -leak.side.cost)


def trend(earlier: Comparison, later: Comparison) -> int:
    """Return 1 if the gap to the solver has clearly shrunk, -1 if it has grown, and else 0.

    Both are taken to err at their joint rate, since a few easy chances say nothing of their own.
    """
    if not (earlier.chances and later.chances):
        return 0
    differs = sum(each.taken.differs + each.passed.differs for each in (earlier, later))
    error = sqrt(max(differs, 1) / (earlier.chances * later.chances))
    shrunk = abs(earlier.gap) - abs(later.gap)
    return 0 if abs(shrunk) <= SURE * error else 1 if shrunk > 0 else -1


def wrong_responses(statistic: Statistic, is_too_often: bool) -> tuple[list[int], list[int]]:
    """Return what is played in a leak's mistakes, and what is best in them."""
    taking, passing = (
        [*statistic.taken_by],
        [each for each in Response if each not in statistic.taken_by],
    )
    played, best = (taking, passing) if is_too_often else (passing, taking)
    return [*map(int, played)], [*map(int, best)]
