"""Text as people type and paste it, made plain for the readers of cards, ranges and amounts."""

import unicodedata
from collections.abc import Sequence
from functools import cached_property, lru_cache

_LONGEST_QUOTE = 60
_LINE_BREAKS = "\n\r\v\f\x85\u2028\u2029"
# Blank-looking characters that Unicode doesn't class as format marks.
_FILLERS = "\u034f\u115f\u1160\u3164\uffa0"
_PLAIN = {
    **dict.fromkeys("♠♤", "s"),
    **dict.fromkeys("♥♡❤", "h"),
    **dict.fromkeys("♦♢", "d"),
    **dict.fromkeys("♣♧", "c"),
    **dict.fromkeys("\u2212\u2043\u02d7", "-"),
    **dict.fromkeys("\u2018\u2019\u02bc`", "'"),
    **dict.fromkeys("\u201c\u201d\u201e", '"'),
    "\u3001": ",",
    "\u2800": " ",
}


@lru_cache(maxsize=4096)
def _plain(character: str) -> str:
    """The one character that this stands for, or none if it is invisible."""
    category = unicodedata.category(character)
    if category == "Cf" or character in _FILLERS or "\ufe00" <= character <= "\ufe0f":
        return ""
    if character in _LINE_BREAKS:
        return "\n"
    if character.isspace():
        return "\t" if character == "\t" else " "
    if category == "Pd":
        return "-"
    if "\uff01" <= character <= "\uff5e":  # full-width ASCII, from East Asian keyboards
        character = unicodedata.normalize("NFKC", character)
    return _PLAIN.get(character) or (character.lower() if character.isascii() else character)


def quote(text: str) -> str:
    """Text in quotation marks for a message, cut short if it is long."""
    text = text.strip().replace("\0", "\ufffd")  # a job keeps notes, and PostgreSQL takes no NUL
    shown = text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "…"
    return f"“{shown}”"


class TypedText:
    """`plain` is lower-case, with one kind of space, dash and line break and no invisible marks.

    Any span of it can be quoted as it was typed.
    """

    def __init__(self, typed: str) -> None:
        self.typed = typed
        self.plain = typed.translate({ord(each): _plain(each) for each in set(typed)})

    @cached_property
    def _origins(self) -> Sequence[int]:
        """Where each plain character was typed, and then the end."""
        if len(self.plain) == len(self.typed):
            return range(len(self.typed) + 1)
        return [*(index for index, each in enumerate(self.typed) if _plain(each)), len(self.typed)]

    @property
    def tidy(self) -> str:
        """As `plain`, but with its letters and symbols as they were typed, for names."""
        changed = (each for each in set(self.typed) if not _plain(each).isalpha())
        return self.typed.translate({ord(each): _plain(each) for each in changed})

    def quote(self, start: int, end: int) -> str:
        return quote(self.original(start, end))

    def original(self, start: int, end: int) -> str:
        return self.typed[self._origins[start] : self._origins[end]]


def is_blank(text: str) -> bool:
    return all(not _plain(character).strip() for character in text)


def listed(items: list[str]) -> str:
    """`a, b and c`."""
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))
