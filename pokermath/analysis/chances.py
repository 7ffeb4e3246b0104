"""Finding the chances that each seat had in a hand, and which of them it took.

This follows the chips by itself, since a hand has been through `Betting` already and an import has
no time to do that twice. A test holds the two together.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from pokermath.analysis.statistics import RESPONSES, STATISTICS, Response
from pokermath.histories.hand import Hand
from pokermath.histories.transcript import CRUMB
from pokermath.table.actions import ActionKind

# A set of statistics is a whole number with a bit for each, since an import counts thousands a second.
_BITS = {each.name: each.bit for each in STATISTICS}
_TAKEN_BY = [sum(each.bit for each in STATISTICS if it in each.taken_by) for it in Response]
_ANY_TURN = _BITS["vpip"] | _BITS["pfr"]  # the others count only a seat's first chance in a hand
_BARRELS = 0, _BITS["cbet"], _BITS["turn_barrel"], _BITS["river_barrel"]  # by street
_FOLDS_TO_BETS = 0, _BITS["fold_to_cbet"], _BITS["fold_to_turn_bet"], _BITS["fold_to_river_bet"]


class Chance(NamedTuple):
    """One of a hand's moves."""

    seat: int
    statistics: int  # those for which it is the seat's first chance in the hand
    response: Response


def chances_in(hand: Hand) -> list[Chance]:
    """Return one for each of the hand's moves, on every street."""
    seen, chances = [0] * len(hand.players), []
    for seat, statistics, response in _every_chance(hand):
        chances.append(Chance(seat, statistics & ~seen[seat], response))
        seen[seat] |= statistics
    return chances


def _every_chance(hand: Hand) -> Iterator[tuple[int, int, Response]]:
    seats = range(len(hand.players))
    behind = [player.stack - hand.ante - player.dead_blind for player in hand.players]
    behind[-1] -= hand.bb_ante
    barreller = (
        None  # who raised last before the flop, and has made the only bet on each street since
    )
    for street, moves in enumerate(hand.streets):
        bets = [0.0] * len(seats) if street else list(map(hand.blind_of, seats))
        level = 0.0 if street else max(*bets, hand.big_blind)
        full_raise, acted = max(level, hand.big_blind), set[int]()
        raisers: list[int] = []
        for seat, action in moves:
            if behind[seat] < bets[seat] + CRUMB:  # a room may fold an absent player who is all-in
                statistics = 0
            elif not raisers:
                statistics = _unraised(hand, street, seat, bool(acted), seat == barreller)
            else:
                is_open = seat not in acted or level - bets[seat] > full_raise - CRUMB
                has_chips = min(behind[seat], sorted(behind)[-2]) > level + CRUMB
                statistics = (
                    _facing_a_bet(
                        street, raisers, barreller, seat in acted and is_open and has_chips
                    )
                    if street
                    else _facing_a_raise(hand, seat, raisers, is_open and has_chips)
                )
            yield seat, statistics, (response := RESPONSES[action.kind])
            if action.kind is ActionKind.FOLD:
                behind[seat] = 0
                continue
            acted.add(seat)
            bets[seat] = action.amount
            if response is Response.RAISE:
                raisers.append(seat)
                full_raise, level = max(full_raise, action.amount - level), action.amount
        if street and raisers != [barreller]:
            barreller = None
        elif raisers:
            barreller = raisers[-1]
        behind = [chips - bet for chips, bet in zip(behind, bets, strict=True)]


def _unraised(hand: Hand, street: int, seat: int, is_entered: bool, is_barreller: bool) -> int:
    if street:
        return _BARRELS[street] * is_barreller
    after = hand.seats_after(seat)
    if is_entered or not after:
        return _ANY_TURN
    return _ANY_TURN | _BITS["open"] | _BITS["limp"] | _BITS["steal"] * (after <= 3)


def _facing_a_raise(hand: Hand, seat: int, raisers: list[int], can_raise: bool) -> int:
    if len(raisers) == 1:
        after = hand.seats_after(seat)
        place = ("defend_big_blind", "defend_small_blind", "call_open")[min(after, 2)]
        return _ANY_TURN | _BITS[place] | _BITS["three_bet"] * can_raise
    if len(raisers) == 2:
        opened = _BITS["fold_to_three_bet"] * (seat == raisers[0])
        return _ANY_TURN | opened | _BITS["four_bet"] * can_raise
    return _ANY_TURN


def _facing_a_bet(
    street: int, raisers: list[int], barreller: int | None, can_check_raise: bool
) -> int:
    if len(raisers) > 1:
        return 0
    is_counted = street > 1 or raisers[0] == barreller
    return _FOLDS_TO_BETS[street] * is_counted | _BITS["check_raise"] * can_check_raise


def tallies_of(hand: Hand) -> tuple[bytes, bytes]:
    """Count a hand for its hero, and for the others together.

    A tally has a byte for each statistic: 16 times the chances, plus the times that one was taken.
    Hands with the same tally are alike to every statistic, so a database need only count each kind.
    """
    had, took = [0] * len(hand.players), [0] * len(hand.players)
    for seat, statistics, response in _every_chance(hand):
        took[seat] |= statistics & (_ANY_TURN | ~had[seat]) & _TAKEN_BY[response]
        had[seat] |= statistics
    if hand.board:
        gone = {seat for seat, action in hand.preflop if action.kind is ActionKind.FOLD}
        is_showdown = sum(not player.has_folded for player in hand.players) > 1
        for seat, player in enumerate(hand.players):
            shows = is_showdown and not player.has_folded
            had[seat] |= _BITS["showdown"] * (seat not in gone) | _BITS["won_at_showdown"] * shows
            took[seat] |= (_BITS["showdown"] | _BITS["won_at_showdown"] * (player.won > 0)) * shows
    tallies = list(map(_tally, had, took))
    own, size = tallies.pop(hand.hero or 0), len(STATISTICS)
    return own.to_bytes(size, "little"), sum(tallies).to_bytes(size, "little")


@lru_cache(maxsize=4096)
def _tally(had: int, took: int) -> int:
    places = range(len(STATISTICS))
    return sum((16 * (had >> at & 1) + (took >> at & 1)) << 8 * at for at in places)
