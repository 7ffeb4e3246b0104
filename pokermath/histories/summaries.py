"""A room's summary of a tournament. Only some list the prizes, but all count the entrants."""

import json
import re
from dataclasses import dataclass, replace

import msgspec

from pokermath.errors import InputError
from pokermath.histories.facts import (
    KNOCKOUTS,
    Fact,
    Facts,
    Source,
    TournamentKind,
    estimated,
    printed,
)
from pokermath.histories.headers import kind_from_name
from pokermath.histories.printed import CURRENCIES, NUMBER, currency_of, read_chips, read_money
from pokermath.table.table import MOST_SEATS

MOST_ENTRANTS = 1_000_000
# Where one starts. GGPoker's words are also in the middle of a hand's first line, and WPN's are
# inside an Open Hand History.
OPENINGS = (
    "PokerStars Tournament #",
    r"^ {0,20}Tournament #\d{1,20},",
    "Winamax Poker - Tournament summary",
    "Tournament ID: ",
    r'\{(?<!:\{)(?<!: \{)\s{0,20}"(?:spec_version|tournament_number)"',
)
_COUNT = r"(\d{1,3}[,. ]\d{3}(?!\d)|\d{1,6})"
_AMOUNT = rf"[{CURRENCIES}]? ?{NUMBER} ?[{CURRENCIES}]?"
# It ends its line or its clause, which points, chips and a ticket's name don't.
_MONEY = rf"({_AMOUNT})(?: (?!FPP)[A-Z]{{3}})?(?=$| \(|\.$| \+)"
_LISTED = re.compile(rf"^{_COUNT}: .*\),(.*)", re.MULTILINE)


@dataclass(frozen=True)
class Summary:
    room: str
    tournament: str
    facts: Facts


def read_summary(text: str) -> Summary | None:
    """Read from a summary's opening to the next. Return None if it says too little."""
    text = "\n".join(line.strip() for line in text.splitlines())
    room, read = next(each for start, each in _READERS.items() if text.startswith(start))
    number = _first(
        r'(?:Tournament #|Tournament summary : .*\(|Tournament ID: |"T#)(\d{1,20})', text
    )
    try:
        facts = read(text)
    except (InputError, ValueError, RecursionError):
        return None
    if not (number and facts.entrants and 2 <= facts.entrants.value <= MOST_ENTRANTS):
        return None
    return Summary(room, number, facts)


def after_summary(earlier: Facts, later: Facts) -> Facts:
    """Add a summary to what is known. Of several, the one with the most entrants is the latest."""
    first, last = sorted(
        (earlier, later), key=lambda each: each.entrants.value if each.entrants else 0
    )
    # Winamax writes one for each entry.
    has_re_entered = bool(first.place and last.place and first.place != last.place)
    return replace(
        first | last, re_entries=max(first.re_entries, last.re_entries, int(has_re_entered))
    )


