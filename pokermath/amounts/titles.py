"""Lines that aren't players or prizes. One with a number is left out only if that is explained."""

import re

from pokermath.errors import InputError
from pokermath.text import quote

_FIGURES = r"(?:[\W0-9]|k|m|bb|usd|eur|of|at|in play|chips|stack|prizes?|pool|ante|blinds|id)*+"
IS_TOTAL = re.compile(
    rf"(?i)\W*(?:(?:grand )?totals?|sum|summe|average|avg|prize ?pool)\b{_FIGURES}"
).fullmatch
IS_ABOUT_THE_GAME = re.compile(
    r"(?i)(?:(?:level|table|day|round|page):? #?[0-9]{1,2}[a-d]?(?![.,]?[0-9])|blinds|ante|buy-?in"
    r"|entries|entrants|tournament|(?:last )?updated|min cash|pot|(?:places )?paid"
    rf"|next (?:payout|prize|pay ?jump|level|break))\b{_FIGURES}"
    r"|players(?: left| remaining)?:?\s[0-9,]+(?:(?: of | ?/ ?)[0-9,]+)?"
    r"|[0-9,]+ (?:players|entries|entrants)(?: left| remaining)?|you (?:finished|received) .*"
).fullmatch
_NAMES_AN_EVENT = re.compile(
    r"(?i)\b(?:(?:mon|tues|wednes|thurs|fri|satur|sun)day|daily|weekly|night(?:ly)?|week|season|event"
    r"|open|series|special|millions?|tournament|tourney|championship|classic|cup|league|game|turbo"
    r"|deep ?stack|freeroll|satellite|freezeout|bounty|knockout|pko|gtd|guaranteed|wsop|wpt|ept"
    r"|[sw]coop|flight|final|standings|results|counts|stacks|payouts|(?:after|of) (?:day|level))\b"
).search
_NUMBERED_PART = r"(?i)(?:#|\b(?:day|level|flight|event|table|round) )[0-9]+[a-d]?\b(?![.,][0-9])"
_MONEY = r"[$€£][0-9][0-9.,]*[kK]?|[0-9][0-9.,]* ?[$€£]"
# A colon, a rank, a seat, and no sum of money. A title lacks one that all the other lines have.
_MARKS_OF_A_ROW = (r"[:=]| - ", r"^\W*[0-9]+\W+[^\W\d]", "^Seat ", "^[^$€£]*$")
# `Masters 2024`, `Hot 109` or `Mystery Madness 500`, but not `Ann 500`.
_ENDS_LIKE_A_TITLE = re.compile(r"\D (?:20[1-3]\d|\d{1,3}(?<![05]0))$|\S \D+ \d{1,3}$").search
_HAS_THOUSANDS = r"(?!20[1-3]\d$)\b\d+[., ]?\d{3}|\d[kKmM]"


def is_title(line: str, last_line: str) -> bool:
    """Whether it has no number but those of an event's name, such as `Day 2` or a buy-in."""
    if _NAMES_AN_EVENT(line):
        line = re.sub(_NUMBERED_PART + f"|{_MONEY}" * (not re.search(_MONEY, last_line)), "", line)
    return bool(IS_ABOUT_THE_GAME(line)) or not re.search(r"[0-9]|: \?$", line)


def check_first_and_last(lines: list[str], text: str) -> None:
    """Raise InputError if a line at either end of a list with no headings may be a title."""
    is_blank = [not line.strip() for line in text.strip().splitlines()]
    for line, others in ((lines[0], lines[1:]), (lines[-1], lines[:-1])):
        if ": " in line or not (others and re.match(r"[^\W\d]{2}", line)):
            continue
        is_first = line is lines[0]
        marks = [*_MARKS_OF_A_ROW, *[_HAS_THOUSANDS] * bool(is_first and _ENDS_LIKE_A_TITLE(line))]
        is_unlike = any(
            not re.search(mark, line) and all(re.search(mark, other) for other in others)
            for mark in marks
        )
        is_set_apart = is_first and sum(is_blank) == 1 and is_blank[1]
        if _NAMES_AN_EVENT(line) or (len(others) > 1 and (is_unlike or is_set_apart)):
            raise InputError(
                f"{quote(line)} may be a title or a footer. If so, take it out. "
                "If it belongs in the list, put a colon after its name."
            )
