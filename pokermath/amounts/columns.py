"""Which of a table's columns holds the amounts, the names and the places. It doesn't guess."""

import re
from collections.abc import Callable
from itertools import islice, pairwise, zip_longest

from pokermath.amounts.entries import LOOKS_LIKE_AMOUNT, Entry, entry_of, places_in, without_aside
from pokermath.amounts.headings import Holds, holds_of
from pokermath.errors import InputError
from pokermath.text import listed, quote

_SAMPLES, _MOST_COLUMNS = 3, 40
_SAYS_TOTAL = re.compile("(?i)total|sum|gesamt").search
_SAYS_HOW_MANY = re.compile(r"(?i)players|winners|count\b|qty|quantity|places|seats|paid").search
_HAS_BRACKETS = re.compile(r"[^()]+\([^()]+\)").fullmatch
_IS_NAME_AND_COUNTRY = re.compile(r"[^$€£]+ \(\D+\)").fullmatch  # as a room's summary has them


class Column:
    """Columns are numbered from 1, leaving out empty ones, for a player to choose among."""

    def __init__(self, number: int, heading: str, *cells: str) -> None:
        self.number, self.heading, self.cells = number, heading, cells
        self.texts = [without_aside(cell) for cell in cells if cell]
        self.samples = self.texts[:_SAMPLES]
        self.has_amounts, self.is_chosen = self.mostly(LOOKS_LIKE_AMOUNT), False
        # Its heading decides, unless its amounts say that they are big blinds or percentages.
        self.holds = holds_of(heading)
        for unit, ending in ((Holds.BLINDS, r"(?i)(?:bbs?|blinds)$"), (Holds.SHARE, "%$")):
            if self.holds != Holds.OTHER and self.mostly(re.compile(ending).search):
                self.holds = unit

    def mostly(self, test: Callable[[str], object]) -> bool:
        return 2 * sum(bool(test(text)) for text in self.texts[:100]) > len(self.texts[:100])

    def __str__(self) -> str:
        heading = f"{quote(self.heading)}: " if self.heading else ""
        return f"{self.number} ({heading}{', '.join(each[:20] for each in self.samples)})"


class ColumnError(InputError):
    def __init__(self, message: str, columns: tuple[Column, ...]) -> None:
        super().__init__(message, code="choose_a_column")
        self.columns = columns


def entries_of(
    table: list[list[str]], lines: list[str], are_prizes: bool, choice: str
) -> tuple[list[Entry], tuple[Column, ...]]:
    """An entry for each line, and the columns if there is a choice of them."""
    if not (columns := _columns(table)):
        return [], ()
    places = _place_columns(columns, are_prizes)
    for column in places:
        column.has_amounts = False
    amounts = _amount_column(columns, are_prizes, choice, lines[0])
    amounts.is_chosen = True
    others = [each for each in columns if each not in (*places, amounts)]
    names = [each for each in others if each.holds == Holds.NAME]
    names += [each for each in others if not (each.holds or each.has_amounts)]
    unit = {Holds.BLINDS: " bb", Holds.SHARE: "%"}.get(amounts.holds or Holds.OTHER, "")
    entries = []
    for at, line in enumerate(lines):
        place = "-".join(filter(None, (each.cells[at].strip("-") for each in places)))
        amount, count = amounts.cells[at], len(places_in(place) or [1])
        if are_prizes and count > 1 and _SAYS_TOTAL(amounts.heading) and not choice:
            raise InputError(
                f"Under {quote(amounts.heading)}, {quote(amount)} could be each prize of places "
                f"{place}, or their sum. Give each place's prize, under a heading like Prize."
            )
        for column in others if are_prizes else ():
            if not _is_explained(column, column.cells[at], place, count):
                raise InputError(
                    f"What is {quote(column.cells[at])} in {quote(line)}? Give each line its places "
                    "and then one prize, like 4-6 $100."
                )
        entries.append(entry_of(amount, names[0].cells[at] if names else "", place, line, unit))
    return entries, columns if sum(each.has_amounts for each in columns) > 1 else ()


