"""The exact solver, against closed forms, a linear program and a slow twin."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest

from pokermath import calculate_equity
from pokermath.cards.deck import cards_text
from pokermath.postflop.solver.iteration import estimate, solution_of, solve
from pokermath.postflop.solver.strategies import Strategies
from pokermath.progress import finish
from tests.engine.postflop import FLOP, game, locked, stored
from tests.engine.postflop_program import LinearProgram
from tests.engine.postflop_twin import Twin


@pytest.mark.parametrize("bet", [50, 100, 200])
def test_nuts_or_nothing_has_its_closed_form(bet):
    solution = finish(solve(game(stack=bet, bets="allin"), 0.0005))
    bluffs = bet / (100 + bet)
    assert solution.players[0].ev == pytest.approx(50 * (1 + bluffs), abs=0.1)
    assert solution.actions[1].frequency == pytest.approx((1 + bluffs) / 2, abs=0.02)


@pytest.mark.parametrize(
    "small",
    [
        game("TT+,AK:0.4,87s", "JJ-88,AQs:0.7,65s", "Ah7d2cTs5h", 100, 400, "50,100", "100"),
        game("AA,KQs:0.6,8h7h:0.3,6c5c", "TT:0.3,AsJs:0.8,KQs", "QhTh7s2s", 90, 210, "66", "allin"),
    ],
)
def test_the_solver_finds_the_value_of_the_linear_program(small):
    solution = finish(solve(small, 0.0005))
    # The two best responses bracket the value, and they are twice the exploitability apart.
    allowed = 2 * solution.exploitability * small.pot
    assert solution.exploitability <= 0.0005
    assert solution.players[0].ev == pytest.approx(LinearProgram(small).value(), abs=allowed)


def test_with_no_betting_ev_is_equity():
    players = "99+,AK:0.3,7h6h", "QJs,22,AQo"
    solution = finish(solve(game(*players, "Qs9s2s", bets="none")))
    equity = calculate_equity(players, "Qs9s2s").players[0].equity
    first = solution.players[0]
    assert (first.equity, first.ev / 100, first.eqr) == pytest.approx((equity, equity, 1), abs=1e-5)


@pytest.mark.parametrize(
    "twinned",
    [
        game("TT+,AK:0.4,87s", "JJ-88,AQs:0.7,65s", "Ah7d2cTs5h", 100, 400, "50,100", "100"),
        game("AA,KQs:0.6,8h7h:0.3", "TT,AsJs:0.8,KQs", "QhTh7s2s", 90, 210, "66", "allin"),
        game(
            "AA,KQs:0.6", "TT,AJs:0.8,KQs", "QhTh7s2s", 90, 210, "66", "allin"
        ),  # two suits are alike
        game("AA:0.7,KQs", "JJ,ATs:0.4", "Qs9s2s", 100, 60, "allin"),  # and here three
        replace(
            game("TT+,87s", "JJ-88,65s", stack=400, bets="50", raises="100"), rake=5, rake_cap=12
        ),
        locked(
            game("TT+,87s", "JJ-88,65s", stack=400, bets="50,100", raises="100"),
            x="AA,87s:0.3",
            x_50_c="TT+:0.5",
        ),
        locked(
            replace(
                game("AA,KQs:0.6", "TT,AJs:0.8,KQs", "QhTh7s2s", 90, 210, "66", "allin"), rake=10
            ),
            x_x_3d_x_59="KdQd,AJs:0.5",  # on one of two suits that were alike
            x_59_f="AA:0.2",
        ),
    ],
)
def test_measuring_and_learning_match_the_slow_twin(twinned):
    # Rounding settles ties, so two solvers soon part ways. The twin starts from the solver's state.
    solver, twin = Strategies(twinned), Twin(twinned)
    twin.root = solver.root
    list(solver.learn_until(6))
    twin.value(0, "learn", 1)  # which lists every decision
    for key in twin.regrets:
        twin.regrets[key] = (
            stored(solver, solver.memory.regrets.view(np.float32), *key) * twinned.pot
        )
        twin.averages[key] = stored(solver, solver.memory.averages.view(np.float32), *key)

    list(solver.measure())
    found = solution_of(solver)
    assert found.exploitability == pytest.approx(twin.exploitability(), abs=1e-4)
    for player in range(2):
        assert found.players[player].ev == pytest.approx(twin.value(player, "average"), abs=0.01)

    list(solver.learn_until(7))
    twin.weights = [row / row.max() for row in twin.weights]
    twin.value(0, "learn", 7)
    for key in (key for key in twin.regrets if key[0].player == 0):
        learned = stored(solver, solver.memory.regrets.view(np.float32), *key) * twinned.pot
        # Where a hand's best actions tie, rounding sets the pace at which the others fall behind.
        is_clear = (learned > 0) | (learned.max(axis=0) > 0.1)
        assert np.allclose(learned[is_clear], twin.regrets[key][is_clear], rtol=1e-3, atol=0.01)
        averaged = stored(solver, solver.memory.averages.view(np.float32), *key)
        assert np.abs(averaged - twin.averages[key]).max() < 1e-4


def test_a_river_takes_a_few_dozen_iterations():
    chance = Random(5)
    boards = (cards_text(chance.sample(range(52), 5)) for _ in range(20))
    rivers = (game("40%", "30%", board, 100, 400, "50,100", "100") for board in boards)
    assert np.mean([finish(solve(river)).iterations for river in rivers]) < 36  # plain CFR takes 48


def test_rake_is_what_the_evs_fall_short_of_the_pot():
    players = finish(solve(replace(game(bets="none"), rake=5))).players
    assert [each.ev for each in players] == pytest.approx([47.5, 47.5])


def test_a_raked_game_is_not_called_solved_early():
    raked = replace(game("TT+,87s", "JJ-88,65s", stack=400, bets="50"), rake=10)
    assert 0 < finish(solve(raked, 0.0005)).exploitability <= 0.0005


def test_the_evs_sum_to_the_pot_however_small_the_weights():
    faint = game("AA:0.000000001,33:0.000000001", "QQ:0.000000001")
    assert [each.ev for each in finish(solve(faint, 0.001)).players] == pytest.approx(
        [75, 25], abs=0.3
    )


def test_a_player_locked_to_calling_is_never_bluffed():
    solution = finish(solve(locked(game(), **{"100_c": "QQ"}), 0.0005))
    assert solution.actions[1].frequency == pytest.approx(0.5, abs=0.005)
    assert solution.players[0].ev == pytest.approx(100, abs=0.2)


def test_sixteen_bits_reach_the_same_answer_in_half_the_memory():
    wide, narrow = (Strategies(FLOP, lambda _, bits=bits: bits == 16) for bits in (32, 16))
    for strategies in (wide, narrow):
        list(strategies.learn_until(100))
        list(strategies.measure())
    assert narrow.memory.regrets.nbytes * 2 == wide.memory.regrets.nbytes
    assert 0 < narrow.exploitability < min(1.5 * wide.exploitability, 0.005)
    assert solution_of(narrow).players[0].ev == pytest.approx(
        solution_of(wide).players[0].ev, abs=0.2
    )


def test_sixteen_bits_go_on_converging_when_the_steps_are_too_small_to_round():
    deep = Strategies(game("20%", "30%", "Ks7d7c2h5s", 100, 2000, "33,100", "100"), lambda _: True)
    list(deep.learn_until(2000))
    list(deep.measure())
    assert deep.exploitability < 0.0005


def test_the_memory_estimate_covers_what_is_taken():
    sized = game("20%", "30%", "Qs9s2s", 200, 400, "50", "allin")
    solver = Strategies(sized, is_narrow=lambda _: True)
    taken = sum(np.asarray(array).nbytes for array in (*solver.memory, *solver.layout))
    assert taken <= estimate(sized, 0.005).memory <= 1.3 * taken
