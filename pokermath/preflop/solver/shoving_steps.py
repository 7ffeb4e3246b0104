"""A rough solve of a shove-or-fold tree, in one call.

Its steps are so short that, if Python called each, two threads would mostly wait for the GIL.
"""

import numpy as np

from pokermath.equity.tables.three_way import ThreeWayTable, three_way_table
from pokermath.kernels.arrays import Floats, Singles
from pokermath.kernels.jit import kernel
from pokermath.kernels.lanes import LANES, load, store
from pokermath.preflop.solver.evaluator import PlayEvaluator
from pokermath.preflop.solver.evs import Values, find_evs
from pokermath.preflop.solver.layout import LAST_TIER, TreeArrays, by_class
from pokermath.preflop.solver.reaching_ranges import Beliefs, update_beliefs
from pokermath.preflop.solver.showdowns import (
    ClassTables,
    Showdowns,
    class_tables,
    meet_ranges,
    shift_boards,
    value_showdowns,
)
from pokermath.preflop.solver.strategies import Learner, improve
from pokermath.preflop.solver.three_way import ThreeWays, count_stale
from pokermath.preflop.solver.tuning import Stepping

# For three-way showdowns. Rough counts are enough to find the plays, but not to value them.
ROUGH_TOLERANCE, LAST_TOLERANCE, REFRESH_EVERY = 0.6, 0.15, 12


def learn_and_value(evaluator: PlayEvaluator, learner: Learner, iterations: range) -> None:
    """Do as `follow` or `refresh`, `find_evs` and `learn` would for each. Then refresh once more."""
    steps = learner.steps_at(np.array(iterations)[:, None])
    tables, last_evs = (three_way_table(), class_tables()), by_class(len(learner.plays))
    valuing = evaluator.beliefs, evaluator.showdowns, evaluator.three_ways, evaluator.values
    learning = learner.stepping, last_evs, learner.plays, learner.work
    _iterate(evaluator.layout, LAST_TIER, tables, valuing, learning, steps, False)


@kernel
def _iterate(
    layout: TreeArrays,
    tier: int,
    tables: tuple[ThreeWayTable, ClassTables],
    valuing: tuple[Beliefs, Showdowns, ThreeWays, Values],
    learning: tuple[Stepping, Singles, Singles, Singles],
    steps: Floats,
    as_best_response: bool,
) -> None:
    """`steps` is by [iteration, tier]. A constant for the last would compile `find_evs` again."""
    (beliefs, showdowns, three_ways, values), (stepping, last_evs, plays, work) = valuing, learning
    (_, heads_up), reaches = tables, beliefs.reaches
    for done in range(len(steps) + 1):
        update_beliefs(layout, tier, plays, beliefs)
        meet_ranges(layout, tier, heads_up, beliefs, showdowns)
        if done % REFRESH_EVERY == 0 or done == len(steps):
            shift_boards(layout, tier, heads_up, beliefs, showdowns)
            tolerance = ROUGH_TOLERANCE if done < len(steps) else LAST_TOLERANCE
            row = done - done  # zero, as a variable: a literal would compile the count again
            while row < len(three_ways.nodes):
                row = count_stale(layout, tables, reaches, showdowns, three_ways, tolerance, row)
        value_showdowns(layout, tier, showdowns)
        if done == len(steps):
            break
        find_evs(layout, tier, plays, beliefs, showdowns, as_best_response, values)
        if not done:  # the first iteration has no earlier EVs to look ahead from
            for at in range(0, last_evs.size, LANES):
                store(last_evs, at, load(values.evs, at))
        improve(layout, stepping, steps[done], values.evs, last_evs, beliefs.ranges, plays, work)
