"""What is kept of a solve. These fields are stored, so a new one needs a default."""

from dataclasses import dataclass
from typing import NamedTuple

from pokermath.kernels.arrays import Floats
from pokermath.table.actions import ActionKind


class QuickError(NamedTuple):
    """The mean error in an action's cost, as a share of the starting pot."""

    with_no_bet: float
    facing_a_bet: float


MEASURED_ERROR = QuickError(0.002, 0.01)  # by `python -m benchmarks.quick_flops`


@dataclass(frozen=True)
class Figures:
    combos: int  # distinct
    equity: float
    ev: float  # the chips got back, the pot included; or the prize money gained over giving up
    eqr: float | None  # EV over equity's share of the pot; None with no equity
    value: float | None = None  # what the player is worth in prize money, if there are prizes


@dataclass(frozen=True)
class OpeningAction:
    action: ActionKind
    amount: int
    frequency: float


@dataclass(frozen=True)
class FirstStreet:
    """By path, and last by the hands of the player's range, in the order of their combos."""

    frequencies: dict[str, list[list[float]]]  # [action, hand]
    evs: dict[str, list[list[float]]]  # [player, hand]
    is_quick: bool = False  # it was solved over simplified rivers


class StreetArrays(NamedTuple):
    """A `FirstStreet` as the solver gives it. Only one that will be browsed is turned into lists."""

    frequencies: dict[str, Floats]
    evs: dict[str, list[Floats]]
    is_quick: bool

    def as_kept(self) -> FirstStreet:
        frequencies = {path: each.tolist() for path, each in self.frequencies.items()}
        evs = {path: [each.tolist() for each in both] for path, both in self.evs.items()}
        return FirstStreet(frequencies, evs, self.is_quick)


@dataclass(frozen=True)
class PackedStreet:
    """The street after the first, by the path to it. Each is an array's bytes, first by card."""

    is_coarse: bool  # 8-bit fractions and 16-bit floats; or else twice as many bits
    frequencies: dict[str, bytes]  # [card, slot], as the solver keeps them
    evs: dict[
        str, bytes
    ]  # for a turn: [card, way to a river, both players' hands], in starting pots


@dataclass(frozen=True)
class PostflopSolution:
    # The mean of the players' gains from a best response, in pots. A quick solve can't measure it.
    exploitability: float | None
    iterations: int
    players: list[Figures]
    actions: list[OpeningAction]
    street: FirstStreet
    next_street: PackedStreet | None = None

    @property
    def method(self) -> str:
        return "quick" if self.exploitability is None else "exact"