def _pokerstars(text: str) -> Facts:
    heading = _LISTED.split(text, 1)[0]
    parts, currency = _buy_in(heading)
    listed = {_count(place): prize.strip() for place, prize in _LISTED.findall(text)}
    entrants = max(_count(_first(rf"^{_COUNT} players", text)), len(listed))  # with re-entries
    pool = _money(r"^Total Prize Pool: ", heading)
    target, target_currency = read_money(_first(r"^Target Tournament #\d+ Buy-In: (.*)", heading))
    seats = _count(_first(rf"^{_COUNT} tickets? to the target", heading))
    seats = seats or sum("qualified" in said or "ticket" in said for said in listed.values())
    ticket = printed(round(sum(target), 2), target_currency)
    prizes, kind = _listed_prizes(listed, ticket), None
    if prizes and pool and not ticket and sum(prizes.value) < 0.98 * pool.value:
        prizes = None  # the list is cut short
    if re.search("Satellite|^Target Tournament|ticket$", heading, re.MULTILINE):
        kind = printed(TournamentKind.SATELLITE)
    elif prizes and 2 * len(prizes.value) == entrants > 2 and len(set(prizes.value)) == 1:
        kind = printed(TournamentKind.DOUBLE_OR_NOTHING)
    elif entrants == 3 and pool and parts and abs(pool.value - 3 * parts[0]) > 0.005:
        kind = estimated(TournamentKind.SPIN)
    elif prizes or entrants > MOST_SEATS:  # a single table may be of any kind
        kind = estimated(TournamentKind.REGULAR)
    # An older summary adds the bounty to the buy-in, which leaves the pool short of the entries.
    is_satellite = kind == printed(TournamentKind.SATELLITE)
    if len(parts) == 2 and pool and entrants > 3 and not is_satellite:
        to_prizes = round(pool.value / entrants, 2)
        if to_prizes < 0.9 * parts[0]:
            parts[:1] = to_prizes, round(parts[0] - to_prizes, 2)
    bounty = parts[1] if len(parts) == 3 else 0.0
    if bounty and not is_satellite:
        is_half = bounty > 0.9 * parts[0]
        kind = estimated(TournamentKind.PROGRESSIVE if is_half else TournamentKind.KNOCKOUT)
    return Facts(
        kind,
        printed(entrants),
        printed(parts[0] if parts else 0.0, currency),
        pool,
        prizes,
        printed(seats),
        ticket,
        starting_bounty=estimated(bounty, currency),
        place=_place(text),
        re_entries=_re_entries(text),
        has_late_entry=len(listed) > _count(_first(rf"^{_COUNT} players", text)),
    )


def _listed_prizes(
    listed: dict[int, str], ticket: Fact[float] | None
) -> Fact[tuple[float, ...]] | None:
    """Return None unless every prize is there, which it isn't while anyone is still playing."""
    prizes, currency = [], ""
    for place in range(1, max((place for place in listed if listed[place]), default=0) + 1):
        said = listed.get(place, "")
        cash = _money("^", said)
        parts = [each for each in (cash, ticket if "qualified" in said else None) if each]
        if not parts or ("qualified" in said and not ticket):
            return None
        prizes.append(round(sum(each.value for each in parts), 2))
        currency = parts[0].unit
    return printed(tuple(sorted(prizes, reverse=True)), currency)  # a deal may reorder them


def _ggpoker(text: str) -> Facts:
    parts, currency = _buy_in(text)
    kind = kind_from_name("ggpoker", _first(r"Tournament #\d+, (.*)", text))
    bounty = parts[2] if len(parts) == 3 else 0.0  # after the fee
    if bounty and kind == estimated(TournamentKind.REGULAR):
        kind = estimated(TournamentKind.PROGRESSIVE)
    buy_in = printed(parts[0] if parts else 0.0, currency)
    if buy_in and not bounty and kind and kind.value in KNOCKOUTS:  # its first part holds both
        bounty = buy_in.value / 2
        buy_in = estimated(bounty, currency)
    won = _money(rf"^{_COUNT}[a-z]{{2}} : .*, ", text, may_be_zero=True)
    return Facts(
        kind,
        printed(_count(_first(rf"^{_COUNT} players", text))),
        buy_in,
        _money("^Total Prize Pool: ", text),
        starting_bounty=estimated(bounty, currency),
        place=_place(text),
        won=None if bounty and won and won.value else won,  # it includes the bounties
        re_entries=_re_entries(text),
        pool_has_bounties=bool(bounty),
        has_late_entry=bool(_re_entries(text)),
    )


