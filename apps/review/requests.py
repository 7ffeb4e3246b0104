"""What the API is asked to read or to grade."""

from dataclasses import dataclass

from pokermath.histories.facts import Facts
from pokermath.histories.hand import Hand, Skipped
from pokermath.preflop.game import PreflopGame


@dataclass(frozen=True)
class HistoriesRequest:
    hands: tuple[Hand, ...]
    skipped: tuple[Skipped, ...]
    tournaments: dict[tuple[str, str], Facts]  # by room and number


@dataclass(frozen=True)
class Question:
    """One decision for the API to grade. Without a game, it has a reason."""

    number: str
    depth: float
    reason: str = ""
    game: PreflopGame | None = None
    line: tuple[str, ...] = ()
    cards: str = ""
    link: str = ""


@dataclass(frozen=True)
class ReviewRequest:
    questions: tuple[Question, ...]
