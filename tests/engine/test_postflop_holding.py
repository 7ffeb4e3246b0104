"""A locked player's earlier play stays as solved."""

from dataclasses import replace

import numpy as np
import pytest

from pokermath.cards.deck import read_cards
from pokermath.postflop.browse.streets import Stage
from pokermath.postflop.solver.earlier_play import holds_of
from pokermath.postflop.solver.iteration import estimate, solve
from pokermath.postflop.solver.strategies import Strategies
from pokermath.postflop.tree.paths import follow
from pokermath.progress import finish
from tests.engine.postflop import FLOP, game, locked, stored
from tests.engine.postflop_program import LinearProgram


def opening_of(played, accuracy=0.0005):
    return Stage.opening(played, finish(solve(played, accuracy)))


def frequencies(opening, path):
    here = opening.through(path, None).here
    return here.decision.frequencies * here.can_be_held[here.node.player]


@pytest.mark.parametrize(
    ("paths", "expected"),
    [
        (["100", "x_100"], []),
        (["100_c"], []),
        (["x_100_f"], [([""], [])]),
        (["x_100_c_3d_x_300"], [(["x"], [])]),
        (["x_100_c_3d_x_300_f"], [(["", "x-100", "x-100-c-3d"], [])]),
        (["x_100_f", "x_50_f"], [([""], [])]),
        (["x", "x_100_f"], [([""], ["x"])]),
        (["x_100_f", "x_100_c_3d_x"], [([""], []), (["x-100"], ["x-100-f"])]),
    ],
)
def test_what_is_held_and_with_which_locks_it_is_solved(paths, expected):
    holds = holds_of(locked(game(), **dict.fromkeys(paths, "AA")))
    assert [([*each.paths], [lock.path for lock in each.locks]) for each in holds] == expected


@pytest.mark.parametrize(("is_held", "ev"), [(True, 0), (False, 100 / 3)])
def test_a_bluff_catcher_who_always_folds_has_a_closed_form(is_held, ev):
    """QQ checks to nuts or nothing, and then loses every pot to a bet.

    A player who knew that would bet half the pot first. That wins 100 from 33 and loses 50 to AA,
    and with five combos of 33 to every four of AA it makes (500 - 200) / 9.
    """
    solved = game("QQ", "AA:0.8,33", stack=50, bets="allin")
    played = replace(locked(solved, x_50_f="QQ"), holds_earlier_play=is_held)
    assert finish(solve(played, 0.0001)).players[0].ev == pytest.approx(ev, abs=0.1)


@pytest.mark.parametrize(
    ("solved", "lock", "earlier"),
    [
        (
            game("TT+,AK:0.4,87s", "JJ-88,AQs:0.7,65s", "Ah7d2cTs5h", 100, 400, "50,100", "100"),
            "x-50-f",
            [""],
        ),
        (  # Clubs and diamonds are alike, so the solve without the lock never deals the 3d itself.
            game("AA,KQs:0.6,87s", "TT,AJs:0.8,KQs", "QhTh7s2s", 90, 210, "66", "allin"),
            "x-x-3d-x-59-f",
            ["", "x-x-3d"],
        ),
    ],
)
def test_the_value_is_that_of_the_linear_program_with_earlier_play_fixed(solved, lock, earlier):
    before = opening_of(solved)
    played = locked(solved, **{lock: "random"})
    solution = finish(solve(played, 0.0005))
    fixed = {path: frequencies(before, path) for path in earlier}
    for path in earlier:
        after = frequencies(Stage.opening(played, solution), path)
        is_met = after.any(axis=0) & fixed[path].any(axis=0)
        assert after[:, is_met] == pytest.approx(fixed[path][:, is_met], abs=1e-4)
    actions = len(before.through(played.locks[0].decision, None).here.node.children)
    fixed[played.locks[0].decision] = np.outer(np.arange(actions) == 0, np.ones(1326))
    exact = LinearProgram(solved, fixed).value()
    allowed = 2 * solution.exploitability * solved.pot + 0.005
    assert solution.players[0].ev == pytest.approx(exact, abs=allowed)


def test_a_lower_lock_is_held_to_the_solution_of_the_upper_one():
    upper = locked(game("TT+,87s", "JJ-88,65s", stack=400, bets="50,100"), **{"100": "AA,87s:0.3"})
    both = replace(upper, locks=(*upper.locks, *locked(upper, x_50_f="random").locks))
    assert frequencies(opening_of(both), "") == pytest.approx(
        frequencies(opening_of(upper), ""), abs=1e-4
    )


def test_a_river_below_a_flop_is_found_whichever_suits_were_solved():
    strategies = Strategies(FLOP)
    list(strategies.learn_until(3))
    path = "x-x-Kh-x-x-4d"
    node = follow(FLOP, strategies.root, path).node
    averages = strategies.memory.averages.view(np.float32)
    expected = stored(strategies, averages, node, FLOP.board + read_cards("Kh4d"))
    found = strategies.frequencies_at(path)[:, strategies.deck.hands[0]]
    assert found == pytest.approx(expected, abs=1e-5)


def test_stopping_never_gives_the_solve_that_lacks_the_lock():
    played = locked(FLOP, x_50_f="random")
    steps = list(solve(played, 0.01))
    assert [step.fraction for step in steps] == sorted(step.fraction for step in steps)
    assert not any(step.best for step in steps if step.fraction < 0.5)
    assert estimate(played, 0.01).seconds == pytest.approx(2 * estimate(FLOP, 0.01).seconds)
