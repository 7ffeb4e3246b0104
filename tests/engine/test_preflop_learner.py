"""Iterations that run many to a call, against the same taken one by one from Python."""

import pytest

from pokermath.preflop.game import PreflopGame
from pokermath.preflop.solver.evaluator import NO_RECOUNT, PlayEvaluator
from pokermath.preflop.solver.layout import LAST_TIER, by_class
from pokermath.preflop.solver.learner import Learner
from pokermath.preflop.solver.payoffs import empty_payoffs, fill_payoffs
from pokermath.preflop.solver.schedule import (
    MOST_ITERATIONS,
    checks_for,
    rough_schedule,
    schedule_for,
)
from pokermath.preflop.solver.strategies import first_plays, improve
from pokermath.preflop.solver.tiers import assign_tiers
from pokermath.preflop.solver.tuning import tuning_for
from pokermath.preflop.tree.rules import TREES
from pokermath.table.table import Table

SHOVING = PreflopGame(Table((4, 12, 9, 6), bb_ante=1, prizes=(50, 30, 20)))
RAISING = PreflopGame(Table((20, 25, 18, 30), bb_ante=1), TREES["full"])
LARGE = PreflopGame(Table((20,) * 7, bb_ante=1), TREES["full"])  # it pauses within a recount


def start(game):
    list(fill_payoffs(game, payoffs := empty_payoffs(game), game.valuation.worth))
    return PlayEvaluator(game, payoffs), first_plays(game)


def one_by_one(game, schedule, iterations):
    evaluator, plays = start(game)
    layout, beliefs, evs = evaluator.layout, evaluator.beliefs, evaluator.evs
    smooth, last_evs, work = plays.copy(), None, by_class(3 + layout.children.shape[1])
    for done in range(iterations):
        tier, evaluator.renewal = int(schedule.tiers[done]), schedule.renewals[done]
        if schedule.tolerances[done] == NO_RECOUNT:
            evaluator.follow(plays, tier)
        else:
            list(evaluator.refresh(plays, schedule.tolerances[done]))
        if not schedule.steps[done].any():
            continue
        if tier == LAST_TIER:
            smooth += schedule.smoothing * (plays - smooth)
            if schedule.has_tiers:
                assign_tiers(layout, plays, beliefs.ranges, beliefs.reaches)
        evaluator.find_evs()
        last_evs = evs.copy() if last_evs is None else last_evs
        steps = schedule.steps[done, : tier + 1]
        improve(layout, schedule.stepping, steps, evs, last_evs, beliefs.ranges, plays, work)
    return plays, smooth, evaluator.balanced_values()


@pytest.mark.parametrize(
    ("game", "schedule", "iterations"),
    [
        (SHOVING, rough_schedule(range(14, 28)), 15),
        (RAISING, schedule_for(tuning_for(RAISING.tree)), 27),
        (LARGE, schedule_for(tuning_for(LARGE.tree)), 5),
    ],
)
def test_iterations_in_one_call_match_those_taken_one_by_one(game, schedule, iterations):
    evaluator, plays = start(game)
    learner = Learner(evaluator, plays, schedule)
    pauses = len([*learner.learn(until=iterations)])
    assert pauses >= 4 or game is not LARGE
    found = plays, learner.smooth, evaluator.balanced_values()
    for ours, expected in zip(found, one_by_one(game, schedule, iterations), strict=True):
        assert ours == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize("game", [SHOVING, RAISING])
def test_plays_are_measured_only_after_a_whole_walk_and_always_at_the_end(game):
    tuning = tuning_for(game.tree)
    checks = list(checks_for(tuning))
    assert (checks[0], checks[-1]) == (tuning.first_check, MOST_ITERATIONS)
    assert (schedule_for(tuning).tiers[checks] == LAST_TIER).all()
