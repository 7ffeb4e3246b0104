"""The grade of an action that was really taken, with what it rests on."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import takewhile

from pokermath.analysis.grading import MOSTLY_FLOPS, grade
from pokermath.preflop.game import PreflopGame
from pokermath.preflop.solution import COMMON, PreflopSolution
from pokermath.preflop.solver.iteration import solve_preflop
from pokermath.preflop.tree.nodes import PreflopNode
from pokermath.progress import Progress

SHORTCUT_MARGIN = 0.1  # big blinds. Leaving early folds unsolved moves EVs by about 0.04
_SOLVED_IN_FULL = 4  # seats

Solver = Callable[[PreflopGame], Iterator[Progress[PreflopSolution]]]


@dataclass(frozen=True)
class Verdict:
    played: int  # both are places among the decision's actions
    best: int
    cost: float  # in the unit of the EVs. A right play costs nothing
    is_excused: bool  # it would have a cost, but for the error of the flop's model
    rests_on_assumption: bool
    rests_on_flops: bool  # most pots see one, after the action played or after the best
    is_rough: bool


@dataclass(frozen=True)
class Judged:
    solution: PreflopSolution
    node: PreflopNode
    verdict: Verdict


def verdict_on(solution: PreflopSolution, node: PreflopNode, hand: int, played: int) -> Verdict:
    decision, blind = solution.decisions[node.path], solution.game.valuation.big_blind_worth
    found = grade(decision, hand, blind, solution.is_locked(node))
    chances = decision.flop_chances
    modelled = 0.0 if chances is None else float(max(chances[played], chances[found.best]))
    return Verdict(
        played,
        found.best,
        found.costs[played],
        found.excused[played],
        rests_on_assumption=bool(solution.assumed),
        rests_on_flops=modelled >= MOSTLY_FLOPS,
        is_rough=not solution.is_converged or decision.reached < COMMON,
    )


def judge(
    game: PreflopGame, line: tuple[str, ...], hand: int, solve: Solver = solve_preflop
) -> Iterator[Progress[Judged]]:
    """Grade the last action of a line. A shortcut may clear it, but never calls it a mistake.

    A seat that folded before anyone entered matters only for its cards. So the shortcut gives it a
    usual range, which leaves a far smaller tree.
    """
    folds = len(list(takewhile("f".__eq__, line[:-1])))
    rules = replace(game.rules, line=line, early_folds=folds).simplified()
    has_shortcut = rules.early_folds and len(game.table.stacks) > _SOLVED_IN_FULL
    for each in [replace(game, rules=rules), game] if has_shortcut else [game]:
        solution = None
        for step in solve(each):
            solution = step.best
            yield Progress(0.99 * step.fraction, None)
        assert solution
        node, played = each.tree.follow(line)[-1]
        if each is game or is_clearly_right(solution, node, hand, played):
            yield Progress(1.0, Judged(solution, node, verdict_on(solution, node, hand, played)))
            return


def is_clearly_right(solution: PreflopSolution, node: PreflopNode, hand: int, played: int) -> bool:
    """Whether the action would still be right if every other gained the shortcut's margin."""
    decision, blind = solution.decisions[node.path], solution.game.valuation.big_blind_worth
    evs = decision.evs + SHORTCUT_MARGIN * blind
    evs[played] = decision.evs[played]
    return not grade(replace(decision, evs=evs), hand, blind, is_locked=True).costs[played]
