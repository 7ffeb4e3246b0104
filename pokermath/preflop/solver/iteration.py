"""Solving any preflop tree by fictitious play with a look ahead.

At each iteration every class, at every decision of every seat, moves a shrinking step toward its
best action.
"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from pokermath.cards.combos import CLASS_COUNT
from pokermath.decisions import mean_over_hands
from pokermath.kernels.arrays import Flags, Floats, Singles
from pokermath.preflop.game import PreflopGame
from pokermath.preflop.solution import COMMON, TARGET, PreflopSolution
from pokermath.preflop.solver.assumed_ranges import Assumptions
from pokermath.preflop.solver.evaluator import PlayEvaluator
from pokermath.preflop.solver.later_hands import LaterHands, seconds_for_later_hands
from pokermath.preflop.solver.layout import LAST_TIER, TreeArrays, padded
from pokermath.preflop.solver.payoffs import (
    empty_payoffs,
    fill_payoffs,
    seconds_for_payoffs,
    worth_before,
)
from pokermath.preflop.solver.strategies import (
    Learner,
    first_plays,
    free_actions,
    tidied,
    with_traces,
)
from pokermath.preflop.solver.tiers import assign_tiers, tier_due
from pokermath.preflop.solver.tuning import tuning_for
from pokermath.preflop.solver.two_seats import DEEPEST_FAST_PATH, ShoverPayoffs, solve_two_seats
from pokermath.progress import Progress

_USUAL_ITERATIONS, _MOST_ITERATIONS = 200, 4000
_ROUGH_ITERATIONS = 60  # these swing wildly, so a fine count for them would be wasted
_FIRST_ASSUMPTION = 80  # iterations
_PATIENCE = 300  # iterations, before a chart may be less clean
_EV_DECIMALS = 4  # of a big blind, and far finer than the model's error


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
    else:  # a larger tree takes more iterations too
        solving = 0.05 + 0.009 * decisions * (1 + decisions / 1500)
    return _seconds_to_price(game) + solving


def _seconds_to_price(game: PreflopGame) -> float:
    return seconds_for_payoffs(game) + seconds_for_later_hands(game)


def solve_preflop(game: PreflopGame) -> Iterator[Progress[PreflopSolution]]:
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
    for iterations, best in _iterate(game, PlayEvaluator(game, payoffs)):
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
    game: PreflopGame, evaluator: PlayEvaluator
) -> Iterator[tuple[int, PreflopSolution | None]]:
    """Yield the number of iterations done, and the best solution measured so far."""
    plays, assumptions, earlier = first_plays(game), Assumptions(game), 0
    while True:
        for done, best in _converge(game, evaluator, plays, assumptions):
            if best:
                best = replace(best, iterations=earlier + done, assumed=tuple(assumptions.made))
            yield earlier + done, best
        if best:
            return
        earlier += done


def _converge(
    game: PreflopGame, evaluator: PlayEvaluator, plays: Singles, assumptions: Assumptions
) -> Iterator[tuple[int, PreflopSolution | None]]:
    """Yield as `_iterate` does. End with no solution after assuming a range, so that it starts again."""
    tuning, layout = tuning_for(game.tree), evaluator.layout
    learner, is_real = Learner(layout, plays, tuning.stepping), _real_nodes(game)
    best, next_check, next_refresh = None, tuning.first_check, 0
    smooth = plays.copy()  # without the plays' small swings
    for done in range(_MOST_ITERATIONS + 1):
        tier = tier_due(done) if tuning.has_tiers else LAST_TIER
        if tier == LAST_TIER and done >= next_refresh:
            roughness = max(_ROUGH_ITERATIONS / (done + 1), 1) ** 2
            for _ in evaluator.refresh(plays, tuning.tolerance * roughness):
                yield done, best
            next_refresh = done + min(3 + done // 3, tuning.refresh_every)
        else:
            evaluator.follow(plays, tier)
        if tuning.has_tiers and tier == LAST_TIER:
            ranges, reaches = evaluator.beliefs.ranges, evaluator.beliefs.reaches
            assign_tiers(layout, plays, ranges, reaches, is_real | (reaches >= COMMON))
        if tier == LAST_TIER:
            smooth += np.float32(tuning.smoothing) * (plays - smooth)
        evaluator.find_evs()
        evs, is_due = evaluator.evs, tier == LAST_TIER and done >= min(next_check, _MOST_ITERATIONS)
        ranges = evaluator.beliefs.ranges
        if (is_due or done == _FIRST_ASSUMPTION) and assumptions.make_one(
            evaluator.layout, ranges, evs, plays
        ):
            yield done, None
            return
        if is_due:
            evs, ranges = evs.copy(), padded(ranges[:, :CLASS_COUNT])  # measuring changes them
            # Clean ranges are easier to learn, but cleaning a narrow one can cost too much accuracy.
            for leftover in tuning.leftovers[: None if done >= _PATIENCE else 1]:
                tidy = tidied(layout, smooth, evs, ranges, leftover)
                # With slack, so that a count just due doesn't jolt EVs that the plays haven't seen.
                for _ in evaluator.refresh(with_traces(tidy, smooth), 1.5 * tuning.tolerance):
                    yield done, best
                latest = _measure(game, evaluator, tidy, done, is_real)
                if _is_good_enough(latest):
                    yield done, latest
                    return
                best = replace(min(best or latest, latest, key=_shortfall), iterations=done)
            next_check = int(done * tuning.check_spacing)
        yield done, best
        learner.learn(evs, ranges, done, tier)


def _real_nodes(game: PreflopGame) -> Flags:
    """Mark the nodes along the real line. They are solved as closely as common ones."""
    line = game.rules.line
    return np.array([node.steps == line[: len(node.steps)] for node in game.tree.nodes])


def _shortfall(solution: PreflopSolution) -> float:
    return max(solution.exploitability / TARGET, solution.worst_hand / solution.worst_hand_target)


def _is_good_enough(solution: PreflopSolution) -> bool:
    return any(
        solution.iterations >= least
        and solution.exploitability <= gain
        and solution.worst_hand <= loss * solution.worst_hand_target
        for least, gain, loss in tuning_for(solution.game.tree).good_enough
    )


def _measure(
    game: PreflopGame, evaluator: PlayEvaluator, plays: Floats, iterations: int, is_real: Flags
) -> PreflopSolution:
    layout, reaches = evaluator.layout, evaluator.beliefs.reaches
    gains = evaluator.find_evs(as_best_response=True) - evaluator.find_evs()
    evs = evaluator.evs[:, :CLASS_COUNT].astype(float)
    rows = np.argsort(layout.parents[1:], kind="stable") + 1  # the actions, decision by decision
    firsts = layout.parents[rows] + 1  # a decision's first action comes straight after it
    before = worth_before(game)
    values = before + evaluator.balanced_values() * game.valuation.big_blind_worth
    return PreflopSolution(
        game,
        frequencies=plays[rows],
        evs=np.round(evs[rows] - evs[firsts], _EV_DECIMALS) + 0.0,
        reaches=reaches[layout.widths > 0],
        before=tuple(before.tolist()),
        values=tuple(values.tolist()),
        exploitability=max(float(gains.max()), 0.0),
        worst_hand=_worst_hand(layout, plays, evs, is_real | (reaches >= COMMON)),
        iterations=iterations,
    )


def _worst_hand(layout: TreeArrays, plays: Floats, evs: Floats, is_watched: Flags) -> float:
    is_free = free_actions(layout)
    counted = is_free.any(axis=1) & is_watched
    children, is_free = layout.children[counted], is_free[counted, :, None]
    best = evs[children].max(axis=1, where=is_free, initial=-np.inf, keepdims=True)
    losses = (plays[children] * (best - evs[children])).sum(axis=1, where=is_free)
    return float(losses.max(initial=0))
