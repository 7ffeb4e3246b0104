"""What the API is asked to grade."""

from dataclasses import dataclass

from pokermath.preflop.game import PreflopGame


@dataclass(frozen=True)
class AskedDecision:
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
    questions: tuple[AskedDecision, ...]
