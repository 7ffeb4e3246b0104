import re

from pokermath.errors import InputError
from pokermath.histories.printed import (
    CARDS,
    CHIPS,
    NAME,
    NUMBER,
    Layout,
    Room,
    begin,
    read_cards,
    read_level,
    read_time,
)
from pokermath.histories.transcript import Line, Transcript, Verb

_CHIPS = rf"[\[(]{CHIPS}[\])]\.?"
_TIME = (
    r"(?P<month>[A-Z][a-z]+) (?P<day>\d\d?),? (?P<clock>\d\d:\d\d:\d\d) \w{0,5} ?(?P<year>20\d\d)"
)
_LAYOUT = Layout(
    seat=rf"Seat (\d+): (.+) \( ?{CHIPS} ?\)",
    after_name=" ",
    verbs=(
        (Verb.FOLD, r"folds()\.?"),
        (Verb.ANTE, rf"posts ante {_CHIPS}"),
        (Verb.SMALL_BLIND, rf"posts small blind {_CHIPS}"),
        (Verb.BIG_BLIND, rf"posts big blind {_CHIPS}"),
        (Verb.CHECK, r"checks()\.?"),
        (Verb.ADD, rf"(?:calls|bets|raises|is all-In) +{_CHIPS}"),
        (Verb.RAISE_TO, rf"raises {NUMBER} to {CHIPS}"),
        (Verb.SHOW, rf"(?:shows|doesn't show) {CARDS}.*"),
        (Verb.WIN, rf"wins {CHIPS} chips.*"),
        (Verb.WIN, rf"balance .*?, collected {CHIPS}, .*"),
    ),
    street=r"\*\* Dealing (?:Flop|Turn|River) \*\*(.*)",
)
_SHOWN = re.compile(rf"^{NAME} balance [^\[\n]*{CARDS}", re.MULTILINE)
_NEWER_SLACK = 1e-4  # of the largest stack


def read(text: str) -> Transcript:
    header = text.partition("\nSeat ")[0][:600]
    number = re.search(r"(?:Trny: ?|Tournament #)(\d+)", text)
    newer = re.search(r"\(NL\) \((.*?) ?Tournament #\d+\) \(Buyin (.*?)\)", header)
    older = re.search(r"\nTable (.*?)(?: ?\(\d+\)| #\d+)", header)
    name = " ".join(newer.groups()) if newer else older[1] if older else ""
    transcript = begin("partypoker", number, name, header)
    transcript.played = read_time(_TIME, header)
    read_level(transcript, rf"\n{CHIPS}/{CHIPS} Tourney", header)
    # The line after the seats is right when the header still has the last level.
    for start in ("", "\n"):
        read_level(transcript, rf"{start}Blinds(?:-Antes)?\({CHIPS}/{CHIPS}(?: -{CHIPS})?\)", text)
    _LAYOUT.fill(transcript, text)
    if newer:
        stacks = [seat.stack for seat in transcript.seats.values()]
        transcript.slack += _NEWER_SLACK * max(stacks, default=0)
        shown = [(name, cards) for name, cards in _SHOWN.findall(text) if name in transcript.seats]
        transcript.lines += [Line(name, Verb.SHOW, 0, read_cards(cards)) for name, cards in shown]
    elif not any(line.verb in (Verb.SMALL_BLIND, Verb.BIG_BLIND) for line in transcript.lines):
        _post_the_blinds(transcript)
    return transcript


def _post_the_blinds(transcript: Transcript) -> None:
    """They aren't always printed. The button says who they are, and the first to act confirms it."""
    seats, names = transcript.seats, transcript.after(transcript.button)
    if len(names) < 2:
        raise InputError("Its seats can't be read.")
    turns = (line for line in transcript.lines if line.verb not in (Verb.ANTE, Verb.SHOW))
    first = next((line.name for line in turns), "")
    small, big = names[::-1] if len(names) == 2 else names[:2]
    if len(names) > 2 and first == big:  # so the small blind is dead
        small, big = "", small
    antes = {line.name: line.chips for line in transcript.lines if line.verb is Verb.ANTE}
    for name, verb, blind in (
        (small, Verb.SMALL_BLIND, transcript.small_blind),
        (big, Verb.BIG_BLIND, transcript.big_blind),
    ):
        if name:
            chips = min(blind, seats[name].stack - antes.get(name, 0))
            transcript.lines.append(Line(name, verb, chips))


ROOM = Room("partypoker", "partypoker", r"\*{5} Hand History [fF]or Game (\w+)", read)