def _columns(table: list[list[str]]) -> tuple[Column, ...]:
    found: list[tuple[str, ...]] = []
    for texts in islice(zip_longest(*table, fillvalue=""), _MOST_COLUMNS):
        if _HAS_BRACKETS(texts[0]) and any(map(_HAS_BRACKETS, texts[1:])):  # as in `Chips (BB)`
            halves = ([half.strip(" )") for half in text.partition("(")[::2]] for text in texts)
            found += zip(*halves, strict=True)
        elif any(texts[1:]):
            found.append(texts)
    return tuple(Column(number, *texts) for number, texts in enumerate(found, 1))


def _is_explained(column: Column, cell: str, place: str, count: int) -> bool:
    """Whether a cell beside a prize has no number that may say that it is for other places."""
    if _SAYS_HOW_MANY(column.heading) and re.fullmatch("[0-9,]+", cell):
        return cell.replace(",", "") == str(count)
    if column.holds or not re.search(r"(?i)\bx?[0-9]|^x$|\b(?:until|till|to)\b", cell):
        return True
    if place:
        return bool(column.has_amounts or column.heading or _IS_NAME_AND_COUNTRY(cell))
    return column.has_amounts and not (column.heading and cell.isdigit())


def _place_columns(columns: tuple[Column, ...], are_prizes: bool) -> list[Column]:
    """A column of ranks or places; or two, of each run's first place and its last."""
    by_heading = {each.holds: each for each in reversed(columns)}
    first = by_heading.get(Holds.FIRST_PLACE) or by_heading.get(Holds.PLACE)
    if first and Holds.LAST_PLACE in by_heading:
        return [first, by_heading[Holds.LAST_PLACE]]
    unknown = (each for each in columns[: None if are_prizes else 1] if not each.holds)
    first = first or next((each for each in unknown if _are_places(each, are_prizes)), None)
    if not first or not (first.holds or columns[1:]):
        return []
    if are_prizes and len(after := columns[first.number :]) > 1 and after[0].holds is None:
        pairs = zip(map(places_in, after[0].cells), map(places_in, first.cells[1:]), strict=False)
        if first.cells[1:] and all(end and start and end.stop == start[0] for end, start in pairs):
            return [first, after[0]]
    return [first]


def _are_places(column: Column, are_prizes: bool) -> bool:
    """With no heading to say so, they are marked as places, or count up as ranks and seats do."""
    starts = [run.start for text in column.texts if (run := places_in(text))]
    if len(starts) < len(column.texts):
        return are_prizes and starts[:1] == [1]  # for the message about the one that isn't a place
    steps = {later - start for start, later in pairwise(starts)}
    counts_up = steps == {1} or (min(steps, default=0) > 0 and starts[-1] <= 10)
    are_marked = not all(re.fullmatch("[0-9.,']*[0-9]", text) for text in column.texts)
    return are_marked or (1 in (starts[0], starts[-1]) if are_prizes else counts_up)


def _amount_column(columns: tuple[Column, ...], are_prizes: bool, choice: str, line: str) -> Column:
    """Chips before big blinds, and money before its percentage. An unknown heading wins nothing."""
    if not (figures := [each for each in columns if each.has_amounts]):
        raise InputError(f"This list has no column of amounts. It starts {quote(line)}.")
    best, lesser = (Holds.MONEY, Holds.SHARE) if are_prizes else (Holds.CHIPS, Holds.BLINDS)
    unknown = [each for each in figures if not each.holds]
    is_money = re.compile("[$€£]").search
    found = (
        [each for each in figures if each.holds == best]
        or [each for each in unknown if not each.heading or (are_prizes and each.mostly(is_money))]
        or [each for each in figures if holds_of(each.heading) == best]
        or unknown + [each for each in figures if each.holds == lesser]
        or [each for each in columns if each.holds == best]  # for the message about its first fault
        or [each for each in figures if not each.heading]
    )
    fault = f"No heading says which column has the {'prizes' if are_prizes else 'chips'}"
    if choice:
        found = [c for c in figures if choice.casefold() in (str(c.number), c.heading.casefold())][
            :1
        ]
        fault = f"{quote(choice)} isn't a column of amounts here"
    if len(found) != 1:
        raise ColumnError(f"{fault}. Choose from {listed([*map(str, figures)])}.", columns)
    return found[0]
