"""The Winning Poker Network, which prints its actions much as PokerStars does."""

import re

from pokermath.histories.printed import (
    CHIPS,
    TIME,
    Patterns,
    Room,
    begin,
    read_chips,
    read_level,
    read_time,
)
from pokermath.histories.rooms.pokerstars import STREET, VERBS
from pokermath.histories.transcript import Line, Transcript, Verb

_PATTERNS = Patterns(
    seat=rf"Seat (\d+): (.+) \({CHIPS}\)",
    after_name=" ",
    verbs=(
        *VERBS,
        (Verb.EXTRA_BLIND, f"posts {CHIPS}(?: and is all-in)?"),
        (Verb.ADD, f"caps {CHIPS}"),
    ),
    street=STREET,
)
_WON = re.compile(rf"^Seat (\d{{1,3}}): .* and won {CHIPS}", re.MULTILINE)
_CAP = 30  # big blinds, at a table with "(Cap)" in its name


def read(text: str) -> Transcript:
    header = text.partition("\n")[0][:400]
    name = re.search(" - (.*)Tournament #", header)
    number, game = re.search(r"Tournament #(\d+)", header), header.rpartition("#")[2]
    transcript = begin("wpn", number, name[1] if name else "", game, text.startswith("Hand"))
    transcript.played = read_time(TIME, header)
    read_level(transcript, rf"(?:\(|- ){CHIPS}/{CHIPS}(?:\)| -)", game)
    _PATTERNS.fill(transcript, text)
    if transcript.event.is_cash and "(Cap)" in text.split("\n", 2)[1]:
        transcript.cap_stacks(_CAP * transcript.big_blind)
    # A pot that nobody contests is only in the summary.
    if not any(line.verb is Verb.WIN for line in transcript.lines):
        names = {seat.number: name for name, seat in transcript.seats.items()}
        transcript.lines += [
            Line(names[int(seat)], Verb.WIN, read_chips(chips))
            for seat, chips in _WON.findall(text.partition("*** SUMMARY ***")[2])
            if int(seat) in names
        ]
    return transcript


ROOM = Room("wpn", "WPN", r"(?:Game Hand #|^ *Hand #(?=\d+ - ))(\d+)", read)
