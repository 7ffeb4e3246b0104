"""What the push/fold pages are asked."""

from dataclasses import dataclass

from apps.core.study import GridRequest
from apps.core.tournaments import Seat
from pokermath.cards.deck import Cards
from pokermath.preflop.game import PreflopGame
from pokermath.preflop.tree import PreflopNode
from pokermath.pushfold.heads_up import HeadsUp
from pokermath.ranges import Range


@dataclass(frozen=True)
class NashRequest:
    game: HeadsUp
    shows_deepest: bool  # for a hand with a gap; or else the end of its first band


@dataclass(frozen=True)
class ChartsRequest:
    game: PreflopGame
    currency: str  # of the prizes
    shown: PreflopNode | None  # None if nobody has a decision
    facing: tuple[str, ...]  # the steps that the sheet answers; none for first in
    grid: GridRequest


@dataclass(frozen=True)
class RealHand:
    """The player is whoever acts last in the line."""

    line: tuple[str, ...]
    cards: Cards  # theirs, if they are known
    net: float | None  # the chips that they won
    board: Cards
    shown: tuple[tuple[str, Cards], ...]  # by position


@dataclass(frozen=True)
class SolverRequest:
    game: PreflopGame
    compared: PreflopGame | None  # with the other payoffs, or as shove-or-fold
    has_prizes: bool  # even if they are set aside just now
    currency: str  # of the prizes
    seats: tuple[Seat, ...]
    shown: PreflopNode | None  # in the tree of `game`. None if nobody has a decision
    wants_every_decision: bool  # in the API
    grid: GridRequest
    own_chart: Range | None  # for the last action of the decision shown
    real: RealHand | None = None
