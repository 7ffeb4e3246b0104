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
from pokermath.amounts.sheet import MOST_COLUMNS, MOST_TITLES, Row, Sheet
from pokermath.errors import InputError
from pokermath.text import quote

_LONGEST_AMOUNT = 50
_AFTER_A_GAP = r"(?:^|(?<=[\s;|:=(\[])|(?<=\D,)|(?<=[^\d\s]-)|(?=[$€£]))(?<![^\d\s]\b(?=-))"
# The amount that ends a line. The second doesn't take spaces for thousands.
_LAST, _LAST_UNSPACED = (
    re.compile(rf"{_AFTER_A_GAP}({amount_pattern(number)})(?: in chips| each)?[\s,;|)\]]*$", re.I)
    for number in (f"{SPACED_NUMBER}|{NUMBER}", NUMBER)
)
_LEAD = re.compile(rf"((?:seat|player) )?({PLACES})(?:[:)]\s*|\s+|,(?=[0-9]+$))(?=\S)", re.I)


def spaced_sheet(lines: list[str], are_prizes: bool) -> Sheet:
    lines, titles, headings = [line.strip(" \t,;|") for line in lines], [], []
    for at, line in enumerate(lines[:MOST_TITLES]):
        if len(known := headings_in(line)) > 1:
            # Names can hold spaces, so only the headings after them are matched with cells.
            labels = (
                place
                for place, each in enumerate(known)
                if holds_of(each) in (Holds.PLACE, Holds.NAME)
            )
            lines, titles, headings = (
                lines[at + 1 :],
                lines[:at],
                known[max(labels, default=-1) + 1 :],
            )
            break
    has_own_places = bool(headings) and holds_of(headings[0]) == Holds.FIRST_PLACE
    leads = [None] * len(lines) if has_own_places else _leads(lines, are_prizes)
    rests = [line[lead.end() :] if lead else line for line, lead in zip(lines, leads, strict=True)]
    counts = Counter(filter(None, (len(_name_and_amounts(rest, _LAST)[1]) for rest in rests)))
    width = len(headings) or min(counts, key=lambda count: (-counts[count], count), default=1)

    rows: list[Row] = []
    notes = []
    for line, lead, rest in zip(lines, leads, rests, strict=True):
        name, amounts = _name_and_amounts(rest, _LAST)
        if headings and len(amounts) < width:
            name, amounts = _name_and_amounts(rest, _LAST_UNSPACED)
        in_name, amounts = amounts[:-width], amounts[-width:]
        is_title = not any(row.cells[2:] for row in rows[-1:]) and not (lead and amounts)
        if is_title and len(amounts) < width:
            amounts = []
        if 0 < len(amounts) < width or (in_name and not name):
            raise InputError(
                f"The line {quote(line)} has {len(in_name + amounts)} amounts, and most have {width}. "
                "Give each line the same columns, and put a colon after a name that ends in a number."
            )
        name = " ".join([name, *in_name]) or (lead[1] + lead[2] if lead and lead[1] else "")
        if any(len(number) > 2 for number in in_name):
            notes.append(f"{quote(name)} was read as a name.")
        rows.append(Row([lead[2] if lead else "", name, *amounts], line))
    if are_prizes and rows and not rows[0].cells[1] and re.search("[0-9]", rows[-1].cells[1]):
        raise InputError(f"Which places does {quote(lines[-1])} pay? Write a run of them like 4-9.")
    if not headings and all(re.fullmatch("[0-9]{3} [1-9][0-9]{2}", row.cells[-1]) for row in rows):
        notes += [
            f"{quote(row.cells[-1])} was read as one amount. For two, put a tab between them."
            for row in rows[:1]
        ]
    return Sheet(
        ["", "", *headings] if headings else [], rows, titles, tuple(notes), is_spaced=True
    )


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


def _name_and_amounts(text: str, last: re.Pattern[str]) -> tuple[str, list[str]]:
    amounts: list[str] = []
    while (
        len(amounts) < MOST_COLUMNS
        and not text.endswith(":")
        and (found := last.search(text, max(len(text) - _LONGEST_AMOUNT, 0)))
    ):
        text, amounts = text[: found.start()].rstrip(" \t,(["), [found[1], *amounts]
    return text.strip(" \t,;|:=([-"), amounts
