"""Ignition and Bovada. Players are named for their positions."""

import re
from dataclasses import replace
from itertools import groupby

from pokermath.histories.printed import (
    CARDS,
    CHIPS,
    IGNORED_CHIPS,
    TIME,
    Patterns,
    Room,
    begin,
    read_level,
    read_money,
    read_time,
)
from pokermath.histories.rooms.pokerstars import STREET
from pokermath.histories.transcript import Transcript, Verb

_POSITIONS = ["UTG", *(f"UTG+{more}" for more in range(1, 8)), "Dealer", "Small Blind", "Big Blind"]
_ASIDE = r"(?: ?\([A-Za-z -]+\))?"
_HERO = re.compile(r"^Seat \d+: (.+?) +\[ME\]", re.MULTILINE)
_PATTERNS = Patterns(
    seat=rf"Seat (\d+): (.+?) +\({CHIPS} in chips\)",
    after_name=" +: ",
    verbs=[
        (verb, f"(?i:{pattern}){_ASIDE}")
        for verb, pattern in (
            (Verb.FOLD, "folds?().*"),
            (Verb.ANTE, f"ante chip {CHIPS}"),
            (Verb.SMALL_BLIND, f"(?:ante/)?small blind {CHIPS}"),
            (Verb.BIG_BLIND, f"big blind(?:/bring in)? {CHIPS}"),
            (Verb.EXTRA_BLIND, f"posts chip {CHIPS}"),
            (Verb.DEAD, f"posts dead chip {CHIPS}"),
            (Verb.STRADDLE, f"(?:posts )?straddles? {CHIPS}"),
            (Verb.CHECK, "checks?()"),
            (Verb.RAISE_TO, f"(?:raises|all-in){_ASIDE} {IGNORED_CHIPS} to {CHIPS}"),
            (Verb.ADD, f"(?:calls?|bets|all-in){_ASIDE} {CHIPS}"),
            (Verb.SHOW, f"card dealt to a spot {CARDS}"),
            (Verb.WIN, f"hand result(?:-side pot)? {CHIPS}"),
            (Verb.FINISH, r"ranking (\d{1,6})"),
        )
    ],
    street=STREET,
)


def read(text: str) -> Transcript:
    header = text.partition("\n")[0][:400]
    header = header.replace("ZonePoker", "")
    # Recent headers leave the limit out.
    has_limit = re.search("(?<!No )Limit", header)
    game = header.replace("HOLDEM ", "HOLDEM No Limit ") if not has_limit else header
    speed = re.search(r", ([\w ]+)- Level", header)
    number = re.search(r"Tournament #((?:[A-Z]-)?\d+)", header)
    is_cash = bool(re.search(r"\$[0-9.,]+ in chips\)", text))
    transcript = begin("ignition", number, speed[1] if speed else "", game, is_cash)
    if bounty := re.search(r": BOUNTY PRIZE \[(.{1,20})\]", text):
        amounts, currency = read_money(bounty[1])
        transcript.event = replace(transcript.event, currency=currency, bounty=sum(amounts))
    transcript.played = read_time(TIME, header)
    read_level(transcript, rf"\({CHIPS}/{CHIPS}\)", header)
    hero = _HERO.search(text)
    # Old files repeat lines. Only two side pots can really read the same.
    runs = groupby(text.replace(" [ME]", "").split("\n"))
    once = (each for line, run in runs for each in (run if "Side Pot" in line else [line]))
    _PATTERNS.fill(transcript, "\n".join(once))
    transcript.hero = hero[1] if hero else ""
    # The numbers of the seats may be the entrants' own.
    for name in transcript.seats.keys() & _POSITIONS:
        transcript.seats[name] = transcript.seats[name]._replace(number=_POSITIONS.index(name))
    transcript.button = _POSITIONS.index("Dealer")
    _name_short_posts(transcript)
    return transcript


def _name_short_posts(transcript: Transcript) -> None:
    """Before the cards, an all-in is an ante if the player owes one, and else their blind."""
    lines = transcript.lines
    antes = {line.name for line in lines if line.verb is Verb.ANTE}
    for at, line in enumerate(lines):
        if line.verb is Verb.SHOW:
            return
        if line.verb is Verb.ADD:
            blind = Verb.BIG_BLIND if line.name == "Big Blind" else Verb.SMALL_BLIND
            lines[at] = line._replace(verb=Verb.ANTE if antes and line.name not in antes else blind)
            antes |= {line.name} if antes else set()


ROOM = Room("ignition", "Ignition", r"(?:Ignition|Bovada|Bodog)(?:\.\w+)? Hand #(\d+)", read)
