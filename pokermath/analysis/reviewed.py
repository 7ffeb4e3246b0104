"""A hand to review, and what its review holds. Reviews are stored, so a new field needs a default."""

from dataclasses import dataclass, field, replace
from enum import StrEnum, auto

from pokermath.decisions import Decision
from pokermath.histories.played import PlayedHand
from pokermath.histories.turns import Turn, lines_through
from pokermath.kernels.arrays import Floats
from pokermath.preflop.game import PreflopGame, locks_of
from pokermath.preflop.tree.rules import TREES, Rules
from pokermath.ranges import read_range
from pokermath.table.table import Table

KIND = "hand"
# Raise this by hand when a change here, or in either solver, gives any hand another review.
REVIEW_VERSION = 4


@dataclass(frozen=True)
class GivenRange:
    """The range that a player says a seat has after one of its moves."""

    move: int
    text: str


@dataclass(frozen=True)
class HandToReview:
    played: PlayedHand
    rules: Rules = TREES["full"]  # these three are as in `PreflopGame`
    counts_folded_cards: bool = True
    future: int = 0
    ranges: tuple[GivenRange, ...] = ()

    def game_at(self, turn: Turn) -> PreflopGame:
        """Return the game that grades one of the hero's turns before the flop."""
        table, lines = self.played.table, lines_through(self.played)
        rules = replace(self.rules, line=turn.line).simplified().before_the_last_action(table)
        locked = {
            "-".join(line): read_range(given.text).range
            for given in self.ranges
            if given.move < turn.move and isinstance(line := lines[given.move], tuple)
        }
        return PreflopGame(table, rules, locks_of(locked), self.counts_folded_cards, self.future)


class Method(StrEnum):
    """How a decision was priced. The first two only ever clear a play."""

    CHART = auto()  # read off the nearest shipped chart
    SHORTCUT = auto()  # a preflop solve of a smaller tree
    PREFLOP = auto()
    QUICK = auto()
    EXACT = auto()


@dataclass(frozen=True, eq=False)
class Priced:
    """A decision by class, in big blinds or prize money.

    At the hero's decisions after the flop, the class of their cards has those cards' own figures.
    """

    method: Method
    decision: Decision
    played: int
    chart: Table | None = None
    # These are for a decision after the flop.
    mix: tuple[float, ...] = ()  # how often the whole range takes each action
    ranges: int = 0  # the place in `HandReview.ranges` of those that its game starts from
    given: int = 0  # as in `PostflopGame`
    accuracy: float = 0.0  # that a turn or river was solved to
    # For a loss on a turn or river: the least and most that it costs with slightly different ranges.
    cost_span: tuple[float, float] | None = None

    @property
    def shares(self) -> tuple[float, ...]:
        """Return how often the whole range takes each action, on any street."""
        return self.mix or tuple(each.share for each in self.decision.choices)


@dataclass(frozen=True, eq=False)
class ReviewedMove:
    priced: Priced | None = None
    reason: str = ""  # why a decision of the hero's isn't priced
    range_after: Floats | None = None  # [class]: the seat's range once it has made this move
    assumed: str = ""  # that range as text, if it was assumed or given
    equity: float | None = None  # the hero's, against the ranges of `rivals_met`
    needs: float | None = None  # the equity at which the hero's call breaks even
    # On a seat's last move of a street: `range_after` with soft edges, as the next street has it.
    range_carried: Floats | None = None


@dataclass(frozen=True, eq=False)
class HandReview:
    moves: dict[int, ReviewedMove] = field(default_factory=dict)  # up to the hero's last decision
    ranges: list[Floats] = field(default_factory=list)  # each is [player, combo]
