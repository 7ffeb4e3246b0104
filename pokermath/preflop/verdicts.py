"""The grade of an action that was really taken, with what it rests on."""

from dataclasses import dataclass

from pokermath.flops.model import flop_model
from pokermath.grading import grade
from pokermath.preflop.solution import COMMON, PreflopSolution
from pokermath.preflop.tree import PreflopNode

_MOSTLY = 0.5
_NEGLIGIBLE = 1e-3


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
    modelled = 0.0
    if solution.game.rules.flops == "realised":
        modelled = max(_flop_chance(solution, node.children[each]) for each in {played, found.best})
    weight = 1.0 if modelled >= _MOSTLY else modelled
    cost = found.costs[played]
    is_excused = 0 < cost < weight * flop_model().over_a_kind.model * blind
    return Verdict(
        played,
        found.best,
        0.0 if is_excused else cost,
        is_excused,
        rests_on_assumption=bool(solution.assumed),
        rests_on_flops=modelled >= _MOSTLY,
        is_rough=not solution.is_converged or decision.reached < COMMON,
    )


def _flop_chance(solution: PreflopSolution, node: PreflopNode) -> float:
    """Of one with chips behind, over whole ranges."""
    if not node.actions:
        return float(bool(node.betting.playing_on))
    shares = (choice.share for choice in solution.decisions[node.name].choices)
    return sum(
        share * _flop_chance(solution, child)
        for share, child in zip(shares, node.children, strict=True)
        if share > _NEGLIGIBLE
    )
