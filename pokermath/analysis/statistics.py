"""A tracker's statistics: how often a player had a certain chance, and how often they took it."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum
from math import sqrt

import numpy as np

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
    """Add up what `tallies_of` gives, each tally with the number of hands that have it."""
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
