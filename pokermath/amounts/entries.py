"""What the readers of one line, of a table and of seat lines all give: entries, not yet numbers."""

import re
from dataclasses import dataclass

from pokermath.amounts.single import read_amount
from pokermath.amounts.units import MULTIPLIERS, UNIT, UNIT_BEFORE
from pokermath.errors import InputError

REPEAT = re.compile(r" ?[x×*] ?([0-9]{1,9})$")
ASIDE = r" ?\([^()]{0,20}(?:bbs?|%) ?\)"
_PLACE = r"#?([0-9]{1,6})(?:st|nd|rd|th|er|ère|ème|e|\.?[º°ª]|\.0?)?"
_UP_TO = r" ?(?:-|\.\.+|…|[~/&]|to|and|through|thru|bis|à|al?) ?"
_PLACE_WORD = r"(?:places?|platz|plätze|lugar|puesto|posto|место)"
# A place or a run of them: 3rd, #3, 10.-12. Platz, Places 4 to 9.
PLACES = rf"(?:{_PLACE_WORD} )?{_PLACE}(?: {_PLACE_WORD})?(?:{_UP_TO}{_PLACE})?(?: {_PLACE_WORD})?"
NUMBER = r"[0-9](?:[0-9.,']*[0-9])?|\.[0-9]+"
SPACED_NUMBER = r"[0-9]{1,3}(?: [0-9]{3})+(?:[.,][0-9]{1,2})?"


def amount_pattern(number: str) -> str:
    """The shape of an amount, with any unit and repeat. Only `read_amount` says if it is one."""
    after = rf"(?:,-|\.)?(?:e[-+]?[0-9]+)?(?: ?(?:{'|'.join(MULTIPLIERS)}))?(?: ?{UNIT}\.?)?"
    return rf"-?(?:{UNIT_BEFORE} ?)?-?(?:{number}){after}(?: ?[x×*] ?[0-9]+)?"


LOOKS_LIKE_AMOUNT = re.compile(amount_pattern(f"{SPACED_NUMBER}|{NUMBER}"), re.IGNORECASE).fullmatch


@dataclass(frozen=True)
class Entry:
    amount: str  # as typed
    name: str = ""
    count: int = 1
    place: str = ""  # as typed: a rank, or a run of paid places


def is_amount(text: str) -> bool:
    """In either country's marks."""
    for mark in ".,":
        try:
            read_amount(text, signed=True, decimal_mark=mark)
        except InputError:
            continue
        return True
    return False


def without_aside(amount: str) -> str:
    """`6,000 (60 bb)` is 6,000, and `$450 (50%)` is $450."""
    return re.sub(f"(?i){ASIDE}$| in chips$| each$", "", amount)


def places_in(text: str) -> range | None:
    match = re.fullmatch(f"{PLACES}[:)]?", text, re.IGNORECASE)
    return range(int(match[1]), int(match[2] or match[1]) + 1) if match else None
