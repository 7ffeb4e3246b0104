"""Shove-or-fold at any table, in the shape that the library and the API have always given it."""

from collections.abc import Mapping
from dataclasses import dataclass

from pokermath.decisions import Choice
from pokermath.preflop.game import PreflopGame, locks_of
from pokermath.preflop.solution import PreflopSolution
from pokermath.preflop.solver.iteration import solve_preflop
from pokermath.progress import finish
from pokermath.ranges import Range
from pokermath.table.table import Table


@dataclass(frozen=True)
class PushFoldSolution:
    """As a `PreflopSolution`, with only the all-in of each decision."""

    decisions: dict[str, Choice]
    reached: dict[str, float]
    before: tuple[float, ...]
    values: tuple[float, ...]
    exploitability: float
    iterations: int
    is_converged: bool

    @classmethod
    def of(cls, solution: PreflopSolution) -> "PushFoldSolution":
        decisions = solution.decisions.items()
        return cls(
            {name: decision.choices[-1] for name, decision in decisions},
            {name: decision.reached for name, decision in decisions},
            solution.before,
            solution.values,
            solution.exploitability,
            solution.iterations,
            solution.is_converged,
        )


def solve_push_fold(
    table: Table, locks: Mapping[str, Range] | None = None, *, count_folded_cards: bool = True
) -> PushFoldSolution:
    """A locked decision plays its range, by each class's mean weight, and the rest adjust to it.

    >>> list(solve_push_fold(Table((10, 10, 0.4))).decisions)
    ['1', '2v1']
    """
    game = PreflopGame(table, locks=locks_of(locks or {}), counts_folded_cards=count_folded_cards)
    return PushFoldSolution.of(finish(solve_preflop(game)))
