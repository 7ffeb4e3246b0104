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
from pokermath.preflop.solver.learner import Learner
from pokermath.preflop.solver.payoffs import empty_payoffs, fill_payoffs, seconds_for_payoffs
from pokermath.preflop.solver.schedule import checks_for, schedule_for
from pokermath.preflop.solver.strategies import first_plays
from pokermath.preflop.solver.tuning import Tuning, tuning_for
from pokermath.preflop.solver.two_seats import DEEPEST_FAST_PATH, ShoverPayoffs, solve_two_seats
from pokermath.progress import Progress

_USUAL_ITERATIONS = 220
_FIRST_ASSUMPTION = 80  # iterations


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
    layout, ranges, evs = evaluator.layout, evaluator.beliefs.ranges, evaluator.evs
    learner, judge = Learner(evaluator, plays, schedule_for(tuning)), Judge(game, evaluator, tuning)
    for last in (_FIRST_ASSUMPTION, *checks_for(tuning)):
        while assumptions.is_adapting and (done := learner.done) <= last:
            yield from ((done, judge.best) for _ in learner.learn(until=done + 1))
            assumptions.adapt(layout, ranges, evs, plays, done)
            yield done, judge.best
        yield from ((learner.done, judge.best) for _ in learner.learn(until=last + 1))
        if assumptions.make_one(layout, ranges, evs, plays):
            yield last, None
            return
        if last != _FIRST_ASSUMPTION:
            yield from ((last, judge.best) for _ in judge.check(learner.smooth, last))
            yield last, judge.best
        if judge.is_satisfied:
            return
