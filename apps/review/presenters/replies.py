"""Hands in the API's shape."""

from typing import Any

from apps.review.requests import HistoriesRequest
from pokermath.histories.hand import Hand


def histories_json(read: HistoriesRequest) -> dict[str, Any]:
    skipped = [{"number": each.number, "reason": each.reason} for each in read.skipped]
    return {"hands": [_hand_json(hand) for hand in read.hands], "skipped": skipped}


def _hand_json(hand: Hand) -> dict[str, Any]:
    figures = ("name", "stack", "bounty", "invested", "won")
    return {
        "room": hand.event.room,
        "tournament": hand.event.number,
        "number": hand.number,
        "sb": hand.small_blind,
        "bb": hand.big_blind,
        "ante": hand.ante,
        "bb_ante": hand.bb_ante,
        "hero": None if hand.hero is None else hand.hero + 1,
        "cards": None if hand.hero is None else hand.players[hand.hero].cards,
        "board": hand.board,
        "seats": [{name: getattr(player, name) for name in figures} for player in hand.players],
        "preflop": [[move.seat + 1, move.kind.value, move.amount] for move in hand.preflop],
    }
