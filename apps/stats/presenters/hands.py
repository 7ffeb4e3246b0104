"""The hands that a search finds, a page at a time."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from math import ceil
from typing import Any

from apps.hands.models import HandFacts
from apps.review.counting import SEVERITY_RANKS
from apps.stats.search import MOST_RAISES, Found
from apps.web.links import Address, path_of
from pokermath.cards.deck import read_cards

_LISTED, _EXPORTED_DAYS = 50, 7
_MOST_PAGES = 40  # since a later page of a large list takes long to sort out
# Each order's label, its fields, and what a hand needs in order to be listed.
_SORTS: dict[str, tuple[str, tuple[str, ...], dict[str, int]]] = {
    "": ("Newest", ("-day", "-second"), {}),
    "cost": ("Most EV lost", ("-lost",), {"lost__gt": 0}),
    "won": ("Biggest wins", ("-won",), {"won__gt": 0}),
    "lost": ("Biggest losses", ("won",), {"won__lt": 0}),
}
_POTS = "Unraised", "Single-raised", "3-bet pot", "4-bet pot"


@dataclass(frozen=True)
class HandList:
    found: Found
    asked_sort: str
    asked_page: str

    @property
    def count(self) -> int:
        return self.found.count

    @property
    def sort(self) -> str:
        return self.asked_sort if self.asked_sort in _SORTS else ""

    @property
    def page(self) -> int:
        is_number = self.asked_page.isdecimal() and len(self.asked_page) < 9
        last = min(ceil(self.count / _LISTED), _MOST_PAGES)
        return max(min(int(self.asked_page), last), 1) if is_number else 1

    @cached_property
    def _keys(self) -> list[int]:
        """Return this page's, and one more if there is a next."""
        _, order, needed = _SORTS[self.sort]
        keys = (
            self.found.hands.filter(**needed).order_by(*order, "-pk").values_list("pk", flat=True)
        )
        return list(keys[(self.page - 1) * _LISTED : self.page * _LISTED + 1])

    @property
    def rows(self) -> list[dict[str, Any]]:
        own = HandFacts.objects.select_related("hand").in_bulk(self._keys[:_LISTED])
        return [_row(own[key]) for key in self._keys if key in own]

    @property
    def sorts(self) -> list[tuple[str, str, bool]]:
        return [
            (label, self._link(sort), sort == self.sort) for sort, (label, *_) in _SORTS.items()
        ]

    @property
    def previous_link(self) -> str:
        return self._link(self.sort, self.page - 1) * (self.page > 1)

    @property
    def has_more(self) -> bool:
        return len(self._keys) > _LISTED

    @property
    def next_link(self) -> str:
        return self._link(self.sort, self.page + 1) * (self.has_more and self.page < _MOST_PAGES)

    def _link(self, sort: str, page: int = 1) -> str:
        address = Address(path_of("search"), self.found.fields)
        return address.changed(sort=sort, page=page if page > 1 else "").link


def _row(facts: HandFacts) -> dict[str, Any]:
    hand = facts.hand.hand
    return {
        "facts": facts,
        "cards": sorted(read_cards(hand.players[hand.hero or 0].cards), reverse=True),
        "board": read_cards(hand.board)[: facts.reached + 2] if facts.reached else (),
        "pot": _POTS[min(facts.raises, MOST_RAISES)],
        "severity": list(SEVERITY_RANKS)[facts.worst],
    }


def keys_in_order(found: Found) -> Iterator[list[int]]:
    """Yield the keys of all the hands, from the oldest, a few days at a time."""
    later = found.hands
    while (first := later.order_by("day").values_list("day", flat=True).first()) is not None:
        days = found.hands.filter(day__range=(first, first + _EXPORTED_DAYS))
        yield list(days.order_by("day", "second").values_list("pk", flat=True))
        later = found.hands.filter(day__gt=first + _EXPORTED_DAYS)