def _winamax(text: str) -> Facts:
    parts, currency = _buy_in(text)
    kind = kind_from_name("winamax", _first(r"Tournament summary : (.*)\(\d+\)", text))
    sort = _first(r"Type : (\w+)", text)
    if kind == estimated(TournamentKind.REGULAR) and sort not in ("", "normal", "sitngo"):
        kind = printed(TournamentKind.PROGRESSIVE) if sort == "knockout" else None
    has_won = re.search(r"^You won (?!Bounty)", text, re.MULTILINE)
    return Facts(
        kind,
        printed(_count(_first(f"Registered players : {_COUNT}", text))),
        printed(parts[0] if parts else 0.0, currency),
        _money("^Prizepool : ", text),
        starting_bounty=estimated(parts[1] if len(parts) == 3 else 0.0, currency),
        place=_place(text),
        won=_money("^You won ", text) if has_won else Fact(0.0, Source.PRINTED, currency),
        has_late_entry="late registration" in text.lower(),
    )


def _eight_eight_eight(text: str) -> Facts:
    """It names no kind. With rebuys, the buy-in says too little about the pool to be kept."""
    parts, currency = _buy_in(text)
    found = re.search(rf"finished {_COUNT}/{_COUNT}(?: and won (.*))?", text)
    if not found:
        return Facts()
    has_rebuys = re.search("^(?:Rebuy|Add-On):", text, re.MULTILINE)
    return Facts(
        entrants=printed(_count(found[2])),
        buy_in=printed(parts[0] if parts and not has_rebuys else 0.0, currency),
        place=printed(_count(found[1])),
        won=_money("^", found[3] or "0", may_be_zero=True),
    )


class _Finish(msgspec.Struct):
    finish_position: int
    prize: float = 0.0
    ticket_value: float = 0.0


class _WpnSummary(msgspec.Struct):
    player_count: int
    prize_pool: float = 0.0
    currency: str = ""
    tournament_finishes_and_winnings: list[_Finish] = []


def _wpn(text: str) -> Facts:
    found = msgspec.convert(json.JSONDecoder().raw_decode(text)[0], _WpnSummary)
    currency, finishes = currency_of(found.currency), found.tournament_finishes_and_winnings
    listed = {
        each.finish_position: f"{currency}{prize:.2f}"
        for each in finishes
        if (prize := each.prize + each.ticket_value) and each.finish_position <= len(finishes)
    }
    facts = Facts(
        entrants=printed(found.player_count),
        prize_pool=_money("^", f"{currency}{found.prize_pool:.2f}"),
        prizes=_listed_prizes(listed, None),
    )
    has_tickets = any(each.ticket_value for each in finishes)
    return replace(facts, kind=printed(TournamentKind.SATELLITE)) if has_tickets else facts


_READERS = {
    "PokerStars": ("pokerstars", _pokerstars),
    "Tournament #": ("ggpoker", _ggpoker),
    "Winamax": ("winamax", _winamax),
    "Tournament ID": ("888", _eight_eight_eight),
    "{": ("wpn", _wpn),
}


def _buy_in(text: str) -> tuple[list[float], str]:
    """Return its parts in the order printed. One in points or tickets has none."""
    said = _first(r"^Buy-In ?: (.*)", text)
    return ([], "") if re.search("FPP|SC|Pts|ticket", said, re.IGNORECASE) else read_money(said)


def _money(before: str, text: str, may_be_zero: bool = False) -> Fact[float] | None:
    if not (found := re.search(before + _MONEY, text, re.MULTILINE)):
        return None
    (amount, *_), currency = read_money(found.groups()[-1])
    return Fact(amount, Source.PRINTED, currency) if amount or may_be_zero else None


def _place(text: str) -> Fact[int] | None:
    """Without its ending, the number may be one that the room is still writing."""
    return printed(
        _count(_first(rf"You finished (?:the tournament )?in {_COUNT}(?:st|nd|rd|th)", text))
    )


def _re_entries(text: str) -> int:
    return _count(_first(r"You made (\d{1,3}) re-entr", text))


def _first(pattern: str, text: str) -> str:
    found = re.search(pattern, text, re.IGNORECASE | re.MULTILINE)
    return found[1] if found else ""


def _count(text: str) -> int:
    return int(read_chips(text)) if text and text.isascii() else 0
