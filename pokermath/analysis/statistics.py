"""A tracker's statistics: how often a player had a certain chance, and how often they took it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache
from math import sqrt
from typing import NamedTuple

import numpy as np

from pokermath.histories.hand import Hand
from pokermath.histories.transcript import CRUMB
from pokermath.table.actions import ActionKind

SURE = 1.96  # standard errors, for an interval that holds 95% of the time
_FEWEST_FOR_A_MARGIN = 100  # hands. With fewer, the big pots that set the spread may all be missing


class Response(IntEnum):
    """What a player did, whatever the size."""

    PASS = 0  # fold or check
    CALL = 1
    RAISE = 2  # or bet


RESPONSES = dict.fromkeys(ActionKind, Response.RAISE) | {
    ActionKind.FOLD: Response.PASS,
    ActionKind.CHECK: Response.PASS,
    ActionKind.CALL: Response.CALL,
}
_FOLD, _CALL, _RAISE = ((each,) for each in Response)


@dataclass(frozen=True)
class Statistic:
    name: str
    label: str
    chance: str
    deed: str  # what taking the chance is, such as `defend the big blind`
    taken_by: tuple[Response, ...]  # empty if the end of the hand decides it
    is_preflop: bool = True
    is_spot: bool = True  # it is one kind of decision, and not a sum of several

    @property
    def bit(self) -> int:
        return 1 << STATISTICS.index(self)


# Tallies are stored by place, so a new statistic goes last.
STATISTICS = (
    Statistic(
        "vpip",
        "VPIP",
        "You have a decision before the flop",
        "put chips in",
        _CALL + _RAISE,
        is_spot=False,
    ),
    Statistic("pfr", "PFR", "You have a decision before the flop", "raise", _RAISE, is_spot=False),
    Statistic("open", "Open", "Everyone before you has folded", "open", _RAISE),
    Statistic(
        "steal", "Steal", "It folds to you in the CO, BTN or SB", "raise", _RAISE, is_spot=False
    ),
    Statistic("limp", "Limp", "Everyone before you has folded", "limp", _CALL),
    Statistic(
        "call_open",
        "Call an open",
        "You face the first raise, outside the blinds",
        "call an open",
        _CALL,
    ),
    Statistic(
        "defend_small_blind",
        "Defend the SB",
        "You face the first raise in the small blind",
        "defend the small blind",
        _CALL + _RAISE,
    ),
    Statistic(
        "defend_big_blind",
        "Defend the BB",
        "You face the first raise in the big blind",
        "defend the big blind",
        _CALL + _RAISE,
    ),
    Statistic("three_bet", "3-bet", "You face the first raise, and can raise", "3-bet", _RAISE),
    Statistic(
        "fold_to_three_bet",
        "Fold to a 3-bet",
        "You made the first raise, and face the second",
        "fold to a 3-bet",
        _FOLD,
    ),
    Statistic("four_bet", "4-bet", "You face the second raise, and can raise", "4-bet", _RAISE),
    Statistic(
        "cbet",
        "C-bet",
        "You raised last before the flop, and can bet it first",
        "c-bet",
        _RAISE,
        False,
    ),
    Statistic(
        "fold_to_cbet",
        "Fold to a c-bet",
        "You face a c-bet that nobody has raised",
        "fold to a c-bet",
        _FOLD,
        False,
    ),
    Statistic(
        "check_raise",
        "Check-raise",
        "You checked, face a bet, and can raise",
        "check-raise",
        _RAISE,
        False,
    ),
    Statistic(
        "turn_barrel",
        "Turn barrel",
        "Your c-bet was called, and you can bet the turn first",
        "barrel the turn",
        _RAISE,
        False,
    ),
    Statistic(
        "fold_to_turn_bet",
        "Fold to a turn bet",
        "You face the turn's first bet",
        "fold to a turn bet",
        _FOLD,
        False,
    ),
    Statistic(
        "river_barrel",
        "River barrel",
        "Your turn barrel was called, and you can bet the river first",
        "barrel the river",
        _RAISE,
        False,
    ),
    Statistic(
        "fold_to_river_bet",
        "Fold to a river bet",
        "You face the river's first bet",
        "fold to a river bet",
        _FOLD,
        False,
    ),
    Statistic(
        "showdown", "Went to showdown", "You see the flop", "reach a showdown", (), False, False
    ),
    Statistic(
        "won_at_showdown",
        "Won at showdown",
        "You reach a showdown",
        "win some of the pot",
        (),
        False,
        False,
    ),
)
NAMED = {each.name: each for each in STATISTICS}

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
    after = len(hand.players) - 1 - seat  # seats still to act
    if is_entered or not after:
        return _ANY_TURN
    return _ANY_TURN | _BITS["open"] | _BITS["limp"] | _BITS["steal"] * (after <= 3)


def _facing_a_raise(hand: Hand, seat: int, raisers: list[int], can_raise: bool) -> int:
    if len(raisers) == 1:
        after = len(hand.players) - 1 - seat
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


@dataclass(frozen=True)
class Frequency:
    taken: int
    chances: int

    @property
    def share(self) -> float:
        return self.taken / max(self.chances, 1)

    @property
    def interval(self) -> tuple[float, float]:
        """Return Wilson's 95% interval, which holds for small samples too.

        >>> [round(end, 3) for end in Frequency(6, 7).interval]
        [0.487, 0.974]
        """
        weight = self.chances + SURE**2
        middle = (self.taken + SURE**2 / 2) / weight
        half = SURE * sqrt(self.taken * (1 - self.share) + SURE**2 / 4) / weight
        return max(middle - half, 0.0), min(middle + half, 1.0)


def frequencies(counted: Iterable[tuple[bytes, int]]) -> dict[str, Frequency]:
    """Add up tallies, each given with the number of hands that have it."""
    rows = list(counted)
    tallies = np.frombuffer(b"".join(tally for tally, _ in rows), np.uint8)
    tallies, hands = tallies.reshape(-1, len(STATISTICS)), np.array([n for _, n in rows], int)
    taken, chances = (hands @ (tallies & 15)).tolist(), (hands @ (tallies >> 4)).tolist()
    return dict(zip(NAMED, map(Frequency, taken, chances), strict=True))


@dataclass(frozen=True)
class Winnings:
    """What some hands won, in big blinds."""

    hands: int = 0
    total: float = 0.0
    squares: float = 0.0  # the sum of each hand's result squared

    @property
    def per_100(self) -> float:
        return 100 * self.total / max(self.hands, 1)

    @property
    def margin(self) -> float | None:
        """Return half the width of a 95% interval for `per_100`, or None with too few hands."""
        if self.hands < _FEWEST_FOR_A_MARGIN:
            return None
        variance = max(self.squares - self.total**2 / self.hands, 0) / (self.hands - 1)
        return 100 * SURE * sqrt(variance / self.hands)
