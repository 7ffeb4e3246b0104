"""Lines with only spaces between their cells: a place, a name, and then as many amounts as most have."""

import re
from collections import Counter
from itertools import pairwise

from pokermath.amounts.entries import (
    LOOKS_LIKE_AMOUNT,
    NUMBER,
    PLACES,
    SPACED_NUMBER,
    amount_pattern,
    places_in,
)
from pokermath.amounts.headings import Holds, headings_in, holds_of
from pokermath.amounts.sheet import MOST_TITLES, Row, Sheet
from pokermath.errors import InputError
from pokermath.text import quote

_AFTER_A_GAP = r"(?:^|(?<=[\s;|:=(\[])|(?<=\D,)|(?<=[^\d\s]-)|(?=[$€£]))(?<![^\d\s]\b(?=-))"
_GAP = r"(?: in chips| each)?(?:[\s;|()\[\]]|,(?![0-9])|$)[\s,;|()\[\]]*+"
# An amount among words. The second doesn't take spaces for thousands.
_AMOUNT, _UNSPACED_AMOUNT = (
    re.compile(rf"{_AFTER_A_GAP}({amount_pattern(number)}){_GAP}", re.IGNORECASE)
    for number in (f"{SPACED_NUMBER}|{NUMBER}", NUMBER)
)
_COULD_BE_TWO = re.compile("[0-9]{1,3} [1-9][0-9]{2}").fullmatch
_LEAD = re.compile(rf"((?:seat|player) )?({PLACES})(?:[:)]\s*|\s+|,(?=[0-9]+$))(?=\S)", re.I)


def spaced_sheet(lines: list[str], are_prizes: bool) -> Sheet:
    titles, headings, lines = _split_at_headings([line.strip(" \t,;|") for line in lines])
    has_from_and_to = bool(headings) and holds_of(headings[0]) == Holds.FIRST_PLACE
    leads = [None] * len(lines) if has_from_and_to else _leads(lines, are_prizes)
    rests = [line[lead.end() :] if lead else line for line, lead in zip(lines, leads, strict=True)]
    cut = [_name_and_amounts(rest, _AMOUNT) for rest in rests]
    if width := len(headings):  # and then `500 112` is two amounts, if the headings need two
        cut = [
            _cut_at_every_space(rest, width) if len(amounts) < width else (name, amounts)
            for rest, (name, amounts) in zip(rests, cut, strict=True)
        ]
    else:
        counts = Counter(len(amounts) for _, amounts in cut if amounts)
        width = min(counts, key=lambda count: (-counts[count], count), default=1)

    rows: list[Row] = []
    notes = []
    for line, lead, (name, amounts) in zip(lines, leads, cut, strict=True):
        in_name, amounts = amounts[:-width], amounts[-width:]
        if len(amounts) < width and not lead and not (rows and rows[-1].cells[2:]):
            amounts = []  # a title
        if 0 < len(amounts) < width or (in_name and not name):
            raise InputError(
                f"The line {quote(line)} doesn't have as many amounts as the others. Give each line "
                "the same columns, and put a colon after a name that ends in a number."
            )
        name = " ".join([name, *in_name]) or (lead[1] + lead[2] if lead and lead[1] else "")
        if any(len(number) > 2 for number in in_name):
            notes.append(f"{quote(name)} was read as a name.")
        rows.append(Row([lead[2] if lead else "", name, *amounts], line))

    if are_prizes and rows and not rows[0].cells[1] and re.search("[0-9]", rows[-1].cells[1]):
        raise InputError(f"Which places does {quote(lines[-1])} pay? Write a run of them like 4-9.")
    if rows and not headings and all(_COULD_BE_TWO(row.cells[-1]) for row in rows):
        notes.append(
            f"{quote(rows[0].cells[-1])} was read as one amount. For two, part them by a tab."
        )
    return Sheet(
        ["", "", *headings] if headings else [], rows, titles, tuple(notes), is_spaced=True
    )


def _split_at_headings(lines: list[str]) -> tuple[list[str], list[str], list[str]]:
    """The titles, the headings and the rest. Names can hold spaces, so only later headings count."""
    for at, line in enumerate(lines[:MOST_TITLES]):
        if len(headings := headings_in(line)) > 1:
            while any(holds_of(each) in (Holds.PLACE, Holds.NAME) for each in headings):
                del headings[0]
            return lines[:at], headings, lines[at + 1 :]
    return [], [], lines


def _leads(lines: list[str], are_prizes: bool) -> list[re.Match[str] | None]:
    """The place, rank or seat that starts each line. One of a few is part of a name instead."""
    leads = [_LEAD.match(line) for line in lines]
    # In `2 500` the 2 is a place, and not thousands, only if the lines count up.
    doubtful = [lead for lead in leads if lead and LOOKS_LIKE_AMOUNT(lead.string)]
    bare = [lead for lead in leads if lead and re.fullmatch(r"[0-9]+[\s,]+[0-9.,\s]+", lead.string)]
    runs = [places_in(lead[2]) or range(0) for lead in leads if lead]
    counts_up = len(runs) > 1 and all(one.stop == other.start for one, other in pairwise(runs))
    if not counts_up or any(lead.string[lead.end()] == "0" for lead in doubtful):
        amounts = {*doubtful, *bare}
        leads = [None if lead in amounts else lead for lead in leads]
    elif len(doubtful) == len(lines) and not are_prizes:
        raise InputError(
            f"{quote(lines[0])} could be one amount, or a rank and an amount, and so could every "
            "line. Write thousands with no gap, or put a colon after each line's number."
        )
    are_most = 2 * sum(map(bool, leads)) > sum(bool(re.search("[0-9]", line)) for line in lines)
    return [lead if lead and (are_prizes or are_most or lead[1]) else None for lead in leads]


def _cut_at_every_space(text: str, width: int) -> tuple[str, list[str]]:
    name, amounts = _name_and_amounts(text, _UNSPACED_AMOUNT)
    if len(amounts) > width:
        raise InputError(
            f"In {quote(text)}, some spaces are for thousands and some part the columns. "
            "Write thousands with no gap, or part the columns by tabs."
        )
    return name, amounts


def _name_and_amounts(text: str, amount: re.Pattern[str]) -> tuple[str, list[str]]:
    """The amounts are those that run on to the end of the line, with no word or colon among them."""
    end, amounts = len(text), []
    for found in reversed(list(amount.finditer(text, text.rfind(": ") + 1))):
        if found.end() == end:
            end = found.start()
            amounts.append(found[1])
    return text[:end].strip(" \t,;|:=([-"), amounts[::-1]
