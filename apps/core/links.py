"""Links to tools, and buttons that change a few fields of the link that is open."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from urllib.parse import quote, urlencode

from django.urls import reverse

Fields = Mapping[str, str | int | Sequence[str]]


def query_string(fields: Fields) -> str:
    """Readable, and without empty fields. A space is %20, so that it can't be taken for a plus."""
    given = {name: value for name, value in fields.items() if value != ""}
    return urlencode(given, doseq=True, safe=",:@/", quote_via=quote)


def link(page: str, **fields: str | int | Sequence[str]) -> str:
    """The address of a named page, with its inputs filled in."""
    return Address(reverse(page), fields).link


@dataclass(frozen=True)
class Preset:
    """A button that fills in some fields. Without scripts it is a link."""

    label: str
    link: str
    fields_json: str
    is_current: bool


@dataclass(frozen=True)
class Address:
    """A page with its inputs as they were typed. It is all that a presenter needs to make links."""

    path: str
    fields: Fields

    @property
    def link(self) -> str:
        return f"{self.path}?{query_string(self.fields)}".rstrip("?")

    def changed(self, **fields: str | int | Sequence[str]) -> "Address":
        return Address(self.path, {**self.fields, **fields})

    def lists(self, *names: str) -> Fields:
        """These lists as they were typed, each with any column that was chosen, for another page."""
        wanted = (*names, *(f"{name}_column" for name in names))
        return {name: self.fields[name] for name in wanted if name in self.fields}

    def preset(self, label: str, /, **fields: str) -> Preset:
        is_current = all(self.fields.get(name, "") == text for name, text in fields.items())
        return Preset(label, self.changed(**fields).link, json.dumps(fields), is_current)

    def presets(self, choices: Mapping[str, Mapping[str, str]]) -> list[Preset]:
        return [self.preset(label, **fields) for label, fields in choices.items()]
