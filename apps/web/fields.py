"""Form fields for poker text. Each hands its text to one of the engine's readers."""

import re
from itertools import accumulate
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from pokermath.amounts import Amount, AmountList, read_amount, read_prizes, read_stacks
from pokermath.amounts.columns import Column, ColumnError
from pokermath.cards.deck import Cards, read_board, read_cards
from pokermath.errors import InputError
from pokermath.ranges import Range, read_range
from pokermath.text import TypedText, is_blank, listed, quote

LONGEST_FIELD = 64 * 1024
# For all the ranges of a request. Ten that each name every combo have 13,260 entries.
_MOST_ENTRIES, _MOST_RANGE_TEXT = 22_000, 10 * LONGEST_FIELD
_ENTRY = re.compile(r"""[^\s,;"'\[\]{}]+|[\[\]{}]""")


class TextField(forms.Field):
    """Blank text is `blank`. A form has its own copy of each field, so `notes` are one request's."""

    blank: Any = None
    caption = ""  # what the form took the field to be about, for its status line
    steps: tuple[str, ...] = ()  # of a line of actions, for the script that adds and removes seats

    def __init__(self, label: str, *, missing: str = "", **options: Any) -> None:
        """`missing` is the message for leaving the field blank, if that isn't allowed."""
        super().__init__(label=label, required=False, **options)
        self.missing = missing
        self.notes: tuple[str, ...] = ()

    def clean(self, value: str | None) -> Any:
        text = value or ""
        if len(text.encode()) > LONGEST_FIELD:
            raise ValidationError(f"{quote(text)} is too long. A field holds at most 64 KB.")
        if "\0" in text:
            raise ValidationError("This text has a null character in it. Type it again.")
        if is_blank(text):
            if self.missing:
                raise ValidationError(self.missing)
            return self.blank
        try:
            return self.read(text)
        except InputError as error:
            raise ValidationError(str(error), error.code) from None

    def read(self, text: str) -> Any:
        return text.strip()


def are_too_much_to_read(ranges: list[str]) -> bool:
    """Counting their entries is far cheaper than reading them."""
    counts = (len(_ENTRY.findall(TypedText(text).plain)) for text in ranges)
    return sum(map(len, ranges)) > _MOST_RANGE_TEXT or any(
        total > _MOST_ENTRIES for total in accumulate(counts)
    )


class RangeField(TextField):
    blank = Range.of_classes([0.0] * 169)
    range: Range | None = None  # kept for the grid, even if the form then refuses it
    is_crowded = False  # its form's ranges are too much to read

    def read(self, text: str) -> Range:
        if self.is_crowded:
            raise InputError(
                f"Together, the ranges hold at most {_MOST_ENTRIES:,} entries and "
                f"{_MOST_RANGE_TEXT // 1024} KB. Write them shorter, with runs like A5s-A2s."
            )
        reading = read_range(text)
        self.notes, self.range = reading.notes, reading.range
        return reading.range


class HandField(RangeField):
    """One combo, or one class."""

    def read(self, text: str) -> Range:
        held = super().read(text)
        if len(held.class_weights.nonzero()[0]) != 1:
            raise InputError(f"{quote(text)} isn't one hand. Write one like AhQd, AQo or 77.")
        return held


class CardsField(TextField):
    blank = ()

    def read(self, text: str) -> Cards:
        return read_cards(text)


class BoardField(CardsField):
    def read(self, text: str) -> Cards:
        return read_board(text)


class AmountField(TextField):
    like = "3500 or 7.5"  # examples for a refusal

    def __init__(self, label: str, *, signed: bool = False, **options: Any) -> None:
        super().__init__(label, **options)
        self.signed = signed

    def read(self, text: str) -> Amount:
        amount = read_amount(text, signed=self.signed, like=self.like)
        self.notes = (amount.note,) if amount.note else ()
        return amount


class WholeNumberField(AmountField):
    def __init__(self, label: str, least: int, most: int, **options: Any) -> None:
        super().__init__(label, **options)
        self.least, self.most = least, most

    def read(self, text: str) -> Any:
        refusal = f"{quote(text)} isn't a whole number from {self.least:,} to {self.most:,}."
        try:
            amount = super().read(text)
        except InputError:
            raise InputError(refusal) from None
        if amount.unit or amount.value % 1 or not self.least <= amount.value <= self.most:
            raise InputError(refusal)
        return int(amount.value)


class ChoiceField(TextField):
    """One of a few words. Unless told otherwise, the first is the default."""

    def __init__(self, label: str, choices: dict[str, str], default: str = "") -> None:
        super().__init__(label)
        self.choices = choices
        self.blank = self.initial = default or next(iter(choices))

    def read(self, text: str) -> str:
        word = TypedText(text).plain.strip()
        if word not in self.choices:
            raise InputError(f"{quote(text)} isn't one of {listed(list(self.choices))}.")
        return word


class StacksField(TextField):
    """A list of amounts. If it is a table, the field NAME_column may say which column has them."""

    blank = AmountList((), ())
    counts = "player"
    column = ""
    amounts: AmountList | None = None  # kept for the rows, even if the form then refuses it
    columns: tuple[Column, ...] = ()  # to choose from

    def read(self, text: str) -> AmountList:
        try:
            self.amounts = amounts = self.read_list(text)
        except ColumnError as error:
            self.columns = error.columns
            raise
        self.notes, self.columns = amounts.notes, amounts.columns
        return amounts

    def read_list(self, text: str) -> AmountList:
        return read_stacks(text, self.column)


class PrizesField(StacksField):
    counts = "prize"

    def read_list(self, text: str) -> AmountList:
        return read_prizes(text, self.column)
