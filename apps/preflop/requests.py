"""What the preflop solver's page is asked."""

from dataclasses import dataclass

from apps.ui.study import GridRequest
from apps.web.tournaments import Seat
from pokermath.cards.deck import Cards
from pokermath.preflop.game import PreflopGame
from pokermath.preflop.tree.nodes import PreflopNode
from pokermath.ranges import Range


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
    in_reply: PreflopNode | None  # the decision that the API gives. None means all of them
    grid: GridRequest
    own_chart: Range | None  # for the last action of the decision shown
    lock_fields: dict[str, str]  # the name of the field that locks each action, by its path
    real: RealHand | None = None
