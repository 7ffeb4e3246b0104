"""Winamax, which prints its actions much as PokerStars does."""

import re
from dataclasses import replace

from pokermath.histories.printed import (
    CHIPS,
    NUMBER,
    TIME,
    Patterns,
    Room,
    begin,
    read_chips,
    read_time,
    with_bounty_currency,
)
from pokermath.histories.rooms.pokerstars import STREET, VERBS
from pokermath.histories.transcript import Transcript, Verb

_OUT_OF_POSITION = "(?: and is all-in)? out of position(?: and is all-in)?"
_PATTERNS = Patterns(
    seat=rf"Seat (\d+): (.+) \({CHIPS}(?:, [$€£]?({NUMBER})[$€£]? bounty)?\)",
    after_name=" ",
    verbs=(
        *VERBS,
        (Verb.DEAD, rf"posts small blind {CHIPS}{_OUT_OF_POSITION}"),
        (Verb.EXTRA_BLIND, rf"posts big blind {CHIPS}{_OUT_OF_POSITION}"),
    ),
    street=STREET,
)
_ROUNDED_TO = 10  # chips, in an amount like 15.52k


def read(text: str) -> Transcript:
    header = text.partition("\n")[0][:400]
    name = re.search('Tournament "(.*)"', header)
    number = name and re.search(r"\((\d+)\)#\d+'", text[:800])
    game = header.partition("HandId")[2]
    is_cash = bool(re.match("Winamax Poker - (?:CashGame|Go Fast|ESCAPE|HOLD-UP)", header))
    transcript = begin("winamax", number, name[1] if name else "", game, is_cash)
    transcript.wins_include_uncalled = True
    transcript.event = with_bounty_currency(transcript.event, text)
    transcript.played = read_time(TIME, game)
    # The ante comes first here, so `read_level` doesn't fit.
    if level := re.search(rf"\((?:{CHIPS}/)?{CHIPS}/{CHIPS}\)", game):
        ante, small, big = (read_chips(each) if each else 0.0 for each in level.groups())
        transcript.small_blind, transcript.big_blind, transcript.ante = small, big, ante
    _PATTERNS.fill(transcript, text)
    if "(play money)" in text[:800]:  # which the room may still print in euros
        transcript.event = replace(transcript.event, currency="")
    if re.search(r"collected [0-9.]+k ", text):
        transcript.slack = _ROUNDED_TO * sum(line.verb is Verb.WIN for line in transcript.lines)
    return transcript


ROOM = Room("winamax", "Winamax", r"Winamax Poker - .{0,300}?HandId: #([0-9-]+[0-9])", read)
