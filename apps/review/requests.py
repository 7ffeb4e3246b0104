"""What the API is asked to grade, and what the replayer is asked to show."""

from dataclasses import dataclass

from pokermath.analysis.reviewed import HandToReview
from pokermath.cards.deck import Cards


@dataclass(frozen=True)
class AskedHand:
    number: str
    asked: HandToReview
    currency: str  # of its prizes
    links: tuple[str, ...]  # to the solver, for each turn before the flop


@dataclass(frozen=True)
class ReviewRequest:
    hands: tuple[AskedHand, ...]


@dataclass(frozen=True)
class Ending:
    """How a hand ended for the hero."""

    net: float | None  # in chips
    shown: tuple[tuple[str, Cards], ...]  # by position


@dataclass(frozen=True)
class ReplayRequest:
    asked: HandToReview
    currency: str
    ending: Ending
    step: int | None = None  # with none, it opens on the costliest decision
    player: int | None = None  # the seat whose range is shown; with none, whoever moves
    hand: int | None = None  # a class


def step_of_move(move: int, street: int) -> int:
    """The replayer's steps count from 1, and dealing a street is a step too."""
    return move + street + 1
