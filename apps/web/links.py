"""Links to tools, and buttons that change a few fields of the link that is open."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from html import escape
from itertools import starmap
from urllib.parse import quote, urlencode

from django.urls import get_script_prefix, reverse
from django.utils.crypto import get_random_string
from django.utils.safestring import SafeString, mark_safe

PRESET = "preset"
Fields = Mapping[str, str | int | Sequence[str]]
# The code in a short link. It has no letter or digit that is easily misread.
new_code = partial(get_random_string, 12, "23456789abcdefghjkmnpqrstuvwxyz")


def query_string(fields: Fields) -> str:
    """Readable, and without empty fields. A space is %20, so that it can't be taken for a plus."""
    return "&".join(
        _pair(name, str(each))
        for name, value in fields.items()
        if value != ""
        for each in ([value] if isinstance(value, str | int) else value)
    )


@lru_cache(maxsize=64)
def _pair(name: str, text: str) -> str:
    """The links on a page mostly repeat the same fields."""
    return urlencode({name: text}, safe=",:@/", quote_via=quote)


def path_of(page: str) -> str:
    return _path_under(get_script_prefix(), page)


@cache
def _path_under(prefix: str, page: str) -> str:
    """A page asks for dozens, and `reverse` is slow."""
    return reverse(page)


def link(page: str, **fields: str | int | Sequence[str]) -> str:
    """The address of a named page, with its inputs filled in."""
    return Address(path_of(page), fields).link


@dataclass(frozen=True)
class Preset:
    """A control that fills in some of a tool's fields. It is a link, a shortcut or a button."""

    label: str
    link: str
    fields: Mapping[str, str]
    is_current: bool

    @property
    def attributes(self) -> SafeString:
        """The script reads the named fields from the link. One that isn't there is emptied."""
        return mark_safe(
            f'href="{escape(self.link)}" data-preset="{escape(" ".join(self.fields))}"'
        )

    @property
    def as_shortcut(self) -> SafeString:
        """Return attributes for one of many, whose link the script writes out.

        Without scripts it is plain text, so the page needs another way to the same place.
        """
        return mark_safe(f'data-shortcut="{self._changes}"')

    @property
    def as_button(self) -> SafeString:
        """Without scripts, it sends the form as it has been typed, and `Visit` makes the changes."""
        return mark_safe(f'form="tool" name="{PRESET}" value="{self._changes}" data-preset')

    @property
    def _changes(self) -> str:
        return escape("&".join(starmap(_pair, self.fields.items())))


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
        return Preset(label, self.changed(**fields).link, fields, is_current)

    def presets(self, choices: Mapping[str, Mapping[str, str]]) -> list[Preset]:
        return [self.preset(label, **fields) for label, fields in choices.items()]
