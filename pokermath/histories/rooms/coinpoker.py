"""CoinPoker. Its older layout has the tournament on the first line, and its newer on the second."""

import re
from dataclasses import replace

from pokermath.histories.printed import CHIPS, TIME, Room, begin, read_level, read_time
from pokermath.histories.rooms import pokerstars
from pokermath.histories.transcript import Transcript, Verb

_PATTERNS = replace(
    pokerstars.PATTERNS,
    verbs=(
        *pokerstars.VERBS,
        (Verb.ADD, f"ALLIN {CHIPS}"),
        (Verb.STRADDLE, f"STRADDLE {CHIPS}"),
        (Verb.BIG_BLIND, f"(?:posts auto big blind|AUTOBB) {CHIPS}(?: ALLIN)?"),
    ),
)


def read(text: str) -> Transcript:
    header, table, *_ = *(line[:400] for line in text.split("\n", 2)), ""
    if older := re.search(r"Tournament #\d+, (.*) ((?:Hold'em|Omaha).*)", header):
        number, (name, game) = re.search(r"Tournament #(\d+)", header), older.groups()
    else:
        newer = re.match(r"Tournament '(.*)' '\d+' ", table)
        number = newer and re.search(r"' '(\d+)' \S+ Seat", table)
        name, game = newer[1] if newer else "", header
    transcript = begin("coinpoker", number, name, game, is_cash="Tournament" not in header + table)
    transcript.played = read_time(TIME, game)
    level = rf"\({CHIPS}/{CHIPS}(?:(?:/| ante | - Ante ){CHIPS})?(?: play| [A-Z]*)?\)"
    read_level(transcript, level, game)
    _PATTERNS.fill(transcript, text)
    # A cash-out is printed again for each pot, with the same amount.
    lines = transcript.lines
    transcript.lines = [
        line
        for at, line in enumerate(lines)
        if line.verb is not Verb.CASH_OUT or line not in lines[:at]
    ]
    return transcript


ROOM = Room("coinpoker", "CoinPoker", r"CoinPoker Hand #(\d+)", read)
