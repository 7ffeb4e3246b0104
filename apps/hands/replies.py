"""Hands in the API's shape."""

from collections.abc import Sequence
from typing import Any

from apps.hands.requests import HistoriesRequest
from pokermath.histories.facts import Facts, TournamentKind
from pokermath.histories.hand import Hand
from pokermath.table.actions import Move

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
        **{
            street: _moves_json(moves, is_raised=street == "preflop")
            for street, moves in zip(_STREETS, hand.streets, strict=False)
        },
    }


def _moves_json(moves: Sequence[Move], is_raised: bool) -> list[list[Any]]:
    """The API has no word for all-in. A street's first wager is a bet, and any later one a raise."""
    listed = []
    for seat, action in moves:
        word = ("raise" if is_raised else "bet") if action.is_aggressive else action.kind.value
        listed.append([seat + 1, word, action.amount])
        is_raised |= action.is_aggressive
    return listed
