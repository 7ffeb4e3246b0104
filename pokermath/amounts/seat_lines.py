"""The stacks in a hand history. They are read from its first list of seats, whole or not at all."""

import re
from itertools import dropwhile, takewhile

from pokermath.amounts.entries import Entry
from pokermath.errors import InputError
from pokermath.text import quote

_IS_SEAT = re.compile(r"seat [0-9]+ ?[:-] ", re.IGNORECASE)
# A name may have brackets of its own, so the chips are in the last pair that starts with an amount.
_SEAT = re.compile(
    r"seat [0-9]+ ?[:-] (.{1,60}) \( ?([$€£]?[0-9](?:[0-9.,' ]*[0-9])?(?: ?[$€£km])?)"
    r"(?: in chips| usd| eur)? ?(?:\)|, )",
    re.IGNORECASE,
)
_RESULT = re.compile(
    r" (?:showed|mucked|folded|won|collected)(?: \[|$| before | on the )", re.IGNORECASE
)
_NOT_DEALT_IN = "will be allowed to play after the button"
_HISTORY = re.compile(
    r"hand history|hand ?(?:id)?:? ?#|\*\*\* ?hole|posts? (?:the )?(?:small|big|ante)"
    r"|is the (?:button|dealer)",
    re.IGNORECASE,
)
_LONGEST_XML = 8000  # up to the end of the first hand's players
_XML_PLAYER = re.compile(r'<player (?=[^>]{0,300}\bname="([^"]*)")(?=[^>]{0,300}\bchips="([^"]*)")')


def seat_entries(lines: list[str]) -> list[Entry] | None:
    """None if the text isn't a hand history, or a part of one."""
    if players := _XML_PLAYER.findall("".join(lines).partition("</players>")[0][:_LONGEST_XML]):
        return [Entry(chips, name) for name, chips in players]
    lines = [line.strip() for line in lines]
    listed = list(
        takewhile(_IS_SEAT.match, dropwhile(lambda line: not _IS_SEAT.match(line), lines))
    )
    seats = {line: _SEAT.match(line) for line in listed if _NOT_DEALT_IN not in line}
    # In `Seat 1: Ann 6,000 (60)`, the chips are before the brackets.
    read = [seat for seat in seats.values() if seat and not re.search(" [0-9.,]{4,}$", seat[1])]
    if len(read) < 2 and not any(map(_HISTORY.search, lines)):
        return None
    for line, seat in seats.items():
        if not seat or _RESULT.search(seat[1]):
            raise InputError(
                f"This is a hand history, but {quote(line)} doesn't give a seat's chips."
            )
    if not seats:
        raise InputError("This is a hand history, but it has no lines like “Seat 1: Ann (6000)”.")
    return [Entry(seat[2], seat[1]) for seat in seats.values() if seat]
