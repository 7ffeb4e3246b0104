"""What the rooms that print plain text have in common. Each declares its own `Patterns`."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property, lru_cache

from pokermath.errors import InputError
from pokermath.histories.hand import Event
from pokermath.histories.transcript import CRUMB, Line, PrintedSeat, Transcript, Verb, deal

NUMBER = r"[0-9](?:[0-9,.' ]{0,16}[0-9])?k?"
CURRENCIES = "$€£₹¥₮"
CHIPS = rf"[{CURRENCIES}]? ?({NUMBER})(?: ?[$€£₮])?"
IGNORED_CHIPS = CHIPS.replace(f"({NUMBER})", NUMBER)  # the same, with no group
_SYMBOLS = {"USD": "$", "EUR": "€", "GBP": "£", "INR": "₹", "CNY": "¥", "JPY": "¥", "USDT": "₮"}
CARDS = r"\[([^\]\n]{2,30})\]"
NAME = r"(.{1,60}?)"
# From the year down. A room that prints another order has its own.
TIME = r"(?P<year>20\d\d)[-/](?P<month>\d\d)[-/](?P<day>\d\d) (?:- )?(?P<clock>\d\d?:\d\d:\d\d)"

_CARD = re.compile("(?:10|[2-9TJQKA])[cdhs]")
_SEAT_LINES = re.compile(r"(?:^Seat \d{1,5}: .*\n)+", re.MULTILINE)
_BUTTON = re.compile(r"Seat #?(\d{1,3}) is the button")
_DEALT = re.compile(rf"Dealt to (.{{1,60}}) {CARDS}$", re.MULTILINE)
_TOTAL = re.compile(r"^Total [Pp]ot[ (].*", re.MULTILINE)
_FEE = re.compile(rf"\| (?!(?:Main|Side) pot)[A-Za-z ]+?[ (]+{CHIPS}|\| No rake")
_ADDED = re.compile(
    rf"^(?:(?:Cash Drop|Escape) to Pot ?: total|(?:[A-Z]+ )?SPLASH dropped) {CHIPS}$", re.MULTILINE
)
_MUCKED = re.compile(rf"^Seat (\d{{1,3}}): .* mucked {CARDS}", re.MULTILINE)
_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_NO_LIMIT_HOLDEM = re.compile(
    r"hold'?em\W{1,3}(?:no limit|nl\b)|no limit hold'?em|nl +(?:texas )?hold'?em|\bnlh\b|"
    r"hold'?em game table \(nl\)",
    re.IGNORECASE,
)
_OMAHA = re.compile(r"omaha|\bplo|courchevel", re.IGNORECASE)
_OTHER_HOLDEM = re.compile(
    r"\b(?:6\+ ?|(?:split|showtime|swap|tempest|double) )hold|short ?deck|six plus", re.IGNORECASE
)
_OTHER_GAME = re.compile(r"(?<!no )limit|\b(?:[fp]l|l|stud|razz|draw|badugi)\b", re.IGNORECASE)
# Blinds in money, which no tournament has: ($0.05/$0.10), 0.01€/0.02€, or $25 USD NL.
_CASH_STAKES = re.compile(
    rf"[{CURRENCIES}]{NUMBER}/[{CURRENCIES}]?[0-9]|[0-9] ?[$€£]/[0-9]|"
    rf"^[$€£]?[0-9.,]+ +(?:[A-Z]{{3}} +)?(?:fastforward )?NL |cash ?game",
    re.IGNORECASE,
)
UNKNOWN_LAYOUT = "Its layout is unknown to this site."


@dataclass(frozen=True)
class Room:
    name: str
    label: str
    opening: str  # a pattern for where a hand starts, whose one group is its number
    read: Callable[[str], Transcript]  # or raise InputError
    number: str = ""  # a pattern that finds the number further on, if the opening has none


@dataclass(frozen=True)
class Patterns:
    seat: str  # its groups are the number, the name, the stack, and perhaps the bounty
    after_name: str
    verbs: Sequence[tuple[Verb, str]]  # each ends a line, with a group for its chips or cards
    street: str  # its one group starts with the street's name, and holds the cards

    @cached_property
    def _seat(self) -> re.Pattern[str]:
        return re.compile(rf"^{self.seat}", re.MULTILINE)

    @cached_property
    def _line(self) -> re.Pattern[str]:
        """A name can hold any word, so what tells an action is how its line ends."""
        verbs = "|".join(pattern for _, pattern in self.verbs)
        return re.compile(rf"^(?:{self.street}|{NAME}{self.after_name}(?:{verbs})$)", re.MULTILINE)

    def fill(self, transcript: Transcript, text: str) -> Transcript:
        if not (listed := _SEAT_LINES.search(text)):
            raise InputError("It is cut off before its seats.")
        seats, lines = transcript.seats, transcript.lines
        for found in self._seat.finditer(listed[0]):
            number, name, stack, bounty, *_ = *found.groups(), None
            seats[name] = PrintedSeat(
                int(number), read_chips(stack), read_chips(bounty) if bounty else None
            )
        if not seats:
            raise InputError(UNKNOWN_LAYOUT)
        if button := _BUTTON.search(text, 0, listed.start()):
            transcript.button = int(button[1])
        dealt = _DEALT.findall(text, listed.end())
        face_up = {name: read_cards(cards) for name, cards in dealt if name in seats}
        if len(face_up) == 1:  # a hand that shows several players' cards names no hero
            ((transcript.hero, cards),) = face_up.items()
            if len(cards) != 4:
                raise InputError("Your cards in it can't be read.")
        lines += [Line(name, Verb.SHOW, 0.0, cards) for name, cards in face_up.items()]
        for found in self._line.finditer(text, listed.end()):
            group = found.lastindex or 1
            if group == 1:
                lines.append(deal(found[1], read_cards(found[1])))
            elif (name := found[2]) in seats:  # anything else is chat, or a notice
                verb, said = self.verbs[group - 3][0], found[group]
                if verb is Verb.SHOW:
                    lines.append(Line(name, verb, 0.0, read_cards(said)))
                else:
                    lines.append(Line(name, verb, read_chips(said) if said else 0.0))
        for number, cards in _MUCKED.findall(text, listed.end()) if " mucked " in text else ():
            by_number = {seat.number: name for name, seat in seats.items()}
            if name := by_number.get(int(number)):
                lines.append(Line(name, Verb.SHOW, 0.0, read_cards(cards)))
        if transcript.event.is_cash:
            _read_cash_figures(transcript, text, stack=listed[0].rpartition("(")[2])
        return transcript


def _read_cash_figures(transcript: Transcript, text: str, stack: str) -> None:
    """Read the currency from a printed stack, the room's fees, and any money that it added."""
    if symbol := re.search(f"[{CURRENCIES}]", stack):
        transcript.event = replace(transcript.event, currency=symbol[0])
    if (totals := _TOTAL.findall(text)) and (fees := _FEE.findall(totals[-1])):
        transcript.rake = round(sum(read_chips(fee) for fee in fees if fee), 2)
    transcript.added = round(sum(map(read_chips, _ADDED.findall(text)), 0.0), 2)


