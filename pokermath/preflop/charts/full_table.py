"""Shove-or-fold at any table, in the shape that the library gives it."""

from collections.abc import Mapping
from dataclasses import dataclass

from pokermath.decisions import Choice
from pokermath.preflop.game import PreflopGame, locks_of
from pokermath.preflop.seat_names import all_in_path, by_seat_name
from pokermath.preflop.solver.iteration import solve_preflop
from pokermath.preflop.tree.nodes import tree_of
from pokermath.progress import finish
from pokermath.ranges import Range
from pokermath.table.table import Table


@dataclass(frozen=True)
class PushFoldSolution:
    """A `PreflopSolution` with only the all-in of each decision, which is named by its seats."""

    decisions: dict[str, Choice]
    reached: dict[str, float]
    before: tuple[float, ...]
    values: tuple[float, ...]
    exploitability: float
    iterations: int
    is_converged: bool


def solve_push_fold(
    table: Table, locks: Mapping[str, Range] | None = None, *, count_folded_cards: bool = True
) -> PushFoldSolution:
    """A locked decision plays its range, by each class's mean weight, and the rest adjust to it.

    >>> list(solve_push_fold(Table((10, 10, 0.4))).decisions)
    ['1', '2v1']
    """
    ranges = {all_in_path(tree_of(table), name): held for name, held in (locks or {}).items()}
    game = PreflopGame(table, locks=locks_of(ranges), counts_folded_cards=count_folded_cards)
    solution = finish(solve_preflop(game))
    decisions = {name: solution.decisions[node.path] for name, node in by_seat_name(table).items()}
    return PushFoldSolution(
        {name: decision.choices[-1] for name, decision in decisions.items()},
        {name: decision.reached for name, decision in decisions.items()},
        solution.before,
        solution.values,
        solution.exploitability,
        solution.iterations,
        solution.is_converged,
    )
