"""Which of a sheet's columns holds the amounts, the names and the places. It doesn't guess."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise, zip_longest

from pokermath.amounts.entries import LOOKS_LIKE_AMOUNT, REPEAT, Entry, places_in, without_aside
from pokermath.amounts.headings import Holds, holds_of
from pokermath.amounts.rows import entry_rows
from pokermath.amounts.sheet import MOST_COLUMNS, Row, Sheet
from pokermath.errors import InputError
from pokermath.text import listed, quote

_SAMPLES = 3
_SAYS_TOTAL = re.compile("total|sum|gesamt", re.IGNORECASE).search
_IS_MONEY = re.compile("[$€£]").search


@dataclass(frozen=True)
class Column:
    """For a player to choose among. They are numbered from 1, leaving out empty ones."""

    number: int
    heading: str
    samples: tuple[str, ...]
    has_amounts: bool
    is_chosen: bool = False

    def __str__(self) -> str:
        heading = f"{quote(self.heading)}: " if self.heading else ""
        return f"{self.number} ({heading}{', '.join(each[:20] for each in self.samples)})"


class ColumnError(InputError):
    def __init__(self, message: str, columns: tuple[Column, ...]) -> None:
        super().__init__(message, code="choose_a_column")
        self.columns = columns


@dataclass(frozen=True, eq=False)
class _Cells:
    at: int  # in a row
    heading: str
    texts: list[str]  # those that aren't empty

    @property
    def holds(self) -> Holds | None:
        """Its heading decides, unless its amounts say that they are big blinds or percentages."""
        holds = holds_of(self.heading)
        if holds != Holds.OTHER:
            for unit, ending in ((Holds.BLINDS, r"(?i)(?:bbs?|blinds)$"), (Holds.SHARE, "%$")):
                if self.mostly(re.compile(ending).search):
                    return unit
        return holds

    def mostly(self, test: Callable[[str], object]) -> bool:
        sample = self.texts[:100]
        return 2 * sum(bool(test(text)) for text in sample) > len(sample)


def entries_of(
    sheet: Sheet, are_prizes: bool, choice: str
) -> tuple[list[Entry], list[str], tuple[Column, ...]]:
    """The entries, notes, and the columns if there is a choice of them."""
    rows, notes = entry_rows(sheet, are_prizes)
    if not any(any(row.cells[:MOST_COLUMNS]) for row in rows):
        return [], notes, ()
    by_column = zip_longest(sheet.headings, *(row.cells for row in rows), fillvalue="")
    columns = [
        _Cells(at, heading, [without_aside(cell) for cell in cells if cell])
        for at, (heading, *cells) in zip(range(MOST_COLUMNS), by_column, strict=False)
        if any(cells)
    ]
    places = _place_columns(columns, are_prizes, sheet.is_spaced)
    figures = [each for each in columns if each.mostly(LOOKS_LIKE_AMOUNT) and each not in places]
    amounts = _amount_column(columns, figures, are_prizes, choice)
    texts = [
        each for each in columns if each not in (*figures, *places, amounts) and not each.holds
    ]
    names = next((each for each in columns if each.holds == Holds.NAME), next(iter(texts), None))

    def cell(row: Row, column: _Cells | None) -> str:
        return row.cells[column.at] if column and column.at < len(row.cells) else ""

    while are_prizes and places and rows[1:] and not cell(rows[-1], amounts).strip("-"):
        notes.append(f"{quote(rows.pop().line)} has no prize, so it was left out.")
    unit = {Holds.BLINDS: " bb", Holds.SHARE: "%"}.get(amounts.holds or Holds.OTHER, "")
    is_a_total = are_prizes and _SAYS_TOTAL(amounts.heading) and not choice
    entries = []
    for row in rows:
        if row.has_gap:
            raise InputError(
                f"The line {quote(row.line)} has fewer cells than there are headings. "
                "Line it up under them, or put a dash in each empty cell."
            )
        if not (amount := without_aside(cell(row, amounts))):
            raise InputError(f"The line {quote(row.line)} has no amount.")
        repeat = REPEAT.search(amount.lower())
        amount, count = (amount[: repeat.start()], int(repeat[1])) if repeat else (amount, 1)
        place = "-".join(filter(None, (cell(row, each).strip("-") for each in places)))
        if is_a_total and len(places_in(place) or ()) > 1:
            raise InputError(
                f"Under {quote(amounts.heading)}, {quote(amount)} could be each prize of places "
                f"{place}, or their sum. Give each place's prize, under a heading like Prize."
            )
        entries.append(Entry(amount + unit * amount[-1:].isdigit(), cell(row, names), count, place))
    return entries, notes, _shown(columns, figures, amounts) if len(figures) > 1 else ()


def _place_columns(columns: list[_Cells], are_prizes: bool, is_spaced: bool) -> list[_Cells]:
    """A column of ranks or places; or two, of each run's first place and its last."""
    by_heading = {each.holds: each for each in reversed(columns)}
    first = by_heading.get(Holds.FIRST_PLACE) or by_heading.get(Holds.PLACE)
    if first and Holds.LAST_PLACE in by_heading:
        return [first, by_heading[Holds.LAST_PLACE]]
    if are_prizes and not first and (runs := [each for each in columns if _has_runs(each)]):
        return runs[:1]
    first = first or columns[0]
    is_known = first.holds in (Holds.FIRST_PLACE, Holds.PLACE) or (is_spaced and first.at == 0)
    if not is_known and (is_spaced or len(columns) < 2 or not _are_places(first, are_prizes)):
        return []
    after = columns[columns.index(first) + 1 :]
    if are_prizes and len(after) > 1 and all(map(str.isdecimal, first.texts + after[0].texts)):
        ends = map(int, after[0].texts)
        if all(end + 1 == int(start) for end, start in zip(ends, first.texts[1:], strict=False)):
            return [first, after[0]]
    return [first]