def read_cards(text: str) -> str:
    return "".join(_CARD.findall(text)).replace("10", "T")


@lru_cache(maxsize=4096)
def read_chips(text: str) -> float:
    """A mark before three digits is for thousands, in any language.

    >>> [read_chips(text) for text in ("1,379", "1 123 698", "432.999", "4500.00", "15.52k")]
    [1379.0, 1123698.0, 432999.0, 4500.0, 15520.0]
    """
    if text.isascii() and text.isdigit() and len(text) < 18:
        return float(text)
    if not re.fullmatch(NUMBER, text):
        raise InputError("One of its amounts can't be read.")
    whole, decimals = re.findall(r"^(.*?)(?:[.,]([0-9]{1,2}))?k?$", text)[0]
    chips = float(f"{re.sub('[^0-9]', '', whole)}.{decimals}")
    return round(chips * 1000, 2) if text.endswith("k") else chips


def read_time(pattern: str, text: str) -> str:
    with suppress(ValueError):
        if found := re.search(pattern, text):
            month = found["month"].lower()
            number = int(month) if month.isdigit() else _MONTHS.index(month[:3]) + 1
            day = datetime(int(found["year"]), number, int(found["day"]))
            return f"{day.date()} {found['clock']:0>8}"
    return ""


def begin(
    room: str, tournament: re.Match[str] | None, name: str, game: str, is_cash: bool = False
) -> Transcript:
    """Start on a hand of no-limit hold'em, or raise InputError to say what else it is.

    `tournament` has its number, and `game` is the part of the header that names the game.
    `is_cash` is any sign of a cash game that the room has, apart from blinds in money.
    """
    if _OMAHA.search(game):
        raise InputError("It is Omaha, not hold'em.")
    is_holdem = _NO_LIMIT_HOLDEM.search(game)
    if _OTHER_HOLDEM.search(game) or (not is_holdem and _OTHER_GAME.search(game)):
        raise InputError("It isn't no-limit hold'em.")
    if is_holdem and tournament:
        return Transcript(Event(room, tournament[1], " ".join(name.split())[:100]))
    if is_holdem and (is_cash or _CASH_STAKES.search(game)):
        return Transcript(Event(room, "", "", is_cash=True), slack=CRUMB)  # `replay` names it
    raise InputError(UNKNOWN_LAYOUT)


def read_level(transcript: Transcript, pattern: str, text: str) -> None:
    """The pattern's groups are the small blind, the big blind, and perhaps the ante."""
    if found := re.search(pattern, text):
        small, big, ante, *_ = *(read_chips(each) if each else 0.0 for each in found.groups()), 0.0
        transcript.small_blind, transcript.big_blind, transcript.ante = small, big, ante


def with_bounty_currency(event: Event, text: str) -> Event:
    found = "bounty)" in text and re.search(rf"([{CURRENCIES}])[0-9.,]{{0,12}} bounty\)", text)
    return replace(event, currency=found[1]) if found else event


def read_money(text: str) -> tuple[list[float], str]:
    """Return the amounts in a buy-in or a prize, and their currency.

    >>> read_money("$2.00/$0.50/0.20 USD"), read_money("0,90€ + 0,10€"), read_money("Free")
    (([2.0, 0.5, 0.2], '$'), ([0.9, 0.1], '€'), ([], ''))
    """
    symbol = re.search(f"[{CURRENCIES}]", text)
    amounts = [read_chips(each.strip()) for each in re.findall(NUMBER, text[:200])]
    return amounts, symbol[0] if symbol else ""


def currency_of(code: str) -> str:
    return _SYMBOLS.get(code.upper(), "")
