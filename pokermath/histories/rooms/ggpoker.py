import re
from dataclasses import replace

from pokermath.histories.printed import (
    CHIPS,
    NAME,
    TIME,
    Room,
    begin,
    read_chips,
    read_level,
    read_time,
)
from pokermath.histories.rooms.pokerstars import PATTERNS, VERBS
from pokermath.histories.transcript import Line, Transcript, Verb

# An EV cash-out leaves the pot to be won as usual. The room then pays a loser, or charges a winner.
_PAID = rf"(?:Receives Cashout|(?:gets?|receives?) compensation [a-z -]*) ?\({CHIPS}\)"
_CHARGED = re.compile(
    rf"^{NAME}: (?:Pays Cashout Risk|pays? premium [a-z -]*) ?\({CHIPS}\)$", re.MULTILINE
)
_CASH_PATTERNS = replace(PATTERNS, verbs=(*VERBS, (Verb.INSURANCE, _PAID)))


def read(text: str) -> Transcript:
    header = text.partition("\n")[0][:400]
    # A name may hold a game's name too, so the game is what comes just before the level.
    title = header.rpartition(" - Level")[0].partition(", ")[2].strip()
    parts = re.fullmatch(r"(.*?) ((?:6\+ )?Hold'em No Limit)", title) or re.fullmatch(
        r"(.*) ((?:Hold'em|Omaha|PLO|Short ?Deck).*)", title
    )
    name, game = parts.groups() if parts else ("", title or header)
    transcript = begin("ggpoker", re.search(r"Tournament #(\d+)", header), name, game)
    transcript.played = read_time(TIME, header)
    level = rf"\({CHIPS}/{CHIPS}(?:\({CHIPS}\))?\)"
    if not transcript.event.is_cash:
        read_level(transcript, rf"Level ?\d+ ?{level}", header)
        return PATTERNS.fill(transcript, text)
    read_level(transcript, level, header)
    _CASH_PATTERNS.fill(transcript, text)
    transcript.lines += [
        Line(name, Verb.INSURANCE, -read_chips(chips))
        for name, chips in _CHARGED.findall(text)
        if name in transcript.seats
    ]
    return transcript


# Other rooms' names end in "Poker" too, but their hands' numbers have no letters.
_OPENING = r"Poker Hand #(?:(?=[A-Z])|(?<![A-Za-z].{12})(?<![A-Za-z] .{12}))([A-Z]{0,4}\d+)"
ROOM = Room("ggpoker", "GGPoker", _OPENING, read)
