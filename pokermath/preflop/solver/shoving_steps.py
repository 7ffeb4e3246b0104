"""Many iterations of a shove-or-fold tree in one call.

Such a tree's iteration is so short that two threads would spend much of it waiting for the GIL.
"""

import numpy as np

from pokermath.kernels.arrays import Floats, Singles
from pokermath.kernels.jit import bare_kernel
from pokermath.preflop.solver.evaluator import PlayEvaluator
from pokermath.preflop.solver.evs import Values, find_evs
from pokermath.preflop.solver.layout import TreeArrays
from pokermath.preflop.solver.reaching_ranges import Beliefs, update_beliefs
from pokermath.preflop.solver.showdowns import (
    ClassTables,
    Showdowns,
    class_tables,
    meet_ranges,
    value_showdowns,
)
from pokermath.preflop.solver.strategies import Learner, improve
from pokermath.preflop.solver.tuning import Stepping


def follow_and_learn(evaluator: PlayEvaluator, learner: Learner, iterations: range) -> None:
    """Do as `follow`, `find_evs` and `learn` would for each. The learner must have learned once."""
    assert learner.last_evs is not None
    steps = learner.steps_at(np.array(iterations)[:, None])
    valuing = evaluator.beliefs, evaluator.showdowns, evaluator.values
    learning = learner.stepping, learner.last_evs, learner.plays, learner.work
    _iterate(evaluator.layout, class_tables(), valuing, learning, steps, False)


@bare_kernel
def _iterate(
    layout: TreeArrays,
    tables: ClassTables,
    valuing: tuple[Beliefs, Showdowns, Values],
    learning: tuple[Stepping, Singles, Singles, Singles],
    steps: Floats,
    as_best_response: bool,
) -> None:
    """`steps` is by [iteration, tier]. A constant for the last would compile `find_evs` again."""
    (beliefs, showdowns, values), (stepping, last_evs, plays, work) = valuing, learning
    tier = steps.shape[1] - 1
    for done in range(len(steps)):
        update_beliefs(layout, tier, plays, beliefs)
        meet_ranges(layout, tier, tables, beliefs, showdowns)
        value_showdowns(layout, tier, showdowns)
        find_evs(layout, tier, plays, beliefs, showdowns, as_best_response, values)
        improve(layout, stepping, steps[done], values.evs, last_evs, beliefs.ranges, plays, work)
