"""What the push/fold pages are asked."""

from dataclasses import dataclass

from apps.ui.study import GridRequest
from pokermath.preflop.charts.heads_up import HeadsUp
from pokermath.preflop.game import PreflopGame
from pokermath.preflop.tree.nodes import PreflopNode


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
