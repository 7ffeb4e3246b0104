"""Hands in the API's shape."""

from typing import Any

from apps.hands.requests import HistoriesRequest
from pokermath.histories.facts import Facts, TournamentKind
from pokermath.histories.hand import Hand
from pokermath.table.actions import ActionKind

_STREETS = "preflop", "flop", "turn", "river"
_PAYS_LIKE = {
    TournamentKind.DOUBLE_OR_NOTHING: TournamentKind.SATELLITE,
    TournamentKind.SPIN: TournamentKind.REGULAR,
}


def histories_json(read: HistoriesRequest) -> dict[str, Any]:
    skipped = [{"number": each.number, "reason": each.reason} for each in read.skipped]
    tournaments = [_tournament_json(*key, facts) for key, facts in read.tournaments.items()]
    return {
        "hands": list(map(_hand_json, read.hands)),
        "skipped": skipped,
        "tournaments": tournaments,
    }


def _tournament_json(room: str, number: str, facts: Facts) -> dict[str, Any]:
    """Its figures are only those that the room printed."""
    kind = facts.kind.value if facts.kind else TournamentKind.REGULAR
    figures = {name: getattr(facts, name) for name in ("entrants", "prize_pool", "prizes", "place")}
    return {
        "room": room,
        "number": number,
        "kind": _PAYS_LIKE.get(kind, kind),
        **{name: fact.value if fact else None for name, fact in figures.items()},
    }


def _hand_json(hand: Hand) -> dict[str, Any]:
    figures = ("name", "stack", "bounty", "invested", "won", "cashed_out")
    posts = ("straddle", "extra_blind", "dead_blind")
    event = hand.event
    return {
        "room": event.room,
        "game": "cash" if event.is_cash else "tournament",
        "tournament": None if event.is_cash else event.number,
        "stakes": event.name if event.is_cash else None,
        "number": hand.number,
        "sb": hand.small_blind,
        "bb": hand.big_blind,
        "ante": hand.ante,
        "bb_ante": hand.bb_ante,
        "hero": None if hand.hero is None else hand.hero + 1,
        "cards": None if hand.hero is None else hand.players[hand.hero].cards,
        "board": hand.board,
        "other_boards": hand.other_boards,
        "rake": hand.rake,
        "added": hand.added,
        "seats": [
            {name: getattr(player, name) for name in figures + posts} for player in hand.players
        ],
        **{street: [] for street in _STREETS},
        **{_STREETS[street]: _moves_json(hand, street) for street in range(len(hand.streets))},
    }


def _moves_json(hand: Hand, street: int) -> list[list[Any]]:
    """The API has no word for all-in. A street's first wager is a bet, and any later one a raise.

    A fold has the total that it gives up in a cash hand, and 0 in a tournament, as was released.
    """
    listed, is_raised = [], street == 0
    totals = [hand.blind_of(seat) * (street == 0) for seat in range(len(hand.players))]
    for seat, action in hand.streets[street]:
        word = ("raise" if is_raised else "bet") if action.is_aggressive else action.kind.value
        if not (action.kind == ActionKind.FOLD and hand.event.is_cash):
            totals[seat] = action.amount
        listed.append([seat + 1, word, totals[seat]])
        is_raised |= action.is_aggressive
    return listed
