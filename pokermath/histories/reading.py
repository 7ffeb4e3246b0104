"""Cutting text into hands and summaries, and reading each."""

import re
from collections.abc import Iterator
from itertools import chain, pairwise

from pokermath.errors import InputError
from pokermath.histories import summaries
from pokermath.histories.hand import Hand, Skipped
from pokermath.histories.printed import Room
from pokermath.histories.replay import replay
from pokermath.histories.rooms import ROOMS, ipoker

_LONGEST_HAND, _LONGEST_NUMBER = 40_000, 60  # characters
_ROOMS = list(ROOMS.values())
# Each room has one group. After theirs come the start of an iPoker file, and of a summary.
_OPENING = re.compile(
    "|".join(f"(?:{room.opening})" for room in _ROOMS)
    + f"|({ipoker.SESSION})|({summaries.OPENING})",
    re.MULTILINE,
)
_SESSION, _SUMMARY = len(_ROOMS) + 1, len(_ROOMS) + 2
# One of these follows every real opening, and none follows one that is quoted in the chat.
_BODY = re.compile(r'is the button|in chips\)|<general>|Buy-[Ii]n ?:|"player_count"|"players"')
_GAP = re.compile(r"\n *\r?\n")
_UNSEEN = re.compile("[\0\u200b-\u200f\u2060\ufeff]")
_ODD_SPACES = re.compile("[\t\xa0\u2000-\u200a\u202f]")


Piece = tuple[re.Match[str], str]  # an opening, with the text from it to the next


def read_hands(whole: str) -> Iterator[Hand | Skipped]:
    """In the order of the text. One bad hand loses no other."""
    session = ""
    for opening, text in _with_chat_rejoined(_pieces(whole)):
        assert opening.lastindex
        if opening.lastindex == _SESSION:
            session = text[:_LONGEST_HAND]
        elif opening.lastindex != _SUMMARY:
            room = _ROOMS[opening.lastindex - 1]
            number = _number_of(opening, text)
            if room is ipoker.ROOM:
                yield _read(room, number, session + text)
            else:
                yield from _read_printed(room, number, text)


def skim(whole: str) -> Iterator[str | summaries.Summary | None]:
    """Each hand's number, without reading it, and each summary; None for one that says too little."""
    for opening, text in _with_chat_rejoined(_pieces(whole)):
        assert opening.lastindex
        if opening.lastindex == _SUMMARY:
            yield summaries.read_summary(text)
        elif opening.lastindex != _SESSION:
            yield _number_of(opening, text)


def _number_of(opening: re.Match[str], text: str) -> str:
    assert opening.lastindex
    pattern = _ROOMS[opening.lastindex - 1].number
    further_on = re.search(pattern, text) if pattern else None
    return (further_on[1] if further_on else opening[opening.lastindex])[:_LONGEST_NUMBER]


def _read_printed(room: Room, number: str, text: str) -> list[Hand | Skipped]:
    """A hand whose opening is damaged runs on from the one before, which may well be whole."""
    hand = _read(room, number, text)
    if isinstance(hand, Skipped) and (gap := _GAP.search(text)) and _BODY.search(text, gap.end()):
        alone = _read(room, number, text[: gap.start()])
        if isinstance(alone, Hand):
            return [alone, Skipped("", "Its first line is damaged, or its layout is unknown.")]
    return [hand]


def _read(room: Room, number: str, text: str) -> Hand | Skipped:
    if len(text) >= _LONGEST_HAND:
        return Skipped(number, "It is far too long to be one hand.")
    if not number:
        return Skipped(number, "It has no number, or is cut off before it.")
    try:
        lines = "\n".join(filter(None, (line.strip() for line in text.splitlines())))
        return replay(number, room.read(lines + "\n"), text.strip())
    except InputError as error:
        return Skipped(number, str(error))


def _tidy(text: str) -> str:
    if "\n" not in text:
        text = text.replace("\r", "\n")
    return text.replace("\0", "") if text.isascii() else _ODD_SPACES.sub(" ", _UNSEEN.sub("", text))


def _with_chat_rejoined(pieces: Iterator[Piece]) -> Iterator[Piece]:
    """An opening in the middle of a line is chat, unless a file was cut off and another follows."""
    if not (first := next(pieces, None)):
        return
    opening, text = first
    for following, more in pieces:
        if text.rstrip(" ").endswith("\n") or len(text) > _LONGEST_HAND or _BODY.search(more):
            yield opening, text
            opening, text = following, more
        else:
            text += more
    yield opening, text


def _pieces(whole: str) -> Iterator[Piece]:
    whole = _tidy(whole)
    for opening, following in pairwise(chain(_OPENING.finditer(whole), [None])):
        assert opening
        yield opening, whole[opening.start() : following.start() if following else None]
