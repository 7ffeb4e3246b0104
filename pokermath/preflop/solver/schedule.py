"""What each iteration of a solve does. All of it is known before the first."""

from functools import cache
from typing import NamedTuple

import numpy as np

from pokermath.kernels.arrays import Floats, Integers
from pokermath.preflop.solver.evaluator import NO_RECOUNT
from pokermath.preflop.solver.layout import LAST_TIER
from pokermath.preflop.solver.tiers import tier_due
from pokermath.preflop.solver.tuning import Stepping, Tuning

MOST_ITERATIONS = 2400
_ROUGH_ITERATIONS = 60  # these swing wildly, so a fine count for them would be wasted
_RENEWED, _HELD_FROM = 6, 128  # iterations, for the running means in `called_pots.py`
_ROUGH_STEPPING = Stepping(look_ahead=2.0, clear_gap=0.2)
# Rough counts of three-way showdowns are enough to find the plays, but not to value them.
_ROUGH_TOLERANCE, _LAST_TOLERANCE, _ROUGH_RECOUNT_EVERY = 0.6, 0.15, 12
_TIER_LAG = 1.2  # each later tier steps as if it had done this many times fewer iterations


class Schedule(NamedTuple):
    stepping: Stepping
    smoothing: float  # see `Tuning`
    has_tiers: bool
    tiers: Integers  # [iteration]: the last that it works on
    tolerances: Floats  # [iteration]: for the recount, or NO_RECOUNT
    renewals: Floats  # [iteration]: see `add_flop_betting`
    # [iteration, tier]: the share of play that moves. With none, plays are only valued.
    steps: Floats


def _steps_at(stepping: Stepping, iterations: Integers) -> Floats:
    size, lags = stepping.step_size, _TIER_LAG ** np.arange(LAST_TIER + 1)
    return np.asarray(size / (iterations[:, None] / lags + 1 + size))


@cache
def schedule_for(tuning: Tuning) -> Schedule:
    iterations = np.arange(MOST_ITERATIONS + 1)
    tiers = [tier_due(done) if tuning.has_tiers else LAST_TIER for done in range(len(iterations))]
    tolerances, next_recount = np.full(len(iterations), NO_RECOUNT), 0
    for done, tier in enumerate(tiers):
        if tier == LAST_TIER and done >= next_recount:
            tolerances[done] = tuning.tolerance * max(_ROUGH_ITERATIONS / (done + 1), 1) ** 2
            next_recount = done + min(3 + done // 3, tuning.refresh_every)
    return Schedule(
        tuning.stepping,
        tuning.smoothing,
        tuning.has_tiers,
        tiers=np.array(tiers, np.int64),
        tolerances=tolerances,
        renewals=_RENEWED / (iterations + _RENEWED) * (iterations <= _HELD_FROM),
        steps=_steps_at(tuning.stepping, iterations),
    )


@cache
def rough_schedule(iterations: range) -> Schedule:
    """Take the steps of these iterations in a shove-or-fold tree, and then value the plays."""
    count = len(iterations) + 1
    tolerances = np.full(count, NO_RECOUNT)
    tolerances[::_ROUGH_RECOUNT_EVERY], tolerances[-1] = _ROUGH_TOLERANCE, _LAST_TOLERANCE
    steps = _steps_at(_ROUGH_STEPPING, iterations.start + np.arange(count))
    steps[-1] = 0
    tiers = np.full(count, LAST_TIER, np.int64)
    return Schedule(_ROUGH_STEPPING, 0.0, False, tiers, tolerances, np.ones(count), steps)


@cache
def checks_for(tuning: Tuning) -> tuple[int, ...]:
    """List the iterations after which the plays are measured. Each works on the whole tree."""
    checks, due = [], tuning.first_check
    for done in np.flatnonzero(schedule_for(tuning).tiers == LAST_TIER).tolist():
        if done >= min(due, MOST_ITERATIONS):
            checks.append(done)
            due = int(done * tuning.check_spacing)
    return tuple(checks)
