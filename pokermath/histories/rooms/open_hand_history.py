"""Open Hand History, the JSON format that trackers and converters write for any room."""

import json
import re
from dataclasses import replace

import msgspec

from pokermath.errors import InputError
from pokermath.histories.printed import TIME, Room, begin, currency_of, read_cards, read_time
from pokermath.histories.transcript import Line, PrintedSeat, Transcript, Verb, deal

# An action's amount is the chips that it adds, even for a raise.
_VERBS = {
    "post ante": Verb.ANTE,
    "post sb": Verb.SMALL_BLIND,
    "post bb": Verb.BIG_BLIND,
    "straddle": Verb.STRADDLE,
    "post extra blind": Verb.EXTRA_BLIND,
    "post dead": Verb.DEAD,
    "fold": Verb.FOLD,
    "check": Verb.CHECK,
    **dict.fromkeys(("call", "bet", "raise"), Verb.ADD),
    **dict.fromkeys(("dealt cards", "shows cards", "mucks cards"), Verb.SHOW),
}
_ADDED = "add to pot", "added to pot"
_MOST_CHIPS = 1e15


class _Player(msgspec.Struct):
    id: int | str
    seat: int
    name: str
    starting_stack: float
    player_bounty: float | None = None


class _Action(msgspec.Struct):
    action: str
    player_id: int | str | None = None
    action_number: int = 0
    amount: float | None = None
    cards: list[str] | None = None


class _Round(msgspec.Struct):
    street: str = ""
    actions: list[_Action] = []
    cards: list[str] | None = None


class _Win(msgspec.Struct):
    player_id: int | str
    win_amount: float
    cashout_amount: float | None = None


class _Pot(msgspec.Struct):
    player_wins: list[_Win] = []
    rake: float | None = None
    jackpot: float | None = None


class _Limit(msgspec.Struct):
    bet_type: str


class _Tournament(msgspec.Struct):
    tournament_number: int | str = ""
    name: str | None = None
    currency: str | None = None
    buyin_amount: float | None = None
    bounty_fee_amount: float | None = None
    initial_stack: float | None = None


class _Hand(msgspec.Struct):
    game_type: str
    bet_limit: _Limit
    dealer_seat: int
    players: list[_Player]
    rounds: list[_Round]
    pots: list[_Pot]
    tournament: bool = False
    tournament_info: _Tournament | None = None
    currency: str | None = None
    start_date_utc: str = ""
    small_blind_amount: float | None = None
    big_blind_amount: float | None = None
    ante_amount: float | None = None
    hero_player_id: int | str | None = None


def read(text: str) -> Transcript:
    try:
        document, _ = json.JSONDecoder().raw_decode(text)  # a list's comma or bracket may follow
        hand = msgspec.convert(document["ohh"], _Hand, strict=False)
    except (ValueError, KeyError, RecursionError):
        raise InputError("It is cut off, or isn't a whole Open Hand History.") from None
    info = hand.tournament_info or _Tournament()
    number = re.fullmatch(r"([\w#-]+)", str(info.tournament_number))
    number = None if number and number[1] == "0" and not hand.tournament else number
    game = f"{hand.game_type} {hand.bet_limit.bet_type}"
    transcript = begin("ohh", number, _plain(info.name or ""), game, is_cash=not hand.tournament)
    transcript.event = replace(
        transcript.event,
        currency=currency_of((hand.currency if transcript.event.is_cash else info.currency) or ""),
        buy_in=_amount(info.buyin_amount),
        bounty=_amount(info.bounty_fee_amount),
        starting_stack=_amount(info.initial_stack),
    )
    transcript.played = read_time(TIME, hand.start_date_utc.replace("T", " "))
    transcript.small_blind = _amount(hand.small_blind_amount)
    transcript.big_blind, transcript.ante = map(_amount, (hand.big_blind_amount, hand.ante_amount))
    names = {player.id: _plain(player.name) for player in hand.players}
    transcript.seats = {
        names[each.id]: PrintedSeat(
            each.seat, _amount(each.starting_stack), _amount(each.player_bounty) or None
        )
        for each in hand.players
    }
    transcript.button = hand.dealer_seat
    transcript.hero = "" if hand.hero_player_id is None else names.get(hand.hero_player_id, "")
    transcript.lines = _lines_of(hand, names)
    if any(pot.rake is not None for pot in hand.pots):
        transcript.rake = sum(_amount(pot.rake) + _amount(pot.jackpot) for pot in hand.pots)
    if transcript.event.is_cash:
        actions = (each for street in hand.rounds for each in street.actions)
        added = (_amount(each.amount) for each in actions if each.action.lower() in _ADDED)
        transcript.added = round(sum(added, 0.0), 2)
    return transcript


def _lines_of(hand: _Hand, names: dict[int | str, str]) -> list[Line]:
    lines = []
    for street in hand.rounds:
        if street.cards:
            lines.append(deal(street.street, read_cards(" ".join(street.cards))))
        for each in sorted(street.actions, key=lambda action: action.action_number):
            if (verb := _VERBS.get(each.action.lower())) and each.player_id in names:
                cards = read_cards(" ".join(each.cards or ()))
                lines.append(Line(names[each.player_id], verb, _amount(each.amount), cards))
    for win in (win for pot in hand.pots for win in pot.player_wins if win.player_id in names):
        paid = (Verb.WIN, win.win_amount), (Verb.CASH_OUT, win.cashout_amount)
        lines += [Line(names[win.player_id], verb, _amount(chips)) for verb, chips in paid if chips]
    return lines


def _plain(name: str) -> str:
    """JSON can spell characters that no database stores."""
    return "".join(filter(str.isprintable, name))


def _amount(given: float | None) -> float:
    if not 0 <= (given or 0) < _MOST_CHIPS:
        raise InputError("One of its amounts can't be read.")
    return round(given or 0.0, 2)


ROOM = Room(
    "ohh",
    "Open Hand History",
    r'\{\s{0,40}"ohh"\s?:\s{0,40}\{()',
    read,
    number=r'"game_number"\s?:\s?"?([\w#-]+)',
)