def _has_runs(column: _Cells) -> bool:
    """Such as `3-6`, which only places have, whatever their heading."""
    runs = [places_in(text) for text in column.texts]
    return all(runs) and any(run and len(run) > 1 for run in runs)


def _are_places(column: _Cells, are_prizes: bool) -> bool:
    """With no heading to say so, they are marked as places, or count up as ranks and seats do."""
    runs = [run for text in column.texts if (run := places_in(text))]
    if column.holds or len(runs) < len(column.texts) - are_prizes or not runs:
        return False
    starts = [run.start for run in runs]
    counts_up = len(runs) > 1 and all(0 < later - start < 10 for start, later in pairwise(starts))
    return counts_up or not all(map(str.isdigit, column.texts)) or (are_prizes and 1 in starts)


def _amount_column(
    columns: list[_Cells], figures: list[_Cells], are_prizes: bool, choice: str
) -> _Cells:
    if choice:
        for number, column in enumerate(columns, 1):
            if choice.casefold() in (str(number), column.heading.casefold()) and column in figures:
                return column
        fault = f"{quote(choice)} isn't a column of amounts here"
    else:
        found = _likeliest(columns, figures, are_prizes)
        if len(found) == 1 or (not found and len(figures) == 1 and not figures[0].heading):
            return (found or figures)[0]
        fault = f"No heading says which column has the {'prizes' if are_prizes else 'chips'}"
    shown = _shown(columns, figures, None)
    if not figures:
        raise InputError(
            "No column of this table has one amount in each cell. "
            f"It starts {quote(columns[0].texts[0])}."
        )
    raise ColumnError(
        f"{fault}. Choose from {listed([str(each) for each in shown if each.has_amounts])}.", shown
    )


def _likeliest(columns: list[_Cells], figures: list[_Cells], are_prizes: bool) -> list[_Cells]:
    """Chips before big blinds, and money before its percentage. An unknown heading wins nothing."""
    best, lesser = (Holds.MONEY, Holds.SHARE) if are_prizes else (Holds.CHIPS, Holds.BLINDS)
    unknown = [each for each in figures if not each.holds]
    by_merit = (
        [each for each in figures if each.holds == best],
        [each for each in unknown if not each.heading or (are_prizes and each.mostly(_IS_MONEY))],
        [each for each in figures if holds_of(each.heading) == best],
        unknown + [each for each in figures if each.holds == lesser],
        [each for each in columns if each.holds == best],  # for the message about its first fault
    )
    return next(filter(None, by_merit), [])


def _shown(
    columns: list[_Cells], figures: list[_Cells], chosen: _Cells | None
) -> tuple[Column, ...]:
    return tuple(
        Column(number, each.heading, tuple(each.texts[:_SAMPLES]), each in figures, each is chosen)
        for number, each in enumerate(columns, 1)
    )
