"""A tournament's decisions as a list, with its tabs and filters."""

from collections.abc import Container, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.core.paginator import Page, Paginator
from django.db.models import F, Q

from apps.hands.models import Tournament
from apps.preflop.words import SPOTS
from apps.review.models import RealDecision
from apps.review.presenters.verdicts import SIGNS
from apps.review.words import cost_text
from apps.trainer.dealers.postflop import POSTFLOP_SPOTS
from apps.trainer.models import DEPTH_BANDS
from apps.web.links import Address
from pokermath.cards.deck import read_cards
from pokermath.histories.played import STREETS

_ROWS = 50
_SHOWN = {
    "all": ("Decisions", Q(is_routine=False)),
    "mistakes": ("Mistakes", Q(cost__gt=0)),
    "played": ("Played", Q(is_a_fold=False)),
    "starred": ("Starred", Q(hand__is_starred=True)),
    "ungraded": ("Not graded", ~Q(reason="")),
    "folds": ("Routine folds", Q(is_routine=True)),
}
_UNSHOWN = "link", "hand__text", "hand__original"
_FILTERS = {
    "street": "Any street",
    "position": "Any position",
    "spot": "Any spot",
    "depth_band": "Any depth",
}


@dataclass(frozen=True)
class DecisionList:
    tournament: Tournament
    query: Mapping[str, str]  # the filters, as they came
    places: Mapping[int, int]  # each hand's number in the order of play, by its ID
    root: str

    @cached_property
    def _filters(self) -> dict[str, dict[str, str]]:
        held = list(self.tournament.decisions.values_list(*_FILTERS).distinct())
        streets, labels, spots, bands = ({row[at] for row in held} for at in range(len(_FILTERS)))
        return {
            "street": {street: street.capitalize() for street in STREETS if street in streets},
            "position": {label: label for label in sorted(labels)},
            "spot": {
                spot: name for spot, name in (SPOTS | POSTFLOP_SPOTS).items() if spot in spots
            },
            "depth_band": {band: band for band in DEPTH_BANDS if band in bands},
        }

    @cached_property
    def address(self) -> Address:
        known: dict[str, Container[str]] = {**self._filters, "show": _SHOWN}
        chosen = {name: self.query[name] for name in known if self.query.get(name) in known[name]}
        return Address(self.root, chosen)

    @property
    def selects(self) -> list[dict[str, Any]]:
        return [
            {
                "name": name,
                "label": _FILTERS[name],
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
        return Paginator(
            rows.select_related("hand").defer(*_UNSHOWN).order_by(*order), _ROWS
        ).get_page(self.query.get("page"))

    @property
    def rows(self) -> list[dict[str, Any]]:
        return list(map(self.row, self.page))

    def row(self, decision: RealDecision) -> dict[str, Any]:
        return {
            "decision": decision,
            "cards": sorted(read_cards(decision.cards), reverse=True),
            "board": read_cards(decision.board),
            "place": self.places.get(decision.hand_id, ""),
            "cost": cost_text(decision.cost or 0, self.tournament.unit),
            "sign": SIGNS.get(decision.severity, ""),
        }

    @property
    def routine_folds(self) -> tuple[int, str]:
        """Count the folds that the first tab leaves out, and link to them."""
        is_first_tab = self.address.fields.get("show", "all") == "all"
        chosen = {name: text for name, text in self.address.fields.items() if name != "show"}
        folds = (
            self.tournament.decisions.filter(is_routine=True, **chosen).count()
            if is_first_tab
            else 0
        )
        return folds, self.address.changed(show="folds").link

    def page_link(self, step: int = 0) -> str:
        number = self.page.number + step
        return self.address.changed(page=number if number > 1 else "").link

    @property
    def links(self) -> dict[str, str]:
        return {"here": self.page_link(), "next": self.page_link(1), "previous": self.page_link(-1)}
