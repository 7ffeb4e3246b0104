"""A player's leaks, and one of them in detail: its cards, its months and its hands."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Any

from django.db.models import F
from django.utils.safestring import SafeString

from apps.hands.models import StoredHand
from apps.review.drilling import spot_drill_link
from apps.review.models import DecisionFactsQuerySet, RealDecision
from apps.review.presenters.leaks import LeakView, leak_views
from apps.stats.presenters.results import month_of
from apps.stats.search import Found
from apps.ui.grid import Cell, draw_grid, heat
from pokermath.analysis.leaks import Alike, Comparison, trend, wrong_responses
from pokermath.analysis.statistics import Statistic
from pokermath.cards.combos import CLASS_COUNT, CLASS_NAMES, COMBO_CLASS
from pokermath.cards.deck import read_cards
from pokermath.errors import InputError
from pokermath.text import listed

_LISTED, _NAMED = 30, 4
_TRENDS = {
    1: "It is getting better: your latest month is clearly closer to the solver than those before.",
    -1: "It is getting worse: your latest month is clearly further from the solver than those before.",
    0: "Your latest month doesn't differ clearly from those before it.",
}


@dataclass(frozen=True)
class Leaks:
    found: Found

    @property
    def count(self) -> int:
        return self.found.count

    @cached_property
    def ranked(self) -> list[LeakView]:
        return leak_views(self.found.decisions, self.found.graded, self.found.fields)


@dataclass(frozen=True)
class OneLeak:
    found: Found
    statistic: Statistic
    is_too_often: bool
    seat: str

    @property
    def count(self) -> int:
        return self.found.count

    @cached_property
    def _decisions(self) -> DecisionFactsQuerySet:
        """A list of values lets the database go straight to them, and a test of one bit wouldn't."""
        kinds = self.found.kinds_of_decision
        own = self.found.decisions.filter(
            statistics__in=[k for k in kinds if k & self.statistic.bit]
        )
        return own.filter(position=self.seat) if self.seat else own

    @cached_property
    def _days(self) -> list[tuple[int, Alike]]:
        return self._decisions.alike(by="day")

    @cached_property
    def view(self) -> LeakView:
        comparison = Comparison.of(self.statistic, (each for _, each in self._days))
        return LeakView(
            comparison, self.is_too_often, self.seat, self.found.graded, self.found.fields
        )

    @property
    def is_supported(self) -> bool:
        comparison = self.view.comparison
        return comparison.is_leak and (comparison.gap > 0) == self.is_too_often

    @cached_property
    def _by_month(self) -> list[tuple[date, list[Alike]]]:
        months = defaultdict(list)
        for day, each in self._days:
            if month := month_of(day):
                months[month].append(each)
        return sorted(months.items(), reverse=True)

    @property
    def months(self) -> list[tuple[date, Comparison, int]]:
        """List each month from the latest, with its mistakes."""
        compared = ((month, Comparison.of(self.statistic, own)) for month, own in self._by_month)
        return [(month, each, each.side(self.is_too_often).mistakes) for month, each in compared]

    @property
    def trend(self) -> str:
        if len(self._by_month) < 2:
            return "It takes a second month of hands to show whether this is getting better."
        (_, latest), *others = self._by_month
        earlier = Comparison.of(self.statistic, (each for _, own in others for each in own))
        return _TRENDS[trend(earlier, Comparison.of(self.statistic, latest))]

    @cached_property
    def _by_class(self) -> list[Comparison]:
        groups: list[list[Alike]] = [[] for _ in range(CLASS_COUNT)]
        for combo, each in self._decisions.alike(by="combo"):
            groups[COMBO_CLASS[combo]].append(each)
        return [Comparison.of(self.statistic, own) for own in groups]

    @property
    def grid(self) -> SafeString:
        most = max(1.0, *(abs(each.excess) for each in self._by_class))
        cells = (
            Cell(
                f"{name}: you {each.share:.0%}, solver {each.solvers_share:.0%}, of {each.chances:,}",
                f"{each.excess:+.0f}" * (abs(each.excess) > 0.5),
                look=heat(each.excess, -most, most),
            )
            if each.chances
            else Cell(look="absent")
            for name, each in zip(CLASS_NAMES, self._by_class, strict=True)
        )
        return draw_grid([*cells], "Hands played too often or too seldom", "still excess")

    @property
    def advice(self) -> str:
        """Say what to do, and with which hands it has cost most."""
        costs = [each.side(self.is_too_often).cost for each in self._by_class]
        dearest = sorted(range(CLASS_COUNT), key=lambda hand: -costs[hand])[:_NAMED]
        names = listed([CLASS_NAMES[hand] for hand in dearest if costs[hand]] or ["nothing"])
        return f"{self.view.advice}. So far it has cost most with {names}."

    @property
    def mistakes(self) -> DecisionFactsQuerySet:
        played, best = wrong_responses(self.statistic, self.is_too_often)
        return self._decisions.filter(played__in=played, best__in=best)

    @cached_property
    def _costliest(self) -> list[RealDecision]:
        keys = list(self.mistakes.order_by("-cost").values_list("pk", flat=True)[:_LISTED])
        rows = RealDecision.objects.filter(pk__in=keys).annotate(time=F("hand__played"))
        return list(rows.order_by("-cost_in_blinds"))

    @property
    def rows(self) -> list[dict[str, Any]]:
        return [
            {"decision": each, "cards": read_cards(each.cards), "board": read_cards(each.board)}
            for each in self._costliest
        ]

    @cached_property
    def drill_link(self) -> str:
        """Link to a drill of the spot in which it cost most."""
        current = (each for each in self._costliest if not each.is_stale and each.hand.is_planned)
        try:
            return next(map(spot_drill_link, current), "")
        except (InputError, StoredHand.DoesNotExist):  # its tournament has just changed
            return ""
