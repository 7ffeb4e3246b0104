"""Cutting text into hands, a block at a time, and reading each by its room."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice, pairwise

from pokermath.errors import InputError
from pokermath.histories.hand import Hand, Skipped
from pokermath.histories.printed import Room
from pokermath.histories.replay import replay
from pokermath.histories.rooms import ROOMS, ipoker

_LONGEST_HAND, _LONGEST_NUMBER = 40_000, 60  # characters
_ROOMS = list(ROOMS.values())
# Each room has one group, and the last is the start of an iPoker file.
_OPENING = re.compile(
    "|".join(f"(?:{room.opening})" for room in _ROOMS) + f"|({ipoker.SESSION})",
)
_UNSEEN = re.compile("[\0\u200b-\u200f\u2060\ufeff]")
_ODD_SPACES = re.compile("[\t\xa0\u2000-\u200a\u202f]")


def read_hands(blocks: Iterable[str]) -> Iterator[Hand | Skipped]:
    """In the order of the text. One bad hand loses no other."""
    session = ""
    for opening, text in _pieces(blocks):
        assert opening.lastindex
        if opening.lastindex > len(_ROOMS):
            session = text
            continue
        room, number = _ROOMS[opening.lastindex - 1], opening[opening.lastindex][:_LONGEST_NUMBER]
        yield _read(room, number, session + text if room is ipoker.ROOM else text)


def count_hands(blocks: Iterable[str], most: int) -> int:
    """Without reading them, and only as far as `most`."""
    hands = (opening for opening, _ in _pieces(blocks) if opening.lastindex != len(_ROOMS) + 1)
    return sum(1 for _ in islice(hands, most))


def _read(room: Room, number: str, text: str) -> Hand | Skipped:
    if len(text) >= _LONGEST_HAND:
        return Skipped(number, "It is far too long to be one hand.")
    try:
        lines = "\n".join(filter(None, (line.strip() for line in text.splitlines())))
        return replay(number, room.read(lines + "\n"))
    except InputError as error:
        return Skipped(number, str(error))


def _tidy(text: str) -> str:
    return text.replace("\0", "") if text.isascii() else _ODD_SPACES.sub(" ", _UNSEEN.sub("", text))


def _pieces(blocks: Iterable[str]) -> Iterator[tuple[re.Match[str], str]]:
    """Each opening, with the text from it to the next."""
    rest, last = "", None
    for block in blocks:
        rest += _tidy(block)
        openings = list(_OPENING.finditer(rest))
        for opening, following in pairwise(openings):
            yield opening, rest[opening.start() : following.start()]
        last = openings[-1] if openings else None
        if last and len(rest) - last.start() > 2 * _LONGEST_HAND:
            yield last, rest[last.start() :]
            last = None
        # Without an opening, the end is kept in case one is cut in two.
        rest = rest[last.start() if last else -500 :]
    if last:
        yield last, rest
