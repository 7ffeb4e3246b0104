"""Running a solve's iterations, many to a call.

Their steps are so short that, if Python called each, two threads would mostly wait for the GIL.
"""

from collections.abc import Iterator

from pokermath.kernels.arrays import Singles
from pokermath.kernels.jit import bare_helper, kernel
from pokermath.kernels.lanes import LANES, load, spread, store
from pokermath.preflop.solver.evaluator import NO_RECOUNT, PlayEvaluator, Valuing, take_up
from pokermath.preflop.solver.evs import find_evs
from pokermath.preflop.solver.layout import LAST_TIER, by_class
from pokermath.preflop.solver.schedule import Schedule
from pokermath.preflop.solver.strategies import improve
from pokermath.preflop.solver.tiers import assign_tiers

# A call pauses after about 30 ms of work, in nodes walked. A three-way recount is like many nodes.
_WORK_PER_PAUSE, _WORK_TO_RECOUNT = 20_000, 200


class Learner:
    """Takes the steps of fictitious play, changing `plays` in place."""

    def __init__(self, evaluator: PlayEvaluator, plays: Singles, schedule: Schedule) -> None:
        self.evaluator, self.schedule = evaluator, schedule
        self.plays, self.done = plays, 0
        self.smooth = plays.copy()  # without the plays' small swings
        self._last_evs = by_class(len(plays))
        self._work = by_class(3 + evaluator.layout.children.shape[1])

    def learn(self, until: int) -> Iterator[None]:
        """Go on until this many iterations are done, yielding between calls to pause."""
        evaluator, schedule, row = self.evaluator, self.schedule, 0
        arrays = self.plays, self.smooth, self._last_evs, self._work
        while self.done < until:
            self.done, row = _iterate(
                evaluator.arrays, schedule, arrays, self.done, until, row, False
            )
            evaluator.renewal = float(schedule.renewals[self.done - 1])
            if self.done < until:
                yield


@kernel
def _iterate(
    valuing: Valuing,
    schedule: Schedule,
    learning: tuple[Singles, Singles, Singles, Singles],
    first: int,
    until: int,
    row: int,
    as_best_response: bool,
) -> tuple[int, int]:
    """Return the iteration to go on from after a pause, and the row that its recount has reached.

    The last argument is always False, but a constant would compile `find_evs` again.
    """
    layout, beliefs, values = valuing.layout, valuing.beliefs, valuing.values
    plays, smooth, last_evs, work = learning
    spent = 0
    for done in range(first, until):
        if spent > _WORK_PER_PAUSE:
            return done, row
        tier, tolerance = schedule.tiers[done], schedule.tolerances[done]
        row = take_up(valuing, plays, tier, tolerance, schedule.renewals[done], row)
        if row:
            return done, row
        recounts = len(valuing.three_ways.nodes) * (tolerance != NO_RECOUNT)
        spent += len(plays) + _WORK_TO_RECOUNT * recounts
        if not schedule.steps[done, 0]:
            continue
        if tier == LAST_TIER and schedule.smoothing:
            _move_toward(smooth, plays, schedule.smoothing)
        if tier == LAST_TIER and schedule.has_tiers:
            assign_tiers(layout, plays, beliefs.ranges, beliefs.reaches)
        find_evs(layout, tier, plays, beliefs, valuing.showdowns, as_best_response, values)
        if not done:  # the first iteration has no earlier EVs to look ahead from
            _move_toward(last_evs, values.evs, 1.0)
        steps = schedule.steps[done, : tier + 1]
        improve(layout, schedule.stepping, steps, values.evs, last_evs, beliefs.ranges, plays, work)
    return until, row


@bare_helper
def _move_toward(figures: Singles, goals: Singles, share: float) -> None:
    for at in range(0, figures.size, LANES):
        now = load(figures, at)
        store(figures, at, now + spread(share) * (load(goals, at) - now))
