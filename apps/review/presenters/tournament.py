"""A tournament's page: its totals, the hero's stack through it, and its decisions."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.core.paginator import Page, Paginator
from django.db.models import Count, F, Q, Sum

from apps.hands.facts_form import fields_of_facts
from apps.hands.models import Tournament
from apps.hands.presenters.facts import FactRow, fact_rows, last_payouts
from apps.preflop.words import SPOTS
from apps.review.models import WAITING, RealDecision
from apps.review.presenters.leaks import RealLeak, leaks_in
from apps.review.words import cost_text, what_is_lacking
from apps.trainer.models import DEPTH_BANDS
from apps.ui.plots import Axis, Plot, Series
from apps.web.figures import short
from apps.web.links import Address
from pokermath.cards.deck import read_cards
from pokermath.histories.run import Run
from pokermath.icm.lobby import scaled_down

_ROWS = 50
_MOST_POINTS = 400
_SHOWN = {
    "all": ("All", Q()),
    "mistakes": ("Mistakes", Q(cost__gt=0)),
    "played": ("Played", Q(is_a_fold=False)),
    "ungraded": ("Not graded", ~Q(reason="")),
}


def thinned(points: Sequence[tuple[float, float]]) -> list[tuple[float, float]]:
    """Return enough of a line's points to draw it, with the last among them."""
    return [*points[: -1 : 1 + len(points) // _MOST_POINTS], *points[-1:]]


@dataclass(frozen=True)
class TournamentReport:
    tournament: Tournament
    query: Mapping[str, str]  # the filters, as they came

    @cached_property
    def run(self) -> Run:
        return self.tournament.run()

    @property
    def facts(self) -> list[FactRow]:
        return fact_rows(self.run)

    @property
    def lacking(self) -> str:
        return "" if self.run.facts.is_for_chips else what_is_lacking(self.run)

    @property
    def offer(self) -> dict[str, Any] | None:
        """The last payouts under this name, as the fields that would save them."""
        if self.run.facts.prizes or not (found := last_payouts(self.tournament)):
            return None
        fields = (
            fields_of_facts(self.tournament.typed_facts).dict() | fields_of_facts(found[1]).dict()
        )
        return {"text": found[0], "fields": fields}

    @property
    def is_scaled_down(self) -> bool:
        prizes, left = self.run.facts.prizes, self.run.left.at(self.run.first)
        return bool(prizes and self.run.is_in_money and scaled_down(prizes.value, left)[1] < left)

    @cached_property
    def totals(self) -> dict[str, Any]:
        return self.tournament.decisions.aggregate(
            graded=Count("cost"),
            mistakes=Count("pk", Q(cost__gt=0)),
            lost=Sum("cost", default=0),
            waiting=Count("pk", WAITING),
            stale=Count("pk", Q(is_stale=True)),
            ungraded=Count("pk", ~Q(reason="")),
        )

    @property
    def lost(self) -> str:
        return cost_text(self.totals["lost"], self.tournament.unit)

    @property
    def share_right(self) -> float | None:
        graded = self.totals["graded"]
        return 1 - self.totals["mistakes"] / graded if graded else None

    @property
    def to_grade(self) -> int:
        return self.up_to_date + int(self.totals["waiting"])

    @property
    def up_to_date(self) -> int:
        return int(self.totals["graded"] - self.totals["stale"])

    @property
    def has_faults(self) -> bool:
        failing = self.tournament.decisions.exclude(retry_at=None)
        return bool(self.tournament.retry_at or failing.exists())

    @cached_property
    def reasons(self) -> list[tuple[str, int]]:
        ungraded = self.tournament.decisions.exclude(reason="").values_list("reason")
        return list(ungraded.annotate(count=Count("pk")).order_by("-count"))

    @property
    def worst_leak(self) -> RealLeak | None:
        return next(iter(leaks_in(self.tournament.decisions.all())), None)

    @cached_property
    def luck(self) -> dict[str, Any]:
        return self.tournament.hands.aggregate(
            count=Count("luck"),
            chips=Sum("won"),
            worth=Sum("expected"),
            blinds=Sum("luck"),
            over=Sum(F("won") - F("expected")),
        )

    @cached_property
    def _stacks(self) -> dict[int, tuple[int, float]]:
        """By hand: its number in order, and the hero's stack."""
        rows = self.tournament.hands.values_list("pk", "stack")
        return {pk: (place, stack) for place, (pk, stack) in enumerate(rows, 1)}

    @property
    def partial_hands(self) -> int:
        return self.tournament.hands.filter(original=None).count()

    @property
    def hand_count(self) -> int:
        return len(self._stacks)

    @property
    def mistakes_on_the_stack(self) -> list[tuple[int, float]]:
        missed = self.tournament.decisions.mistakes().values_list("hand", flat=True)
        return [self._stacks[hand] for hand in missed if hand in self._stacks]

    @property
    def plot(self) -> Plot:
        points, dots = list(self._stacks.values()), self.mistakes_on_the_stack
        return Plot(
            f"Your stack through {len(points)} hands, with {len(dots)} mistakes marked.",
            Axis.over("Hand", 0, max(len(points), 5), short),
            Axis.over("Big blinds", 0, max(stack for _, stack in points), short),
            [
                Series("", thinned(points)),
                Series("", dots, "dotted mistake"),
            ],
        )

    @property
    def bounties(self) -> list[str]:
        """How they are counted in the first hand, and in the last."""
        return [self.run.bounties_at(hand) for hand in (self.run.first, self.run.last)]

    @property
    def are_bounties_estimated(self) -> bool:
        is_stated = self.run.facts.bounty or any(each.bounty for each in self.run.first.players)
        return not is_stated

    @property
    def starting_bounty_in_chips(self) -> float:
        bounty = self.run.facts.starting_bounty or self.run.facts.bounty
        return self.run.chips_per_bounty_unit * bounty.value if bounty else 0.0

    @cached_property
    def _filters(self) -> dict[str, dict[str, str]]:
        held = self.tournament.decisions.values_list("position", "spot", "depth_band").distinct()
        labels, spots, bands = (
            (set(each) for each in zip(*held, strict=True)) if held else ((), (), ())
        )
        return {
            "position": {label: label for label in sorted(labels)},
            "spot": {spot: name for spot, name in SPOTS.items() if spot in spots},
            "depth_band": {band: band for band in DEPTH_BANDS if band in bands},
        }

    @cached_property
    def address(self) -> Address:
        known: dict[str, Container[str]] = {**self._filters, "show": _SHOWN}
        chosen = {name: self.query[name] for name in known if self.query.get(name) in known[name]}
        return Address(self.tournament.get_absolute_url(), chosen)

    @property
    def selects(self) -> list[dict[str, Any]]:
        labels = {"position": "Any position", "spot": "Any spot", "depth_band": "Any depth"}
        return [
            {
                "name": name,
                "label": labels[name],
                "choices": choices,
                "chosen": self.address.fields.get(name),
            }
            for name, choices in self._filters.items()
        ]

    @property
    def choice_count(self) -> int:
        """The filters are sent again only when this changes, since that closes an open one."""
        return sum(map(len, self._filters.values()))

    @property
    def tabs(self) -> list[tuple[str, str, bool]]:
        shown = self.address.fields.get("show", "all")
        return [
            (label, self.address.changed(show=name).link, name == shown)
            for name, (label, _) in _SHOWN.items()
        ]

    @cached_property
    def page(self) -> Page[RealDecision]:
        """The costliest first; then the rest that are graded, in order; then those that aren't."""
        chosen = dict(self.address.fields)
        rows = self.tournament.decisions.filter(_SHOWN[str(chosen.pop("show", "all"))][1], **chosen)
        order = F("cost").desc(nulls_last=True), "reason", "is_a_fold", "hand__played", "pk"
        return Paginator(rows.order_by(*order), _ROWS).get_page(self.query.get("page"))

    @property
    def rows(self) -> list[dict[str, Any]]:
        return [
            {
                "decision": each,
                "cards": sorted(read_cards(each.cards), reverse=True) if each.cards else (),
                "place": self._stacks.get(each.hand_id, ("",))[0],
                "cost": cost_text(each.cost or 0, self.tournament.unit),
            }
            for each in self.page
        ]

    def page_link(self, step: int = 0) -> str:
        number = self.page.number + step
        return self.address.changed(page=number if number > 1 else "").link

    @property
    def links(self) -> dict[str, str]:
        return {"here": self.page_link(), "next": self.page_link(1), "previous": self.page_link(-1)}
