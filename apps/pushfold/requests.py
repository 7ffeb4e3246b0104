"""What the push/fold pages are asked."""

from dataclasses import dataclass

from apps.core.tournaments import Seat
from pokermath.preflop.game import PreflopGame
from pokermath.preflop.tree import PreflopNode
from pokermath.pushfold.heads_up import HeadsUp
from pokermath.ranges import Range


@dataclass(frozen=True)
class HeadsUpRequest:
    game: HeadsUp
    by_ev: bool  # the charts' colours


@dataclass(frozen=True)
class NashRequest:
    game: HeadsUp
    shows_deepest: bool  # for a hand with a gap; or else the end of its first band


@dataclass(frozen=True)
class DepthRequest:
    game: HeadsUp
    sort: str  # a column
    order: str  # up or down


@dataclass(frozen=True)
class ChartsRequest:
    game: PreflopGame
    seat: int  # whose charts are shown
    by_ev: bool


@dataclass(frozen=True)
class SolverRequest:
    game: PreflopGame
    compared: PreflopGame | None  # in chips if `game` is under ICM, and the other way round
    has_prizes: bool  # even if they are set aside just now
    seats: tuple[Seat, ...]
    shown: PreflopNode | None  # in the tree of `game`. None if nobody has a decision
    by_ev: bool
    own_seat: int | None
    own_hand: int | None  # a class
    own_chart: Range | None  # for the last action of the decision shown
