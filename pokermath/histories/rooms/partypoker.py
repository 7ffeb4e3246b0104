import re

from pokermath.errors import InputError
from pokermath.histories.printed import (
    CARDS,
    CHIPS,
    IGNORED_CHIPS,
    NAME,
    Patterns,
    Room,
    begin,
    read_cards,
    read_chips,
    read_level,
    read_time,
)
from pokermath.histories.transcript import Line, Transcript, Verb

_MONEY = rf"{CHIPS}(?: +[A-Z]{{3}})?"
_CHIPS = rf"[\[(] ?{_MONEY} ?[\])]\.?"
_TIME = (
    r"(?P<month>[A-Z][a-z]+) (?P<day>\d\d?),? (?P<clock>\d\d:\d\d:\d\d) \w{0,5} ?(?P<year>20\d\d)"
)
_PATTERNS = Patterns(
    seat=rf"Seat (\d+): (.+) \( ?{_MONEY} ?\)",
    after_name=" ",
    verbs=(
        (Verb.FOLD, r"folds()\.?"),
        (Verb.ANTE, rf"posts ante {_CHIPS}"),
        (Verb.SMALL_BLIND, rf"posts small blind {_CHIPS}"),
        (Verb.BIG_BLIND, rf"posts big blind {_CHIPS}"),
        (Verb.BIG_BLIND, rf"posts big blind \+ dead {_CHIPS}"),
        (Verb.STRADDLE, rf"(?:posts straddle|straddles) {_CHIPS}"),
        (Verb.CHECK, r"checks()\.?"),
        (Verb.ADD, rf"(?:calls|bets|raises|is all-In) *{_CHIPS}"),
        (Verb.RAISE_TO, rf"raises {IGNORED_CHIPS} to {CHIPS}"),
        (Verb.SHOW, rf"(?:shows|doesn't show) {CARDS}.*"),
        (Verb.WIN, rf"wins {_MONEY}(?: chips.*| from .*|\.)?"),
        (Verb.CASH_OUT, rf"Cashout Amount is {CHIPS}"),
        (Verb.WIN, rf"balance .*?, collected {CHIPS}, .*"),
    ),
    street=r"\*\* Dealing ((?:Flop|Turn|River) \*\*.*)",
)
_SHOWN = re.compile(rf"^{NAME}(?: Cashed out *)? balance [^\[\n]*{CARDS}", re.MULTILINE)
# The room's software for the Mac spells seats its own way, and runs some lines together.
_MAC_SEAT = re.compile(r"^seat ?(?=\d)", re.MULTILINE)
_MAC_RUN_ON = re.compile(r"(?: is sitting out| show cards\.| wins [$€£][^\n]{1,200}?[a-z]\.)(?=\w)")
_RAKE = re.compile(rf"^Main Pot: .* Rake: {CHIPS}", re.MULTILINE)
_CASH = r"\n[0-9.,]+/[0-9.,]+ Texas Hold"  # a tournament has the word Tourney there
_BLINDS = Verb.SMALL_BLIND, Verb.BIG_BLIND
_NEWER_SLACK = 1e-4  # of the largest stack


def read(text: str) -> Transcript:
    text = _MAC_SEAT.sub("Seat ", _MAC_RUN_ON.sub("\\g<0>\n", text))
    header = text.partition("\nSeat ")[0][:600]
    number = re.search(r"(?:Trny: ?|Tournament #)(\d+)", text)
    newer = re.search(r"\(NL\) \((.*?) ?Tournament #\d+\) \(Buyin (.*?)\)", header)
    older = re.search(r"\nTable (.*?)(?: ?\(\d+\)| #\d+)", header)
    name = " ".join(newer.groups()) if newer else older[1] if older else ""
    # The names that follow may hold a game's name too.
    game = re.split(r"(?<=\([A-Z]{2}\)) ", text.split("\n", 2)[1])[0]
    transcript = begin("partypoker", number, name, game, bool(re.search(_CASH, header)))
    transcript.played = read_time(_TIME, header)
    transcript.wins_include_uncalled = True
    read_level(transcript, rf"\n{CHIPS}/{CHIPS} ", header)
    # The line after the seats is right when the header still has the last level.
    for start in ("", "\n"):
        read_level(transcript, rf"{start}Blinds(?:-Antes)?\({CHIPS}/{CHIPS}(?: -{CHIPS})?\)", text)
    _PATTERNS.fill(transcript, text)
    shown = [(name, cards) for name, cards in _SHOWN.findall(text) if name in transcript.seats]
    transcript.lines += [Line(name, Verb.SHOW, 0, read_cards(cards)) for name, cards in shown]
    if transcript.event.is_cash:
        transcript.rake = read_chips(rake[1]) if (rake := _RAKE.search(text)) else None
        _keep_late_small_blinds_live(transcript.lines)
    elif newer:
        stacks = [seat.stack for seat in transcript.seats.values()]
        transcript.slack += _NEWER_SLACK * max(stacks, default=0)
    else:
        _post_the_blinds(transcript)
    return transcript


def _keep_late_small_blinds_live(lines: list[Line]) -> None:
    """Unlike at other rooms, a small blind that is posted after the big one counts towards a call."""
    verbs = [line.verb for line in lines]
    for at, line in enumerate(lines):
        if line.verb is Verb.SMALL_BLIND and set(_BLINDS) <= set(verbs[:at]):
            lines[at] = line._replace(verb=Verb.EXTRA_BLIND)


def _post_the_blinds(transcript: Transcript) -> None:
    """Either may be left out. The button says who they are, and the first to act confirms it."""
    seats, lines = transcript.seats, transcript.lines
    posted = {line.verb: line.name for line in lines if line.verb in _BLINDS}
    if len(posted) == len(_BLINDS):
        return
    # Someone with no line wasn't dealt in, unless their blind could be all that they had.
    named = {line.name for line in lines}
    names = [
        name
        for name in transcript.after(transcript.button)
        if name in named or seats[name].stack <= transcript.big_blind
    ]
    if len(names) < 2:
        raise InputError("Its seats can't be read.")
    turns = (line for line in lines if line.verb not in (Verb.ANTE, Verb.SHOW, *_BLINDS))
    first = next((line.name for line in turns), "")
    small, big = names[::-1] if len(names) == 2 else names[:2]
    if posted.get(Verb.BIG_BLIND) == small or (len(names) > 2 and first == big):
        small, big = "", small  # the small blind is dead
    antes = {line.name: line.chips for line in lines if line.verb is Verb.ANTE}
    for name, verb, blind in (
        (small, Verb.SMALL_BLIND, transcript.small_blind),
        (big, Verb.BIG_BLIND, transcript.big_blind),
    ):
        if name and verb not in posted:
            lines.append(Line(name, verb, min(blind, seats[name].stack - antes.get(name, 0))))


ROOM = Room("partypoker", "partypoker", r"\*\*\*\*\* Hand History [fF]or Game (\w+)", read)
