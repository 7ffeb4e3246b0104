"""What is kept of a solve, which is its first street. These fields are the stored JSON's."""

from dataclasses import dataclass

from pokermath.table.actions import ActionKind


@dataclass(frozen=True)
class Figures:
    combos: int  # distinct
    equity: float
    ev: float  # the chips got back, the pot included
    eqr: float | None  # EV over equity's share of the pot; None with no equity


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


@dataclass(frozen=True)
class PostflopSolution:
    exploitability: float  # the mean of the players' gains from a best response, in pots
    iterations: int
    players: list[Figures]
    actions: list[OpeningAction]
    street: FirstStreet
