"""Heads-up shove-or-fold for chips, as the charts pose it: one effective stack, in big blinds."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from pokermath.decisions import Choice
from pokermath.equity.tables.two_way import class_table
from pokermath.errors import InputError
from pokermath.kernels.arrays import Floats
from pokermath.preflop.game import PreflopGame
from pokermath.preflop.solver.two_seats import (
    CALLER,
    DEEPEST_FAST_PATH,
    SHOVER,
    ShoverPayoffs,
    opposing_chances,
    solve_two_seats,
)
from pokermath.table.actions import Action, ActionKind
from pokermath.table.price import Price
from pokermath.table.table import Table

SHALLOWEST, USUAL_STACK = 1, 10


@dataclass(frozen=True)
class HeadsUp:
    """Blinds of 0.5 and 1, and both stacks as they are before posting. All in big blinds.

    Antes are posted before the blinds and a big-blind ante after, each as far as the stack goes.
    """

    stack: float
    ante: float = 0.0
    bb_ante: float = 0.0

    def __post_init__(self) -> None:
        if not SHALLOWEST <= self.stack <= DEEPEST_FAST_PATH:
            limits = f"{SHALLOWEST} to {DEEPEST_FAST_PATH}"
            raise InputError(f"A stack is from {limits} big blinds, not {self.stack:,g}.", "stack")
        for name, ante in (("ante", self.ante), ("bb_ante", self.bb_ante)):
            if not ante >= 0:
                raise InputError(f"An ante is 0 or more, not {ante:g}.", name)

    @classmethod
    def at(cls, table: Table) -> "HeadsUp | None":
        """Return the chart that has this very table, if there is one."""
        stack = table.stacks[0]
        if not SHALLOWEST <= stack <= DEEPEST_FAST_PATH:
            return None
        chart = cls(stack, table.ante, table.bb_ante)
        return chart if chart.table == table else None

    @classmethod
    def of(cls, game: PreflopGame) -> "HeadsUp | None":
        """Return the chart that answers this very game, if there is one."""
        chart = cls.at(game.table)
        is_its_game = chart and replace(game, counts_folded_cards=True) == PreflopGame(chart.table)
        return chart if is_its_game else None

    @cached_property
    def table(self) -> Table:
        return Table((self.stack, self.stack), ante=self.ante, bb_ante=self.bb_ante)

    @cached_property
    def payoffs(self) -> ShoverPayoffs:
        return ShoverPayoffs.at(self.table)

    @property
    def small_blind_posts(self) -> float:
        return -self.payoffs.fold

    @property
    def big_blind_posts(self) -> float:
        return self.payoffs.steal

    @property
    def pot(self) -> float:
        """At a showdown."""
        return self.payoffs.win - self.payoffs.lose

    @property
    def price_of_calling(self) -> Price:
        to_call = self.payoffs.win - self.payoffs.steal
        return Price.in_chips(self.pot - to_call, to_call)


@dataclass(frozen=True)
class HeadsUpSolution:
    """A big blind who is all-in from posting calls with everything."""

    game: HeadsUp
    shove: Choice
    call: Choice
    value: float  # the small blind's big blinds a hand
    exploitability: float  # the most that either player gains a hand by a best response
    iterations: int


@lru_cache(maxsize=512)
def solve_heads_up(game: HeadsUp) -> HeadsUpSolution:
    """The Nash equilibrium.

    >>> round(solve_heads_up(HeadsUp(stack=10)).call.share, 3)
    0.374
    """
    found = solve_two_seats(game.payoffs)

    def going_all_in(seat: int, kind: ActionKind) -> Choice:
        action = Action(kind, max(game.table.most_in[seat] - game.ante, 0))
        return Choice(
            action, tuple(found.frequencies[seat].tolist()), tuple(found.evs[seat].tolist())
        )

    shove, call = going_all_in(SHOVER, ActionKind.ALL_IN), going_all_in(CALLER, ActionKind.CALL)
    return HeadsUpSolution(game, shove, call, found.value, found.exploitability, found.iterations)


def against(choice: Choice) -> tuple[Floats, Floats]:
    """For each class: how often the other player makes this choice, and its equity when they do."""
    meetings = opposing_chances() * choice.frequencies
    played = meetings.sum(axis=1)
    return played, (meetings * class_table().equity).sum(axis=1) / played
