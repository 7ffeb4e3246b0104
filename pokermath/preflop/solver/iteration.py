"""Solving any preflop tree by fictitious play with a look ahead.

At each iteration every class, at every decision of every seat, moves a shrinking step toward its
best action.
"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from pokermath.cards.combos import CLASS_COUNT
from pokermath.decisions import mean_over_hands
from pokermath.kernels.arrays import Singles
from pokermath.preflop.game import PreflopGame
from pokermath.preflop.solution import PreflopSolution
from pokermath.preflop.solver.assumed_ranges import Assumptions
from pokermath.preflop.solver.evaluator import PlayEvaluator
from pokermath.preflop.solver.judging import Judge
from pokermath.preflop.solver.later_hands import LaterHands, seconds_for_later_hands
from pokermath.preflop.solver.layout import LAST_TIER
from pokermath.preflop.solver.payoffs import (
    empty_payoffs,
    fill_payoffs,
    seconds_for_payoffs,
)
from pokermath.preflop.solver.strategies import (
    Learner,
    first_plays,
)
from pokermath.preflop.solver.tiers import assign_tiers, tier_due
from pokermath.preflop.solver.tuning import Tuning, tuning_for
from pokermath.preflop.solver.two_seats import DEEPEST_FAST_PATH, ShoverPayoffs, solve_two_seats
from pokermath.progress import Progress

_USUAL_ITERATIONS, _MOST_ITERATIONS = 220, 2400
_ROUGH_ITERATIONS = 60  # these swing wildly, so a fine count for them would be wasted
_FIRST_ASSUMPTION = 80  # iterations
_RENEWED, _HELD_FROM = 6, 128  # iterations, for the running means in `called_pots.py`


def has_fast_path(game: PreflopGame) -> bool:
    """Whether the game is for chips, between two seats who can each only fold or go all-in."""
    table = game.table
    is_for_chips = not (table.prizes or table.bounties or table.rake or game.future)
    is_plain = is_for_chips and game.tree.has_only_all_ins and not (game.locks or game.rules.line)
    is_shallow = min(table.stacks) <= DEEPEST_FAST_PATH * table.big_blind
    return is_plain and is_shallow and len(table.stacks) == len(game.tree.decisions) == 2


def seconds_to_solve(game: PreflopGame) -> float:
    """Estimate the time from counts alone. Short stacks play more hands, and so more three-way pots."""
    table, tree = game.table, game.tree
    decisions = len(tree.decisions)
    if tree.has_only_all_ins:
        width = min(1.0, 2 * table.pot / float(np.median(table.stacks)))
        three_way = sum(len(ending.betting.live) == 3 for ending in tree.endings)
        solving = 0.03 + 0.002 * decisions + three_way * (0.002 + 0.012 * width**2)
    else:
        solving = 0.05 + 0.0017 * decisions
    return _seconds_to_price(game) + solving


def _seconds_to_price(game: PreflopGame) -> float:
    return seconds_for_payoffs(game) + seconds_for_later_hands(game)


def solve_preflop(
    game: PreflopGame, is_thorough: bool = False
) -> Iterator[Progress[PreflopSolution]]:
    """A thorough solve takes several times as long, and solves rare decisions like common ones."""
    if has_fast_path(game):
        yield Progress(1.0, solve_by_fast_path(game))
        return
    payoffs, pricing_share = empty_payoffs(game), _seconds_to_price(game) / seconds_to_solve(game)
    later = LaterHands()
    for share in later.solve_after(game):
        yield Progress(pricing_share * share, None)
    for share in fill_payoffs(game, payoffs, later.worth_in(game)):
        yield Progress(pricing_share * (1 if game.future else share), None)
    best = None
    for iterations, best in _iterate(
        game, PlayEvaluator(game, payoffs), tuning_for(game.tree, is_thorough)
    ):
        share = iterations / (iterations + _USUAL_ITERATIONS / 2)
        yield Progress(pricing_share + (1 - pricing_share) * share, best)
    yield Progress(1.0, best)


def solve_by_fast_path(game: PreflopGame) -> PreflopSolution:
    found = solve_two_seats(ShoverPayoffs.at(game.table))
    (shoves, calls), (shove_evs, call_evs) = found.frequencies, found.evs
    return PreflopSolution(
        game,
        frequencies=np.stack([1 - shoves, shoves, 1 - calls, calls]).round(3),
        evs=np.stack([np.zeros(CLASS_COUNT), shove_evs, np.zeros(CLASS_COUNT), call_evs]),
        reaches=np.array([1, mean_over_hands(shoves)]),
        before=(0.0, 0.0),
        values=(found.value, -found.value),
        exploitability=found.exploitability,
        worst_hand=found.worst_hand,
        iterations=found.iterations,
    )


def _iterate(
    game: PreflopGame, evaluator: PlayEvaluator, tuning: Tuning
) -> Iterator[tuple[int, PreflopSolution | None]]:
    """Yield the number of iterations done, and the best solution measured so far."""
    plays, assumptions, earlier = first_plays(game), Assumptions(game, tuning.stepping), 0
    while True:
        for done, best in _converge(game, evaluator, tuning, plays, assumptions):
            if best:
                assumed = assumptions.locks_in(evaluator.layout, best.frequencies)
                best = replace(best, iterations=earlier + done, assumed=assumed)
            yield earlier + done, best
        if best:
            return
        earlier += done


def _converge(
    game: PreflopGame,
    evaluator: PlayEvaluator,
    tuning: Tuning,
    plays: Singles,
    assumptions: Assumptions,
) -> Iterator[tuple[int, PreflopSolution | None]]:
    """Yield as `_iterate` does. End with no solution after assuming a range, so that it starts again."""
    layout, beliefs = evaluator.layout, evaluator.beliefs
    learner, judge = Learner(layout, plays, tuning.stepping), Judge(game, evaluator, tuning)
    next_check, next_refresh = tuning.first_check, 0
    smooth = plays.copy()  # without the plays' small swings
    for done in range(_MOST_ITERATIONS + 1):
        tier = tier_due(done) if tuning.has_tiers else LAST_TIER
        is_whole = tier == LAST_TIER
        evaluator.renewal = _RENEWED / (done + _RENEWED) * (done <= _HELD_FROM)
        if is_whole and done >= next_refresh:
            roughness = max(_ROUGH_ITERATIONS / (done + 1), 1) ** 2
            for _ in evaluator.refresh(plays, tuning.tolerance * roughness):
                yield done, judge.best
            next_refresh = done + min(3 + done // 3, tuning.refresh_every)
        else:
            evaluator.follow(plays, tier)
        if is_whole:
            smooth += np.float32(tuning.smoothing) * (plays - smooth)
        if is_whole and tuning.has_tiers:
            assign_tiers(layout, plays, beliefs.ranges, beliefs.reaches, judge.watched)
        evaluator.find_evs()

        is_due = is_whole and done >= min(next_check, _MOST_ITERATIONS)
        may_assume = is_due or done == _FIRST_ASSUMPTION
        if may_assume and assumptions.make_one(layout, beliefs.ranges, evaluator.evs, plays):
            yield done, None
            return
        learner.learn(evaluator.evs, beliefs.ranges, done, tier)
        assumptions.adapt(layout, beliefs.ranges, evaluator.evs, plays, done)
        if is_due:
            yield from ((done, judge.best) for _ in judge.check(smooth, done))
            next_check = int(done * tuning.check_spacing)
        yield done, judge.best
        if judge.is_satisfied:
            return
