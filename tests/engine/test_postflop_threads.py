"""Sharing a solve's boards among threads changes no answer, however the threads come and go."""

import time
from itertools import cycle

import pytest

from pokermath.kernels.threads import using_threads
from pokermath.postflop.solver.iteration import solve, solve_quickly
from pokermath.postflop.solver.strategies import Strategies
from pokermath.progress import finish
from tests.engine.postflop import FLOP, game

STRATEGIES = "pokermath.postflop.solver.strategies"
TURN = game("20%", "30%", "Qs9s2d5h", 200, 400, "50", "allin")
SOLVES = {
    "a turn": lambda: finish(solve(TURN, 0.01)),
    "a flop": lambda: finish(solve(FLOP, 0.02)),
    "a quick flop": lambda: finish(solve_quickly(FLOP)),
}


@pytest.fixture(autouse=True)
def every_turn_is_shared(monkeypatch):
    monkeypatch.setattr(f"{STRATEGIES}._SLOTS_TO_SHARE_A_TURN", 0)


@pytest.mark.parametrize("name", SOLVES)
@pytest.mark.parametrize("slots_between_pauses", [2**15, 2**24])
def test_any_number_of_threads_gives_the_same_answer(monkeypatch, name, slots_between_pauses):
    monkeypatch.setattr(f"{STRATEGIES}._SLOTS_BETWEEN_PAUSES", slots_between_pauses)
    alone = SOLVES[name]()
    for counts in ([2], [20], [3] * 7 + [1] * 5 + [2] * 9):
        with using_threads(cycle(counts).__next__):
            assert SOLVES[name]() == alone


def test_a_shared_turn_learns_what_a_whole_one_does(monkeypatch):
    shared = Strategies(TURN)
    monkeypatch.setattr(f"{STRATEGIES}._SLOTS_TO_SHARE_A_TURN", 2**40)
    whole = Strategies(TURN)
    for each in shared, whole:
        list(each.learn_until(2))
        list(each.learn_until(3))
        list(each.measure())
    assert shared.exploitability == pytest.approx(whole.exploitability, rel=1e-3)
    # The sums round differently, which can tip a hand whose actions all but tie.
    assert shared.values[0][0] == pytest.approx(whole.values[0][0], rel=1e-2, abs=1e-3)


def test_a_turn_with_no_betting_left_is_solved():
    with using_threads(lambda: 2):
        solution = finish(solve(game("AA", "KK", "Qs9s2d5h", 100, 400, "none", "none")))
    assert solution.players[0].ev == pytest.approx(100 * 42 / 44, abs=0.01)


def test_threads_stop_soon_after_a_solve_is_left_waiting(monkeypatch):
    monkeypatch.setattr(f"{STRATEGIES}._SLOTS_BETWEEN_PAUSES", 2**15)
    solver = Strategies(TURN)
    with using_threads(lambda: 2):
        steps = solver.learn_until(1000)
        next(steps)
        time.sleep(0.3)
        next(steps)
        assert solver.iterations < 10
        steps.close()
