"""Which hands a seat holds at a decision, for dealing them in a drill."""

import numpy as np

from pokermath.cards.combos import CLASS_SIZES
from pokermath.decisions import Decision
from pokermath.equity.tables.two_way import class_table
from pokermath.kernels.arrays import Floats
from pokermath.preflop.solution import PreflopSolution
from pokermath.preflop.tree.nodes import PreflopNode

_CLOSE_SHARE = 0.2


def deal_chances(solution: PreflopSolution, node: PreflopNode) -> Floats:
    """Return how often the actor holds each class, allowing for the cards that opponents hold."""
    weights = CLASS_SIZES * solution.range_at(node, node.seat)
    for seat in node.betting.opponents_in:
        weights *= class_table().unblocked @ solution.range_at(node, seat)
    return np.asarray(weights / weights.sum())


def close_chances(chances: Floats, decision: Decision) -> Floats:
    """Keep only the fifth of the hands dealt whose best two actions are closest in EV."""
    second, best = np.sort(decision.evs, axis=0)[-2:]
    gaps = best - second
    order = np.argsort(gaps)
    widest = gaps[order[np.searchsorted(chances[order].cumsum(), _CLOSE_SHARE)]]
    close = chances * (gaps <= widest)
    return np.asarray(close / close.sum())
