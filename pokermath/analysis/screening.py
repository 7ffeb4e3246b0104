"""Solving a real preflop line to grade it: by a shortcut first, and in full if it is in doubt."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import takewhile

from pokermath.analysis.grading import GradedDecision, grade
from pokermath.decisions import Decision
from pokermath.preflop.game import PreflopGame
from pokermath.preflop.solution import PreflopSolution
from pokermath.preflop.solver.iteration import solve_preflop
from pokermath.preflop.tree.nodes import PreflopNode
from pokermath.progress import Progress

SHORTCUT_MARGIN = 0.1  # big blinds. Leaving early folds unsolved moves EVs by about 0.05
_SOLVED_IN_FULL = 4  # seats

Solver = Callable[[PreflopGame], Iterator[Progress[PreflopSolution]]]


@dataclass(frozen=True)
class Judged:
    """The grade of a line's last action, with the solution and the node that it came from."""

    solution: PreflopSolution
    node: PreflopNode
    graded: GradedDecision


def judge(
    game: PreflopGame, line: tuple[str, ...], hand: int, solve: Solver = solve_preflop
) -> Iterator[Progress[Judged]]:
    """Grade the last action of a line. A shortcut may clear it, but never calls it a mistake.

    A seat that folded before anyone entered matters only for its cards. So the shortcut gives it a
    usual range, which leaves a far smaller tree.
    """
    folds = len(list(takewhile("f".__eq__, line[:-1])))
    rules = replace(
        game.rules, line=max(game.rules.line, line[:-1], key=len), early_folds=folds
    ).simplified()
    has_shortcut = rules.early_folds and len(game.table.stacks) > _SOLVED_IN_FULL
    for each in [replace(game, rules=rules), game] if has_shortcut else [game]:
        solution = None
        for step in solve(each):
            solution = step.best
            yield Progress(0.99 * step.fraction, None)
        assert solution
        node, played = each.tree.follow(line)[-1]
        decision = solution.decisions[node.path]
        margin = SHORTCUT_MARGIN * game.valuation.big_blind_worth
        if each is game or _is_clearly_right(decision, hand, played, margin):
            yield Progress(1.0, Judged(solution, node, grade(decision, hand, played)))
            return


def _is_clearly_right(decision: Decision, hand: int, played: int, margin: float) -> bool:
    """Say whether the action's EV alone would make it right, if every other gained the margin."""
    evs = decision.evs + margin
    evs[played] = decision.evs[played]
    return not grade(replace(decision, evs=evs, is_locked=True), hand, played).cost
