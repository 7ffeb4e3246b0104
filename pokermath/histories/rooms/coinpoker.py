"""CoinPoker. Its older layout has the tournament on the first line, and its newer on the second."""

import re
from dataclasses import replace

from pokermath.histories.printed import CHIPS, TIME, Room, begin, read_level, read_time
from pokermath.histories.rooms import pokerstars
from pokermath.histories.transcript import Transcript, Verb

_PATTERNS = replace(pokerstars.PATTERNS, verbs=(*pokerstars.VERBS, (Verb.ADD, f"ALLIN {CHIPS}")))


def read(text: str) -> Transcript:
    header, table, *_ = *(line[:400] for line in text.split("\n", 2)), ""
    if older := re.search(r"Tournament #\d+, (.*) ((?:Hold'em|Omaha).*)", header):
        number, (name, game) = re.search(r"Tournament #(\d+)", header), older.groups()
    else:
        newer = re.match(r"Tournament '(.*)' '\d+' ", table)
        number = newer and re.search(r"' '(\d+)' \S+ Seat", table)
        name, game = newer[1] if newer else "", header
    transcript = begin("coinpoker", number, name, game)
    transcript.played = read_time(TIME, game)
    read_level(transcript, rf"\({CHIPS}/{CHIPS}(?:(?:/| ante ){CHIPS})?(?: play)?\)", game)
    return _PATTERNS.fill(transcript, text)


ROOM = Room("coinpoker", "CoinPoker", r"CoinPoker Hand #(\d+)", read)
