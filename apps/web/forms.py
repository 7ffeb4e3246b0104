"""One form serves a tool's page and its JSON twin. A form only reads: it gives a frozen request."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any, ClassVar, Generic, Self, TypeVar
from urllib.parse import unquote

from django import forms
from django.core.exceptions import ValidationError
from django.http import HttpRequest, QueryDict

from apps.web.fields import LONGEST_FIELD, RangeField, StacksField, are_too_much_to_read
from apps.web.links import Address, Fields, path_of, query_string
from apps.web.visits import AS_SAVED, Visit, fields_of
from pokermath.errors import InputError
from pokermath.text import listed, quote

# The page's own buttons, and what other sites add to links.
_NOT_INPUTS = re.compile(
    f"{AS_SAVED}|calculate|stop|add|remove|csrfmiddlewaretoken|utm_.*|.*clid|igshid|ref|si"
)
_LONGEST_HEADING = 100
_PLUS_READ_AS_SPACE = re.compile(r"[2-9TJQKAsox]\+(?:,|%2C|$)", re.IGNORECASE)


Request = TypeVar("Request")


class ToolForm(forms.Form, Generic[Request]):
    page: ClassVar[str]  # the name of the tool's URL
    called: ClassVar[str] = "This tool"
    example: ClassVar[Fields] = {}  # what the page opens on
    repeated: ClassVar[tuple[str, ...]] = ()  # the fields that may be given several times
    field_for: ClassVar[dict[str, str]] = {}  # the engine's name for an input -> the field's
    # The API refuses a part of the answer that isn't there, where a page shows another.
    is_for_api = False

    def __init__(self, query: QueryDict, raw_query: str = "") -> None:
        super().__init__(query)
        self.query = query
        self._raw_query = raw_query
        self._notes: list[str] = []
        self._request: Request | None = None
        # By the name of the field that chooses each one's column.
        self._lists = {
            f"{name}_column": field
            for name, field in self.fields.items()
            if isinstance(field, StacksField)
        }
        for name, field in self._lists.items():
            field.column = query.get(name, "")[:_LONGEST_HEADING]

    @classmethod
    def for_api(cls, request: HttpRequest) -> Self:
        form = cls(fields_of(request), request.META.get("QUERY_STRING", ""))
        form.is_for_api = True
        return form

    @classmethod
    def for_page(cls, visit: Visit) -> Self:
        if all(_NOT_INPUTS.fullmatch(name) for name in visit.fields):
            return cls(QueryDict(query_string(cls.example), mutable=True))
        return cls(visit.fields, visit.query)

    def takes(self, name: str) -> bool:
        """Whether a link may have a field of this name."""
        return name in self.base_fields

    def typed(self) -> dict[str, Any]:
        """The inputs as they were typed, without those left at their defaults."""
        inputs = {
            name: self.query.get(name, "")
            for name, field in self.fields.items()
            if self.takes(name) and self.query.get(name, "") not in ("", field.initial)
        }
        return inputs | {name: field.column for name, field in self._lists.items() if field.column}

    def read(self) -> Request | None:
        """What was asked for; or None, with the messages beside their fields."""
        return self._request if self.is_valid() else None

    @cached_property
    def address(self) -> Address:
        size = sum(len(text) for _, texts in self.query.lists() for text in texts)
        # Each link on a page repeats the fields, which for a huge refused form would be megabytes.
        is_dropped = size > LONGEST_FIELD and self.errors
        return Address(path_of(self.page), {} if is_dropped else self.typed())

    @property
    def carried(self) -> Fields:
        """What a sister page needs to show the same thing."""
        return self.address.fields

    @property
    def link(self) -> str:
        return self.address.link

    @property
    def notes(self) -> list[str]:
        """How doubtful input was read: beside no field in particular, and then field by field."""
        by_field = [note for field in self.fields.values() for note in getattr(field, "notes", ())]
        return list(dict.fromkeys(self._notes + by_field))

    @property
    def general_notes(self) -> list[str]:
        return list(dict.fromkeys(self._notes))

    def note(self, text: str) -> None:
        self._notes.append(text)

    def api_errors(self) -> dict[str, list[str]]:
        errors = {name: [str(message) for message in self.errors[name]] for name in self.errors}
        for name in errors:
            if self.has_error(name, "choose_a_column"):  # where a page offers buttons
                errors[name].append(f"Give the column's number in the field {name}_column.")
        return errors

    def refuse(self, error: InputError) -> None:
        """Put the engine's refusal beside the field that it is about."""
        name = self.field_for.get(error.field or "", error.field)
        self.add_error(
            name if name in self.fields else None, ValidationError(str(error), error.code)
        )

    @contextmanager
    def refusing(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.refuse(error)

    def full_clean(self) -> None:
        ranges = {name: each for name, each in self.fields.items() if isinstance(each, RangeField)}
        is_crowded = are_too_much_to_read([self.data.get(name, "") for name in ranges])
        for field in ranges.values():
            field.is_crowded = is_crowded
        super().full_clean()

    def clean(self) -> None:
        self._check_names()
        self._note_lost_pluses()
        if not self.errors:
            with self.refusing():
                self._request = self.build()

    def build(self) -> Request:
        """The request, from fields that are each valid; or raise InputError. It sets no attributes."""
        raise NotImplementedError

    def percentage(self, name: str, default: float, least: float, most: float) -> float:
        amount, value = self.cleaned_data[name], self.number(name, default)
        if (amount and amount.unit not in ("", "%")) or not least <= value <= most:
            raise InputError(
                f"{self.quoted(name)} isn't a percentage from {least:g} to {most:,}.", name
            )
        return value

    def number(self, name: str, default: float = 0.0) -> float:
        """The value of an amount field."""
        amount = self.cleaned_data[name]
        return float(amount.value if amount else default)

    def quoted(self, name: str) -> str:
        return quote(self.query.get(name, ""))

    def common_unit(self, *names: str) -> str:
        """The unit of those of these amounts that state one. They must agree."""
        amounts = {name: self.cleaned_data[name] for name in names if self.cleaned_data[name]}
        units = {amount.unit: name for name, amount in amounts.items() if amount.unit}
        if len(units) > 1:
            typed = listed([self.quoted(name) for name in units.values()])
            raise InputError(f"{typed} are in different units. Use one.", [*units.values()][-1])
        return next(iter(units), "")

    def _check_names(self) -> None:
        unknown = []
        for name, values in self.query.lists():
            if name in self.repeated or _NOT_INPUTS.fullmatch(name):
                continue
            if not (self.takes(name) or name in self._lists):
                unknown += [quote(name)] if any(values) else []
            elif len(different := list(dict.fromkeys(values))) > 1:
                both = listed([quote(value) for value in different[:2]])
                message = f"The field {name} was given more than once, as {both}. Keep one."
                self.add_error(name.removesuffix("_column"), message)
        if unknown:
            names = " or ".join(unknown[:5])
            self.note(f"{self.called} has no field {names}, so that wasn't used.")

    def _note_lost_pluses(self) -> None:
        """In a link typed by hand, `QQ+` arrives as `QQ` and a space."""
        for name, _, raw in (pair.partition("=") for pair in self._raw_query.split("&")):
            is_range = name in self.repeated or isinstance(self.fields.get(name), RangeField)
            if is_range and "%2b" not in raw.lower() and _PLUS_READ_AS_SPACE.search(raw):
                self.note(
                    f"A + in a link is a space, and was read so in {quote(unquote(raw))}. "
                    "For “and better”, write %2B."
                )
                return
