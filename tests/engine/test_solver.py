import numpy as np
import pytest
from hypothesis import given, settings

from pokermath import HeadsUp, Table, read_range, solve_heads_up, solve_push_fold
from pokermath.pushfold import solver
from pokermath.pushfold.strategy import costs_of
from tests.engine.test_table import tables


@pytest.mark.parametrize(("ante", "bb_ante"), [(0, 0), (0.125, 0), (0, 1)])
def test_two_seats_are_the_heads_up_game(ante, bb_ante):
    table = solve_push_fold(Table((10, 10), ante=ante, bb_ante=bb_ante))
    heads_up = solve_heads_up(HeadsUp(10, ante, bb_ante))
    assert table.values == pytest.approx((heads_up.value, -heads_up.value), abs=1e-4)
    assert table.decisions["1"].evs == pytest.approx(heads_up.shove.evs, abs=0.02)
    assert table.decisions["2v1"].evs == pytest.approx(heads_up.call.evs, abs=0.02)


@settings(max_examples=25)
@given(tables(most_seats=4))
def test_any_table_converges_and_its_values_balance(table):
    solution = solve_push_fold(table)
    assert solution.exploitability <= 0.001
    assert sum(solution.values) == pytest.approx(table.pool, abs=1e-9)


def test_decisions_that_are_never_reached_agree_with_their_evs():
    satellite = Table((10,) * 5, ante=0.1, prizes=(25,) * 4)
    solution = solve_push_fold(satellite)
    assert min(solution.reached.values()) < 1e-6
    for strategy in solution.decisions.values():
        assert (
            costs_of(np.array(strategy.frequencies), strategy).max() <= 0.05 * satellite.blind_worth
        )


def test_the_rest_is_solved_around_a_lock():
    locked = solve_push_fold(Table((10, 10)), {"1": read_range("random").range})
    assert locked.decisions["1"].share == 1
    assert locked.decisions["2v1"].share == pytest.approx(0.6621, abs=0.001)
    assert locked.exploitability < 1e-6


def test_locks_that_cant_be_dealt_together_leave_every_ev_finite():
    aces = read_range("AA").range
    solution = solve_push_fold(Table((10,) * 4), {"1": aces, "2v1": aces, "3v1v2": aces})
    assert all(np.isfinite(strategy.evs).all() for strategy in solution.decisions.values())
    assert sum(solution.values) == pytest.approx(0, abs=1e-9)


def test_a_hand_that_cant_be_dealt_doesnt_call():
    assert (
        solve_push_fold(Table((10,) * 3), {"1": read_range("AA").range}).decisions["3v1v2"].share
        == 0
    )


def test_with_nothing_at_stake_no_hand_has_an_edge():
    solution = solve_push_fold(Table((10,) * 3, prizes=(1, 1, 1)))
    assert not any(any(strategy.evs) for strategy in solution.decisions.values())


def test_a_missed_target_is_reported(monkeypatch):
    for name, value in (("_ROUGH_ITERATIONS", 2), ("_MOST_ITERATIONS", 2)):
        monkeypatch.setattr(solver, name, value)
    assert not solve_push_fold(Table((10,) * 3)).is_converged
