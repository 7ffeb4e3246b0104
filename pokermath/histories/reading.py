"""Cutting text into hands and summaries, and reading each."""

import re
from collections.abc import Iterable, Iterator
from heapq import merge
from typing import NamedTuple

from pokermath.errors import InputError
from pokermath.histories import summaries
from pokermath.histories.facts import Facts
from pokermath.histories.hand import Hand, Skipped
from pokermath.histories.printed import Room
from pokermath.histories.replay import replay
from pokermath.histories.rooms import ROOMS, ipoker

_LONGEST_HAND, _LONGEST_NUMBER = 40_000, 60  # characters
SUMMARY, _SESSION = "summary", "session"  # the second starts an iPoker file
# They are searched for one at a time, since a pattern that starts with plain text is far quicker.
_OPENINGS = {
    re.compile(pattern, re.MULTILINE): name
    for name, pattern in (
        *((room.name, room.opening) for room in ROOMS.values()),
        (_SESSION, ipoker.SESSION),
        *((SUMMARY, each) for each in summaries.OPENINGS),
    )
}
# One of these follows every real opening, and none follows one that is quoted in the chat.
_BODY = re.compile(r'is the button|in chips\)|<general>|Buy-[Ii]n ?:|"player_count"|"players"')
_GAP = re.compile(r"\n *\r?\n")
_UNSEEN = re.compile("[\0\u200b-\u200f\u2060\ufeff]")
_ODD_SPACES = re.compile("[\t\xa0\u2000-\u200a\u202f]")


_Cut = tuple[re.Match[str], str]  # an opening, with the text from it to the next


class Piece(NamedTuple):
    """The text of one hand or summary, which can be read without the rest of its file."""

    room: str  # or SUMMARY
    number: str
    text: str


def read_hands(whole: str) -> Iterator[Hand | Skipped]:
    """In the order of the text. One bad hand loses no other."""
    return hands_in(pieces_of(whole))


def pieces_of(whole: str) -> Iterator[Piece]:
    """Cut a text into its hands and summaries. This is far quicker than reading them."""
    session = ""
    for opening, text in _with_chat_rejoined(_cuts(whole)):
        if (name := _OPENINGS[opening.re]) == _SESSION:
            session = text[:_LONGEST_HAND]
        elif name == SUMMARY:
            yield Piece(SUMMARY, "", text)
        else:
            room = ROOMS[name]
            found = (room.number and re.search(room.number, text)) or opening
            yield Piece(name, found[1][:_LONGEST_NUMBER], session * (room is ipoker.ROOM) + text)


def hands_in(pieces: Iterable[Piece]) -> Iterator[Hand | Skipped]:
    for room, number, text in pieces:
        if room == ipoker.ROOM.name:
            yield _read(ipoker.ROOM, number, text)
        elif room != SUMMARY:
            yield from _read_printed(ROOMS[room], number, text)


def summaries_in(pieces: Iterable[Piece]) -> dict[tuple[str, str], Facts]:
    """Return what the summaries say, by the room and the tournament's number."""
    facts: dict[tuple[str, str], Facts] = {}
    for piece in pieces:
        if piece.room == SUMMARY and (found := summaries.read_summary(piece.text)):
            key = found.room, found.tournament
            facts[key] = summaries.after_summary(facts.get(key, Facts()), found.facts)
    return facts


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
        lines = "\n".join(filter(None, map(str.strip, text.splitlines())))
        return replay(number, room.read(lines + "\n"), text.strip())
    except InputError as error:
        return Skipped(number, str(error))


def _tidy(text: str) -> str:
    if "\n" not in text:
        text = text.replace("\r", "\n")
    return text.replace("\0", "") if text.isascii() else _ODD_SPACES.sub(" ", _UNSEEN.sub("", text))


def _with_chat_rejoined(cuts: Iterator[_Cut]) -> Iterator[_Cut]:
    """An opening in the middle of a line is chat, unless a file was cut off and another follows."""
    if not (first := next(cuts, None)):
        return
    opening, text = first
    for following, more in cuts:
        if text.rstrip(" ").endswith("\n") or len(text) > _LONGEST_HAND or _BODY.search(more):
            yield opening, text
            opening, text = following, more
        else:
            text += more
    yield opening, text


def _cuts(whole: str) -> Iterator[_Cut]:
    whole, opening = _tidy(whole), None
    for found in merge(*(pattern.finditer(whole) for pattern in _OPENINGS), key=re.Match.start):
        if opening and found.start() < opening.end():
            continue
        if opening:
            yield opening, whole[opening.start() : found.start()]
        opening = found
    if opening:
        yield opening, whole[opening.start() :]
