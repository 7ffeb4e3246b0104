"""The filters' panel, and the tabs that carry the filters from page to page."""

import re
from dataclasses import dataclass
from typing import Any

from apps.stats.forms import DateField, SearchForm
from apps.stats.search import Found
from apps.web.links import Address, Fields, path_of

_TABS = {
    "results": "Results",
    "stats": "Statistics",
    "leaks": "Leaks",
    "pool": "Pool",
    "search": "Hands",
}
_FLOP_LABELS = {
    "high": "Flop: high card",
    "suits": "Flop: suits",
    "pairing": "Flop: pairing",
    "connected": "Flop: straights",
}


@dataclass(frozen=True)
class Filters:
    form: SearchForm
    found: Found
    path: str
    tab: str
    kept: Fields  # the page's own fields, which a change of filters leaves alone

    @property
    def clear_link(self) -> str:
        return Address(self.path, self.kept).link

    @property
    def tabs(self) -> list[tuple[str, str, bool]]:
        return [(label, self.link_to(page), page == self.tab) for page, label in _TABS.items()]

    def link_to(self, page: str) -> str:
        return Address(path_of(page), self.found.fields).link

    @property
    def export_link(self) -> str:
        return self.link_to("export-search")

    @property
    def drill_link(self) -> str:
        return self.link_to("drill-search")

    @property
    def boxes(self) -> list[dict[str, Any]]:
        return [
            {
                "field": field,
                "label": _FLOP_LABELS.get(field.name, field.label),
                "text": (text := str(field.value() or "")),
                "choices": self._choices(field.name, text),
                # A date picker would show a date that it can't read as blank.
                "type": "date"
                if isinstance(field.field, DateField) and not field.errors
                else "text",
            }
            for field in self.form
            if field.name != "tournament"
        ]

    @property
    def chosen(self) -> list[tuple[str, str]]:
        """List each filter that is on, with a link that takes it off."""
        address = Address(self.path, {**self.found.fields, **self.kept})
        texts = {"tournament": "One tournament or session"}
        for box in self.boxes:
            choice = box["choices"].get(box["text"], box["text"][:40])
            texts[box["field"].name] = f"{box['label']}: {choice}"
        return [(texts[name], address.changed(**{name: ""}).link) for name in self.found.fields]

    def _choices(self, name: str, typed: str) -> dict[str, str]:
        """Offer only the rooms and stakes that the player has, and whatever the link says."""
        choices: dict[str, str] = getattr(self.form.fields[name], "choices", {})
        if name == "room":
            choices = {room: choices[room] for room, *_ in sorted(self.found.games)}
        elif name == "stakes":
            own = {stakes for _, stakes, _ in self.found.games if stakes}
            choices = {each: each for each in sorted(own, key=_by_size)}
        return choices | {typed: typed} if choices and typed and typed not in choices else choices


def _by_size(stakes: str) -> tuple[bool, list[float]]:
    return "/" in stakes, [
        float(each) for each in re.findall(r"\d+\.?\d*", stakes.replace(",", ""))
    ]
