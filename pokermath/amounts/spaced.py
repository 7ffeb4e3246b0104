"""Lines with only spaces between their cells: a place, a name, and then as many amounts as most have."""

import re
from itertools import pairwise
from statistics import multimode

from pokermath.amounts.entries import ANY_NUMBER, NUMBER, PLACES, REMARK, amount_pattern, places_in
from pokermath.amounts.headings import Holds, holds_of
from pokermath.amounts.units import UNIT
from pokermath.errors import InputError
from pokermath.text import quote

NO_HEADINGS = ["#", ""]  # above the places and the names
_AFTER_A_GAP = r"(?:^|(?<=[\s;|:=(\[])|(?<=\D,)|(?<=[^\d\s]-)|(?=[$€£]))(?<![^\d\s]\b(?=-))"
_GAP = r"(?: in chips| each)?(?:[\s;|()\[\]]|,(?![0-9])|$)[\s,;|()\[\]]*+"
_REMARKS = re.compile(rf"(?i)(?<=[0-9km€$£%b)]){REMARK}{{1,3}}\s*$")
_LEAD = re.compile(
    rf"(?i)((?:seat|player) )?((?(1)#?[0-9]+|{PLACES}))"
    rf"(?:[:)]\s*|\s+(?!(?:{UNIT}|k|m)\.?(?:$| ?\())"  # a number before its unit is an amount
    r"|(?:(?<=^\d)|(?<=^\d\d)|(?<=^\d{3})),(?=[0-9]+$))(?=\S)(?!0[0-9])"
)
_DASHED = re.compile(rf"(?i)({PLACES}) - ({amount_pattern(ANY_NUMBER)})").fullmatch


def spaced_rows(
    lines: list[str], headings: list[str], are_prizes: bool, notes: list[str]
) -> list[list[str]]:
    """The headings and then the rows. Each starts with a place and a name, which may be empty."""
    lines = [_REMARKS.sub("", line).strip(" \t,;|•*").removeprefix("- ") for line in lines]
    if lines[1:] and all(dashed := list(map(_DASHED, lines))):  # so `2 - 9 500` isn't places 2 to 9
        lines = [f"{each[1]}: {each[2]}" for each in dashed if each]
    while any(holds_of(each) in (Holds.PLACE, Holds.NAME) for each in headings):
        headings = headings[1:]
    has_from_and_to = bool(headings) and holds_of(headings[0]) == Holds.FIRST_PLACE
    leads = [None] * len(lines) if has_from_and_to else _leads(lines, are_prizes)
    # Under several headings, a space always parts two cells.
    amount = re.compile(
        f"(?i){_AFTER_A_GAP}({amount_pattern(NUMBER if headings[1:] else ANY_NUMBER)}){_GAP}"
    )
    rests = (line[lead.end() :] if lead else line for line, lead in zip(lines, leads, strict=True))
    cut = [_name_and_amounts(rest, amount) for rest in rests]
    width = len(headings) or min(multimode(len(each) for _, each in cut if each), default=1)
    table = [[*NO_HEADINGS, *headings]]
    for line, lead, (name, amounts) in zip(lines, leads, cut, strict=True):
        extra = amounts[:-width]
        may_be_thousands = headings[1:] and re.search(r"(?:^| )\d{1,3} \d{3}\b", " ".join(amounts))
        if 0 < len(amounts) < width or (extra and (may_be_thousands or not name)):
            raise InputError(
                f"The line {quote(line)} doesn't have as many amounts as the others. Give each line "
                "the same columns, with no gap in thousands and a colon after a name's number."
            )
        name, amounts = " ".join([name, *extra]), amounts[-width:]
        if not are_prizes:
            _check_name(name, amounts, line)
        seat = lead[1] + lead[2] if lead and lead[1] else ""
        table.append([lead[2] if lead else "", name or seat, *amounts])
    if lines and not headings and all(re.fullmatch(r"\d{1,3} [1-9]\d\d", r[-1]) for r in table[1:]):
        notes.append(f"{quote(table[1][-1])} was read as one amount. For two, part them by a tab.")
    return table


def _leads(lines: list[str], are_prizes: bool) -> list[re.Match[str] | None]:
    """The place, rank or seat that starts each line. A bare number is one only if they count up."""
    leads = [_LEAD.match(line) for line in lines]
    runs = [places_in(lead[2]) or range(0) for lead in leads if lead]
    bare = {lead for lead in leads if lead and re.fullmatch(r"[0-9.,']*[0-9][\s,]+", lead[0])}
    counts_up = len(runs) > 1 and all(one.stop == other.start for one, other in pairwise(runs))
    if counts_up and not are_prizes and all(re.fullmatch(r"\d+[ ,]\d{3}", line) for line in lines):
        raise InputError(
            f"{quote(lines[0])} could be one amount, or a rank and an amount, and so could every "
            "line. Write thousands with no gap, or put a colon after each line's number."
        )
    if not counts_up and not (are_prizes and len(bare) < len(runs)):
        rise = all(one.start <= other.start for one, other in pairwise(runs))
        amounts = {lead for lead in bare if not (rise and lead.string[lead.end()].isalpha())}
        leads = [None if lead in amounts else lead for lead in leads]
    are_most = 2 * sum(map(bool, leads)) > len(lines)
    return [lead if lead and (are_prizes or are_most or lead[1]) else None for lead in leads]


def _name_and_amounts(text: str, amount: re.Pattern[str]) -> tuple[str, list[str]]:
    """The amounts are those that run on to the end of the line, with no word or colon among them."""
    end, amounts = len(text), list[str]()
    for found in reversed(list(amount.finditer(text, text.rfind(": ") + 1))):
        if found.end() == end:
            end, amounts = found.start(), [found[1], *amounts]
    return text[:end].rstrip("([").strip(" \t,;|:=-"), amounts


def _check_name(name: str, amounts: list[str], line: str) -> None:
    """A name's own number stands before a colon, or is too short to be a stack like its line's."""
    is_deep = amounts and re.search("[0-9][.,' ]?[0-9]{2}", amounts[0])
    for number in re.finditer(r"(?<![\w.,'+#-])[0-9](?:[0-9.,]*[0-9])?[km]?(?!\w)", name):
        is_labelled = number.end() == len(name) and f"{name}:" in line
        if not (is_labelled or (is_deep and re.fullmatch("[0-9]{1,2}", number[0]))):
            raise InputError(
                f"What is {quote(number[0])} in {quote(line)}? Give each player one line that ends "
                "in their chips, and put a colon after a name that ends in a number."
            )
