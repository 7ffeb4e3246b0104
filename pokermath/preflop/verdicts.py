"""The grade of an action that was really taken, with what it rests on."""

from dataclasses import dataclass

from pokermath.grading import MOSTLY_FLOPS, grade
from pokermath.preflop.solution import COMMON, PreflopSolution
from pokermath.preflop.tree import PreflopNode


@dataclass(frozen=True)
class Verdict:
    played: int  # both are places among the decision's actions
    best: int
    cost: float  # in the unit of the EVs. A right play costs nothing
    is_excused: bool  # it would have a cost, but for the error of the flop's model
    rests_on_assumption: bool
    rests_on_flops: bool  # most pots see one, after the action played or after the best
    is_rough: bool


def verdict_on(solution: PreflopSolution, node: PreflopNode, hand: int, played: int) -> Verdict:
    decision, blind = solution.decisions[node.name], solution.game.valuation.big_blind_worth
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
