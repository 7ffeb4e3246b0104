"""Cutting pasted lines into headings and rows of cells. `columns.py` then says which cell is what."""

import csv
import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from pokermath.amounts.headings import Holds, holds_of
from pokermath.errors import InputError
from pokermath.text import quote

MOST_TITLES, MOST_COLUMNS = 30, 40
_HAS_FIGURES = re.compile(r"^\W*[0-9]|\b[0-9]{2}").search
_ALIGNED_CELL = re.compile(r"\S+(?: \S+)*")
_WITH_ASIDE = re.compile(r"([^()]*[^() ]) ?\(([^()]+)\)").fullmatch
Split = Callable[[str], list[str]]


@dataclass(frozen=True)
class Row:
    cells: list[str]
    line: str
    has_gap: bool = False  # a cell is missing, and nothing says which


@dataclass(frozen=True)
class Sheet:
    headings: list[str]  # empty if there are none
    rows: list[Row]
    titles: list[str]  # the lines above them
    notes: tuple[str, ...] = ()
    is_spaced: bool = False  # so that its first cells are a place and a name, or empty


def delimited_sheet(lines: list[str]) -> Sheet | None:
    """None if only spaces part the cells."""
    by_csv = {delimiter: partial(_csv_cells, delimiter) for delimiter in "\t;|,"}
    # Gaps and `, ` turn up in any text, so they part cells only under headings.
    by_gaps = [partial(_cells_between, gap) for gap in (" {2,}", ", ")]
    for split in (*by_csv.values(), *by_gaps):
        if sheet := _under_headings(lines, split, keeps_blanks=split not in by_gaps):
            return sheet
    for delimiter, split in by_csv.items():
        if _is_delimited_by(delimiter, lines):
            return Sheet([], [Row(split(line), line) for line in lines], [])
    return None


def _csv_cells(delimiter: str, line: str) -> list[str]:
    inside = line.strip(" |" if delimiter == "|" else " ")
    cells = next(csv.reader([inside], delimiter=delimiter, skipinitialspace=True), [])
    return [cell.strip() for cell in cells]


def _cells_between(gap: str, line: str) -> list[str]:
    return [cell.strip('"') for cell in re.split(gap, line.strip())]


def _under_headings(lines: list[str], split: Split, keeps_blanks: bool) -> Sheet | None:
    """From the line with the most known headings, if most rows below it are as wide as it is."""

    def known_headings(at: int) -> int:
        cells = split(lines[at])
        # Bare commas would cut up the thousands in the rows below it.
        is_sentence = ", " in lines[at] and len(split("a,b")) > 1
        if len(cells) < 2 or is_sentence or any(_HAS_FIGURES(cell) for cell in cells):
            return 0
        return sum(holds_of(cell) not in (None, Holds.OTHER) for cell in cells)

    top = max(range(min(len(lines) - 1, MOST_TITLES)), key=known_headings, default=None)
    if top is None or not known_headings(top):
        return None
    headings = split(lines[top])
    rows = [Row(split(line), line) for line in lines[top + 1 :]]
    rows = [row for row in rows if row.cells != headings]  # a lobby repeats them for each table
    if not keeps_blanks:
        rows = _with_blanks(rows, lines[top], len(headings))
    widths = Counter(len(row.cells) for row in rows if len(row.cells) > 1)
    if not widths or widths[len(headings)] < max(widths.values()):
        return None
    for row in rows:
        if any(row.cells[len(headings) :]):
            raise InputError(f"The line {quote(row.line)} has more cells than there are headings.")
    return _with_asides_apart(Sheet(headings, rows, lines[:top]))


def _with_asides_apart(sheet: Sheet) -> Sheet:
    """`120,000 (60)` under `Chips (BB)` is two columns."""
    for at, heading in reversed(list(enumerate(sheet.headings))):
        both = _WITH_ASIDE(heading)
        if both and any(_WITH_ASIDE(cell) for row in sheet.rows for cell in row.cells[at : at + 1]):
            sheet.headings[at : at + 1] = both.groups()
            for row in sheet.rows:
                if len(row.cells) > max(at, 1):
                    parts = _WITH_ASIDE(row.cells[at])
                    row.cells[at : at + 1] = parts.groups() if parts else (row.cells[at], "")
    return sheet


def _with_blanks(rows: list[Row], heading_line: str, width: int) -> list[Row]:
    """Which cell a short row lacks shows only in a table whose whole rows are lined up."""
    whole = [row for row in rows if len(row.cells) == width][:MOST_TITLES]
    is_lined_up = all(_cells_under(heading_line, row.line) == row.cells for row in whole)

    def filled(row: Row) -> Row:
        cells = _cells_under(heading_line, row.line) if is_lined_up else []
        return Row(cells, row.line) if len(cells) == width else replace(row, has_gap=True)

    return [filled(row) if 1 < len(row.cells) < width else row for row in rows]


def _cells_under(heading_line: str, line: str) -> list[str]:
    """One for each heading; or none, unless each cell stands under a heading of its own."""
    spans = [heading.span() for heading in _ALIGNED_CELL.finditer(heading_line)]
    cells = [""] * len(spans)
    for cell in _ALIGNED_CELL.finditer(line):
        above = [
            at for at, (start, end) in enumerate(spans) if start < cell.end() and cell.start() < end
        ]
        if len(above) != 1 or cells[above[0]]:
            return []
        cells[above[0]] = cell[0]
    return cells


def _is_delimited_by(delimiter: str, lines: list[str]) -> bool:
    def lines_with(pattern: str) -> int:
        return sum(bool(re.search(pattern, line.strip(f" {delimiter}"))) for line in lines)

    if delimiter != ",":
        return lines_with(re.escape(delimiter)) > 1
    # A comma between digits, or before a space, is more likely part of an amount or a sentence.
    if lines_with(r'^[^"]*[0-9],0[0-9]{2}\b'):
        return False
    return lines_with(r"\D,\S|[0-9],[^\d\s-]") > 1 or lines_with("^[0-9]+,[0-9]{4}") > 0
