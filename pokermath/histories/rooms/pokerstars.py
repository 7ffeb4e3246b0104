import re

from pokermath.histories.printed import (
    CARDS,
    CHIPS,
    IGNORED_CHIPS,
    NUMBER,
    TIME,
    Patterns,
    Room,
    begin,
    read_chips,
    read_level,
    read_time,
    with_bounty_currency,
)
from pokermath.histories.transcript import Transcript, Verb

_ALL_IN = "(?: and is all-in| and has reached the .{1,20} cap)?"
# Several other rooms copy these.
STREET = r"\*\*\* (?:FIRST |SECOND |THIRD )?((?:FLOP|TURN|RIVER)(?: \d)? \*\*\*:? .*)"
VERBS = (
    (Verb.FOLD, r"folds()(?: \[.*\])?"),
    (Verb.ANTE, rf"posts (?:the )?(?:ante|bomb pot) {CHIPS}{_ALL_IN}"),
    (Verb.SMALL_BLIND, rf"posts (?:the )?small blind {CHIPS}{_ALL_IN}"),
    (Verb.BIG_BLIND, rf"posts (?:the )?big blind {CHIPS}{_ALL_IN}"),
    (Verb.BIG_BLIND, rf"posts small & big blinds {CHIPS}{_ALL_IN}"),
    (Verb.STRADDLE, rf"(?:posts (?:the |a )?straddle|straddles?) {CHIPS}{_ALL_IN}"),
    (Verb.DEAD, rf"posts (?:missed blind|dead(?: blind)?) {CHIPS}{_ALL_IN}"),
    (Verb.CHECK, "checks()"),
    (Verb.ADD, rf"(?:calls|bets) {CHIPS}{_ALL_IN}"),
    (Verb.RAISE_TO, rf"raises {IGNORED_CHIPS} to {CHIPS}{_ALL_IN}"),
    (Verb.SHOW, rf"shows {CARDS}.*"),
    (Verb.WIN, rf"collected {CHIPS} from .*pot.*"),
    (Verb.CASH_OUT, rf"cashed out the hand for {CHIPS}(?: \|.*)?"),
    (Verb.FINISH, r"finished the tournament in (\d{1,6})[a-z]{2} place.*"),
)
PATTERNS = Patterns(
    seat=rf"Seat (\d+): (.+) \({CHIPS} in chips(?:, [^\d\n]{{0,3}}({NUMBER}) bounty)?\)",
    after_name=":? ",
    verbs=VERBS,
    street=STREET,
)


def read(text: str) -> Transcript:
    header = text.partition("\n")[0]
    # There is no name, so a tournament goes by its buy-in and its table's size.
    buy_in = re.search(r"#\d+, (.{1,40}?) +(?:Hold'em|HOLD'EM)", header)
    size = re.search(r" \d+-max", text[:500])
    name = f"{buy_in[1] if buy_in else ''}{size[0] if size else ''}"
    number = re.search(r"Tournament #(\d+)", header)
    # A play-money table has no currency, but its game comes straight after the hand's number.
    is_cash = bool(re.search(r"#\d+: +(?:\{.*\} +)?Hold'em No Limit \(", header))
    transcript = begin("pokerstars", number, name, header, is_cash)
    transcript.event = with_bounty_currency(transcript.event, text)
    transcript.played = read_time(TIME, header)
    read_level(transcript, rf"\({CHIPS}/{CHIPS}(?:\)| [A-Z-])", header)
    PATTERNS.fill(transcript, text)
    if cap := re.search(rf" - {CHIPS} Cap ", header):
        transcript.cap_stacks(read_chips(cap[1]))
    return transcript


ROOM = Room(
    "pokerstars", "PokerStars", r"PokerStars (?:[A-Z][a-z]+ ){0,2}(?:Hand|Game) #(\d+)", read
)
