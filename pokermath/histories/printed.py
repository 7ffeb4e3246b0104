"""What the rooms that print plain text have in common. Each declares its own patterns in a `Layout`."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property, lru_cache

from pokermath.errors import InputError
from pokermath.histories.hand import Event
from pokermath.histories.transcript import Line, Seat, Transcript, Verb

NUMBER = r"[0-9](?:[0-9,.' ]{0,16}[0-9])?k?"
CHIPS = rf"[$€£]? ?({NUMBER})(?: ?[$€£])?"
CARDS = r"\[([^\]\n]{2,30})\]"
NAME = r"(.{1,60}?)"
# From the year down. A room that prints another order has its own.
TIME = r"(?P<year>20\d\d)[-/](?P<month>\d\d)[-/](?P<day>\d\d) (?P<clock>\d\d?:\d\d:\d\d)"

_CARD = re.compile("(?:10|[2-9TJQKA])[cdhs]")
_SEAT_LINES = re.compile(r"(?:^Seat \d{1,5}: .*\n)+", re.MULTILINE)
_BUTTON = re.compile(r"Seat #?(\d{1,3}) is the button")
_HERO = re.compile(rf"Dealt to (.{{1,60}}) {CARDS}$", re.MULTILINE)
_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_NO_LIMIT_HOLDEM = re.compile(
    r"hold'?em\W{1,3}(?:no limit|nl\b)|no limit hold'?em|nl texas hold'em|holdem game table \(nl\)",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Room:
    name: str
    label: str
    opening: str  # a pattern for where a hand starts, whose one group is its number
    read: Callable[[str], Transcript]  # or raise InputError


@dataclass(frozen=True)
class Layout:
    seat: str  # its groups are the number, the name, the stack, and perhaps the bounty
    after_name: str
    verbs: Sequence[
        tuple[Verb, str]
    ]  # each has one group, for its chips or cards, and ends the line
    street: str  # its one group holds the cards

    @cached_property
    def _seat(self) -> re.Pattern[str]:
        return re.compile(rf"^{self.seat}", re.MULTILINE)

    @cached_property
    def _line(self) -> re.Pattern[str]:
        """A name can hold any word, so what tells an action is how its line ends."""
        verbs = "|".join(pattern for _, pattern in self.verbs)
        return re.compile(rf"^(?:{self.street}|{NAME}{self.after_name}(?:{verbs})$)", re.MULTILINE)

    def fill(self, transcript: Transcript, text: str) -> Transcript:
        if not (listed := _SEAT_LINES.search(text)):
            raise InputError("It is cut off before its seats.")
        seats, lines = transcript.seats, transcript.lines
        for found in self._seat.finditer(listed[0]):
            number, name, stack, bounty, *_ = *found.groups(), None
            seats[name] = Seat(
                int(number), read_chips(stack), read_chips(bounty) if bounty else None
            )
        if button := _BUTTON.search(text, 0, listed.start()):
            transcript.button = int(button[1])
        if (hero := _HERO.search(text, listed.end())) and hero[1] in seats:
            transcript.hero = hero[1]
            lines.append(Line(hero[1], Verb.SHOW, 0.0, read_cards(hero[2])))
        for found in self._line.finditer(text, listed.end()):
            group = found.lastindex or 1
            if group == 1:
                lines.append(Line("", Verb.DEAL, 0.0, read_cards(found[1])))
            elif (name := found[2]) in seats:  # anything else is chat, or a notice
                verb, said = self.verbs[group - 3][0], found[group]
                if verb is Verb.SHOW:
                    lines.append(Line(name, verb, 0.0, read_cards(said)))
                else:
                    lines.append(Line(name, verb, read_chips(said) if said else 0.0))
        return transcript


def read_cards(text: str) -> str:
    return "".join(_CARD.findall(text)).replace("10", "T")


@lru_cache(maxsize=4096)
def read_chips(text: str) -> float:
    """A mark before three digits is for thousands, in any language.

    >>> [read_chips(text) for text in ("1,379", "1 123 698", "432.999", "4500.00", "15.52k")]
    [1379.0, 1123698.0, 432999.0, 4500.0, 15520.0]
    """
    if not re.fullmatch(NUMBER, text):
        raise InputError("One of its amounts can't be read.")
    whole, decimals = re.findall(r"^(.*?)(?:[.,]([0-9]{1,2}))?k?$", text)[0]
    chips = float(f"{re.sub('[^0-9]', '', whole)}.{decimals}")
    return round(chips * 1000, 2) if text.endswith("k") else chips


def read_time(pattern: str, text: str) -> str:
    with suppress(ValueError):
        if found := re.search(pattern, text):
            month = found["month"].lower()
            number = int(month) if month.isdigit() else _MONTHS.index(month[:3]) + 1
            day = datetime(int(found["year"]), number, int(found["day"]))
            return f"{day.date()} {found['clock']:0>8}"
    return ""


def begin(room: str, tournament: re.Match[str] | None, name: str, game: str) -> Transcript:
    """Or raise InputError, unless it is a no-limit hold'em tournament. `tournament` has its number."""
    if "omaha" in game.lower():
        raise InputError("It is Omaha, not hold'em.")
    if not tournament:
        raise InputError("It is a cash game, not a tournament.")
    if not _NO_LIMIT_HOLDEM.search(game):
        raise InputError("It isn't no-limit hold'em.")
    return Transcript(Event(room, tournament[1], " ".join(name.split())[:100]))


def read_level(transcript: Transcript, pattern: str, text: str) -> None:
    """The pattern's groups are the small blind, the big blind, and perhaps the ante."""
    if found := re.search(pattern, text):
        small, big, ante, *_ = *(read_chips(each) if each else 0.0 for each in found.groups()), 0.0
        transcript.small_blind, transcript.big_blind, transcript.ante = small, big, ante


def with_bounty_currency(event: Event, text: str) -> Event:
    found = re.search(r"([$€£₹¥])[0-9.,]{0,12} bounty\)", text)
    return Event(event.room, event.number, event.name, found[1]) if found else event
