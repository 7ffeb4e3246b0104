"""Cutting pasted lines into headings and rows of cells. `columns.py` then says which cell is what."""

import csv
import re

from pokermath.amounts.entries import LOOKS_LIKE_AMOUNT, PLACES, places_in
from pokermath.amounts.headings import Holds, headings_in, holds_of
from pokermath.amounts.spaced import spaced_rows
from pokermath.amounts.titles import IS_ABOUT_THE_GAME, IS_TOTAL, is_title
from pokermath.errors import InputError
from pokermath.text import quote

_MOST_TITLES = 30
_SPACES, _LINED_UP = " ", "  "
_HAS_FIGURES = re.compile(r"^\W*[0-9]|\b[0-9]{2}").search
_LINED_UP_CELL = re.compile(r"\S+(?: \S+)*")
_STARTS_WITH_PLACE = re.compile(rf"(?i)\W*?({PLACES})[:)]?[\s;|,\"].*[0-9]").match


def cut_table(
    lines: list[str], are_prizes: bool, notes: list[str]
) -> tuple[list[list[str]], list[str]]:
    """The table, whose first row is its headings, and the line that each later row came from.

    The delimiter is chosen once. A line that doesn't fit it is refused, and never cut another way.
    """
    top = max(
        range(min(len(lines) - 1, _MOST_TITLES)), key=lambda at: _known(lines[at:]), default=0
    )
    headings, delimiter = _as_headings(lines[top:])
    if not _known(lines[top:]):
        headings, delimiter, top = [], _delimiter_of(lines), _first_entry(lines)
    if top:
        others = f"and {top - 1} more were" if top > 1 else "was"
        notes.append(f"{quote(lines[0])} {others} left out as a heading.")
    kept = []
    for at, line in enumerate(lines):
        # Under headings, a player called Ante has a whole row.
        cells = _cells(line, delimiter) if headings and delimiter != _SPACES else []
        is_whole_row = sum(map(bool, cells)) > 1 and at > top
        if IS_TOTAL(line) or (not is_whole_row and IS_ABOUT_THE_GAME(line.strip(' \t,;|"'))):
            notes += [f"{quote(line)} isn't a player or a prize, so it was left out."] * (at >= top)
        elif at >= top:
            if not (headings and line == lines[top]):  # a lobby repeats its headings
                kept.append(line)
        elif "," not in delimiter and len(cells) == len(headings) > 0 and _HAS_FIGURES(cells[-1]):
            raise InputError(f"{quote(line)} is above the headings. Move it down, or take it out.")
    if delimiter == _SPACES:
        return spaced_rows(kept, headings, are_prizes, notes), kept
    rows = [_cells(line, delimiter) for line in kept]
    if delimiter != _LINED_UP and all(len(row) < len(headings) for row in rows):
        headings = []  # a column of flags or pictures wasn't copied, and nothing says which
    for line, row in zip(kept, rows, strict=True):
        if headings and any(row[len(headings) :]):
            raise InputError(f"The line {quote(line)} has more cells than there are headings.")
        is_trimmed = line is lines[-1] and delimiter == "\t"
        if len(row) < len(headings) and not is_trimmed:
            row[:] = _lined_up(lines[top], line, kept[:_MOST_TITLES])
    return [headings, *rows], kept


def _cells(line: str, delimiter: str) -> list[str]:
    if delimiter in (_LINED_UP, ", "):
        return [cell.strip('"') for cell in re.split(f"{delimiter} *", line.strip())]
    inside = line.strip(" |" if delimiter == "|" else " ")
    cells = next(csv.reader([inside], delimiter=delimiter, skipinitialspace=True), [])
    return [cell.strip() for cell in cells]


def _as_headings(lines: list[str]) -> tuple[list[str], str]:
    """The first line's cells, cut by a delimiter that most of the lines below it have too."""
    line, *below = lines[:_MOST_TITLES]
    for delimiter in ("\t", ";", "|", ", " if ", " in line else ",", _LINED_UP):
        if delimiter in line.strip(" ") and 2 * sum(delimiter in row for row in below) >= len(
            below
        ):
            return _cells(line, delimiter), delimiter
    return headings_in(line), _SPACES


def _known(lines: list[str]) -> int:
    """How many known headings the first line has."""
    cells, _ = _as_headings(lines)
    are_headings = len(cells) > 1 and not any(map(_HAS_FIGURES, cells))
    return are_headings * sum(holds_of(cell) not in (None, Holds.OTHER) for cell in cells)


def _delimiter_of(lines: list[str]) -> str:
    def lines_with(pattern: str) -> int:
        return sum(bool(re.search(pattern, line.strip(" \t,;|"))) for line in lines)

    # A comma between digits, or before a space, is more likely part of an amount or a sentence.
    is_csv = lines_with(r"\D,[^\s-]|[0-9],[^\d\s-]") > 1 or lines_with("^[0-9]+,[0-9]{4}")
    other = "," if is_csv and not lines_with(r'^[^"]*[0-9],0[0-9]{2}\b') else _SPACES
    return next((each for each in "\t;|" if lines_with(re.escape(each)) > 1), other)


def _first_entry(lines: list[str]) -> int:
    """Where a list with no headings starts. Whatever is above one that counts 1, 2 is a title."""
    tops = enumerate(map(_STARTS_WITH_PLACE, lines[:_MOST_TITLES]))
    runs = [(at, run) for at, top in tops if top and (run := places_in(top[1]))]
    counts_up = len(runs) > 1 and runs[0][1] == range(1, runs[1][1].start)
    if counts_up and not any(map(LOOKS_LIKE_AMOUNT, lines[: runs[0][0] + 1])):
        return runs[0][0]
    return next((at for at, line in enumerate(lines) if not is_title(line, lines[-1])), 0)


def _lined_up(heading_line: str, short_line: str, lines: list[str]) -> list[str]:
    """Which cell a line lacks shows only if every cell of the table stands under its own heading."""
    for line in (*lines, short_line):
        cells = list(_LINED_UP_CELL.finditer(line))
        under = [
            " ".join(
                cell[0] for cell in cells if top.start() < cell.end() and cell.start() < top.end()
            )
            for top in _LINED_UP_CELL.finditer(heading_line)
        ]
        if _LINED_UP not in heading_line or [*filter(None, under)] != [cell[0] for cell in cells]:
            raise InputError(
                f"The line {quote(short_line)} has fewer cells than there are headings. "
                "Line it up under them, or put a dash in each empty cell."
            )
    return under
