"""The tables of statistics: a player's own, or their opponents', beside the solver's."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from django.db.models import Count

from apps.review.presenters.leaks import LeakView
from apps.stats.forms import POSITIONS
from apps.stats.search import Found
from pokermath.analysis.leaks import Alike, Comparison
from pokermath.analysis.statistics import NAMED, STATISTICS, Frequency, Statistic, frequencies

_Counted = list[tuple[bytes, int]]  # tallies, each with how many hands have it


@dataclass(frozen=True)
class Row:
    label: str
    detail: str
    frequency: Frequency
    solver: Comparison
    compared_share: float  # what is drawn against the solver's
    leak: LeakView | None = None


@dataclass(frozen=True)
class Frequencies:
    found: Found

    @cached_property
    def _by_position(self) -> dict[str, _Counted]:
        counted = defaultdict(list)
        groups = (
            self.found.hands.values_list("own", "position").annotate(Count("player")).order_by()
        )
        for tally, position, hands in groups:
            counted[position].append((tally, hands))
        return counted

    @cached_property
    def _counted(self) -> _Counted:
        return [each for own in self._by_position.values() for each in own]

    @cached_property
    def _graded(self) -> list[tuple[str, Alike]]:
        return self.found.decisions.alike(by="position")

    @property
    def count(self) -> int:
        return sum(hands for _, hands in self._counted)

    @property
    def graded_hands(self) -> int:
        """Count the hands that have a graded decision before the flop."""
        return self._compared(NAMED["vpip"]).chances

    @property
    def tables(self) -> list[tuple[str, list[Row]]]:
        counted = frequencies(self._counted)
        rows = {each: self._row(each, counted[each.name]) for each in STATISTICS}
        return [
            ("Before the flop", [row for each, row in rows.items() if each.is_preflop]),
            ("After the flop", [row for each, row in rows.items() if not each.is_preflop]),
            *self._opens,
        ]

    @property
    def _opens(self) -> list[tuple[str, list[Row]]]:
        seats = (each for each in POSITIONS.values() if each in self._by_position)
        opens = {seat: frequencies(self._by_position[seat])["open"] for seat in seats}
        rows = [
            self._row(NAMED["open"], each, seat) for seat, each in opens.items() if each.chances
        ]
        return [("Opens by position", rows)] * bool(rows)

    def _row(self, statistic: Statistic, frequency: Frequency, seat: str = "") -> Row:
        solver, leak = self._compared(statistic, seat), None
        if statistic.is_spot and solver.is_leak:
            leak = LeakView(solver, solver.gap > 0, seat, 0, self.found.fields)
        detail = "" if seat else statistic.chance
        return Row(seat or statistic.label, detail, frequency, solver, solver.share, leak)

    def _compared(self, statistic: Statistic, seat: str = "") -> Comparison:
        return Comparison.of(statistic, (each for at, each in self._graded if seat in ("", at)))


@dataclass(frozen=True)
class PoolFrequencies(Frequencies):
    """The opponents' cards aren't known, so the solver's figures are for whole ranges."""

    @cached_property
    def _graded(self) -> list[tuple[str, Alike]]:
        return [("", each) for each in self.found.decisions.by_whole_ranges()]

    @cached_property
    def _counted(self) -> _Counted:
        return list(self.found.hands.values_list("pool").annotate(Count("player")).order_by())

    @property
    def _opens(self) -> list[tuple[str, list[Row]]]:
        return []

    def _row(self, statistic: Statistic, frequency: Frequency, seat: str = "") -> Row:
        return Row(statistic.label, "", frequency, self._compared(statistic), frequency.share)
