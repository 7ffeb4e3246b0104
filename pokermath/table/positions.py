"""The names of a table's seats, and the many ways that players type them."""

import re
from functools import cache

from pokermath.text import TypedText

_LATE_POSITIONS = ("LJ", "HJ", "CO", "BTN", "SB", "BB")
# Each name's other spellings, without their spaces and hyphens.
_SPELLINGS = {
    "UTG": "underthegun firsttoact",
    "EP": "early earlyposition",
    "MP": "mid middle midposition middleposition",
    "LP": "late lateposition",
    "LJ": "lojack lowjack",
    "HJ": "hijack highjack",
    "CO": "cutoff",
    "BTN": "bu bt but button d dealer dealerbutton otb btn/sb sb/btn",
    "SB": "small smallblind",
    "BB": "big bigblind",
    "BLINDS": "",
}
_NAMES = {
    spelling: name
    for name, others in _SPELLINGS.items()
    for spelling in (name.lower(), *others.split())
}
# By the size of the table: the seat at which early position ends and middle position starts.
_FIRST_MIDDLE = {6: 1, 7: 1, 8: 2, 9: 2, 10: 3, 11: 3}
_NUMBERED = re.compile(r"(UTG|EP|MP)(\+?)([1-9])")
_MOST_WORDS = 6  # in one name, as in `under the gun + 1`


@cache
def positions(seats: int, has_small_blind: bool = True) -> tuple[str, ...]:
    """In order of action. If nobody posts the small blind, the button is next to the big blind.

    >>> positions(4), positions(4, has_small_blind=False)
    (('CO', 'BTN', 'SB', 'BB'), ('HJ', 'CO', 'BTN', 'BB'))
    """
    late = [name for name in _LATE_POSITIONS if has_small_blind or name != "SB"]
    early = [f"UTG+{after}" if after else "UTG" for after in range(seats - len(late))]
    return (*early, *late[-seats:])


def position_name(text: str) -> str:
    """The usual spelling, whatever the table; or nothing, if the text isn't a position.

    >>> position_name("the Cut-off"), position_name("utg 1"), position_name("Ann")
    ('CO', 'UTG+1', '')
    """
    plain = re.sub(r"^(?:(?:on|in) )?the |[\s.-]", "", TypedText(text).plain.strip())
    if not (found := re.fullmatch(r"([a-z/]+)(\+?[1-9])?", plain)):
        return ""
    name, number = _NAMES.get(found[1], ""), found[2] or ""
    if name == "UTG" and number:
        return f"UTG+{number[-1]}"
    return name + number if not number or name in ("EP", "MP") else ""


def seats_called(text: str, labels: tuple[str, ...]) -> tuple[int, ...]:
    """The seats that a position means at a table with these positions. `EP` may mean several.

    >>> six, nine = positions(6), positions(9)
    >>> seats_called("button", six), seats_called("UTG", six), seats_called("MP", nine)
    ((3,), (0,), (2, 3, 4))
    """
    name, has_small_blind = position_name(text), "SB" in labels
    if name in labels:
        return (labels.index(name),)
    seats = len(labels) + (not has_small_blind)
    button = max(seats - 3, 0)  # heads-up, the small blind has it
    cutoff, first_middle = button - 1, _FIRST_MIDDLE.get(seats, 0)
    if numbered := _NUMBERED.fullmatch(name):
        kind, is_added, number = numbered[1], bool(numbered[2]), int(numbered[3])
        if kind != "MP":
            seat, last = number if is_added else number - 1, button
        else:
            # Equilab and the trackers count back from the button: MP3 is always the hijack.
            seat, last = first_middle + number if is_added else cutoff - 4 + number, cutoff - 1
        return (seat,) if 0 <= seat <= last else ()
    meanings = {
        "UTG": [0],
        "BTN": [button],
        "SB": [button],  # if nobody posts it, the seat before the big blind is still meant
        "EP": range(max(first_middle, 1)),
        "MP": range(first_middle, cutoff),
        "LP": range(max(cutoff, 0), button + 1),
        "BLINDS": range(len(labels) - 1 - has_small_blind, len(labels)),
    }
    return tuple(meanings.get(name, ()))


def split_positions(text: str) -> list[str]:
    """A list's items. Spaces may part them, or be inside one, so the longest name is taken.

    >>> split_positions("cut off and UTG 1, small blind bb/nobody")
    ['cut off', 'utg 1', 'small blind', 'bb', 'nobody']
    """
    items = []
    for part in re.split(r"[,;/&]|\band\b", TypedText(text).plain):
        words, start = part.split(), 0
        while start < len(words):
            ends = range(min(start + _MOST_WORDS, len(words)), start + 1, -1)
            end = next(
                (end for end in ends if position_name(" ".join(words[start:end]))), start + 1
            )
            items.append(" ".join(words[start:end]))
            start = end
    return items
