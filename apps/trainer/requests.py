"""The kinds of drill that a link can ask for."""

from collections.abc import Mapping
from dataclasses import dataclass

from apps.postflop.requests import PostflopRequest
from apps.reports.requests import ReportRequest
from apps.trainer.models import LEAK_COLUMNS
from pokermath.postflop.reports.flop_sets import WeightedFlop
from pokermath.preflop.game import PreflopGame

USUAL_LENGTH = 25
MOST_DRILLED_FLOPS = 50  # since each is solved and kept before the round starts
# The field of a leak's link that holds each column of an Attempt.
LEAK_FIELDS = {"unit": "unit", **{column: column for column in LEAK_COLUMNS}, "depth_band": "band"}


@dataclass(frozen=True)
class RoundOptions:
    length: int | None  # None is endless
    clock: int | None  # seconds a hand
    only_close: bool = False  # deal only the hands that come closest to breaking even
    often: str = ""  # a class to deal more often


@dataclass(frozen=True)
class TableDrill:
    """Chosen decisions of one table, or of the same table at several depths."""

    options: RoundOptions
    decisions: Mapping[PreflopGame, tuple[str, ...]]  # their paths
    positions: tuple[str, ...]  # none means all
    action: str  # shove or call; empty means both
    decision: str  # the only one to drill, if any
    depths: str  # of equal stacks, such as 5-15; empty for a table of one's own
    currency: str = ""  # of the prizes
    spot: str = ""  # one of SPOTS, or `blinds`; empty means all
    is_an_orbit: bool = False  # a table of one's own, with the button on each seat in turn

    @property
    def games(self) -> list[PreflopGame]:
        return list(self.decisions)


@dataclass(frozen=True)
class PostflopDrill:
    """Hands that are played out against a solution, from one point of it."""

    options: RoundOptions
    asked: PostflopRequest
    path: str
    seat: int | None  # none takes either, at random
    report: ReportRequest | None = None  # whose flops are dealt, in place of the game's board

    @property
    def flops(self) -> tuple[WeightedFlop, ...]:
        if not self.report:
            return (WeightedFlop(self.asked.game.board, 1.0),)
        return self.report.flops[:MOST_DRILLED_FLOPS]

    @property
    def games(self) -> list[PostflopRequest]:
        return [self.report.on(flop.cards) for flop in self.flops] if self.report else [self.asked]


@dataclass(frozen=True)
class LeakDrill:
    """The decisions where the player made one kind of mistake."""

    options: RoundOptions
    leak: Mapping[str, str]  # values of an Attempt's fields


@dataclass(frozen=True)
class MissedHandsDrill:
    """The player's missed hands that are due."""

    options: RoundOptions


Drill = TableDrill | PostflopDrill | LeakDrill | MissedHandsDrill
