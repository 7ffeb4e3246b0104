import re

from pokermath.histories.printed import CARDS, CHIPS, Layout, Room, begin, read_level, read_time
from pokermath.histories.transcript import Transcript, Verb

_CHIPS = rf"\[ ?{CHIPS} ?\]"
_TIME = r"(?P<day>\d\d) (?P<month>\d\d) (?P<year>20\d\d) (?P<clock>\d\d:\d\d:\d\d)"
_LAYOUT = Layout(
    seat=rf"Seat (\d+): (.+) \( {CHIPS} \)",
    after_name=" ",
    verbs=(
        (Verb.FOLD, "folds()"),
        (Verb.ANTE, rf"posts ante {_CHIPS}"),
        (Verb.SMALL_BLIND, rf"posts small blind {_CHIPS}"),
        (Verb.BIG_BLIND, rf"posts big blind {_CHIPS}"),
        (Verb.CHECK, "checks()"),
        (Verb.ADD, rf"(?:calls|bets|raises) {_CHIPS}"),
        (Verb.SHOW, rf"(?:shows|mucks) {CARDS}"),
        (Verb.WIN, rf"collected {_CHIPS}"),
    ),
    street=r"\*\* Dealing (?:flop|turn|river) \*\*(.*)",
)


def read(text: str) -> Transcript:
    header = text.partition("\nSeat ")[0][:600]
    tournament = re.search(r"Tournament #(\d+) ?(.*?)(?: - Table|(?: \d+ Max)? \(|$)", header, re.M)
    game = text.split("\n", 2)[1]  # the names on later lines may hold a game's name too
    transcript = begin("888", tournament, tournament[2] if tournament else "", game)
    transcript.played = read_time(_TIME, header)
    read_level(transcript, rf"\n{CHIPS}/{CHIPS} Blinds", header)
    return _LAYOUT.fill(transcript, text)


# The brand varies. With none, the room is partypoker.
ROOM = Room("888", "888", r"\*{5} \S[^*\n]{0,30} Hand History for Game (\d+)", read)
