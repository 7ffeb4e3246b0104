"""What the readers of one line and of several both give: entries, not yet read as numbers."""

import re
from dataclasses import dataclass

from pokermath.amounts.single import read_amount
from pokermath.errors import InputError

REPEAT = re.compile(r" ?[x×*] ?([0-9]{1,9})$")
_PLACE = r"#?([0-9]{1,5})(?:st|nd|rd|th|er|e|º|°|\.)?"
# A place or a run of them, first in a label or after one word: 3rd, #3, Seat 3:, 10.-12. Platz.
_PLACES = re.compile(
    rf"\W*?(?:[^\W\d]+\.? )?{_PLACE}(?: ?(?:-|to|&|and) ?{_PLACE})?(?![0-9%]|\.[0-9]|(?<=[0-9])[a-z])"
)


@dataclass(frozen=True)
class Entry:
    amount: str  # as typed
    label: str = ""  # a name or a place
    count: int = 1


def is_amount(text: str) -> bool:
    """In either country's marks."""
    for mark in ".,":
        try:
            read_amount(text, signed=True, decimal_mark=mark)
        except InputError:
            continue
        return True
    return False


def places_in(plain_label: str) -> range | None:
    match = _PLACES.match(plain_label[:60])
    return range(int(match[1]), int(match[2] or match[1]) + 1) if match else None
