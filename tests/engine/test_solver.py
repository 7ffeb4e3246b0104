from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings

from pokermath import HeadsUp, InputError, Table, read_range, solve_heads_up, solve_push_fold
from pokermath.preflop.solver import iteration as solver
from pokermath.preflop.solver.tuning import tuning_for
from pokermath.preflop.tree.nodes import tree_of
from pokermath.preflop.tree.rules import Rules
from pokermath.storing import pack
from tests.engine.preflop import EVERYTHING, RAISES, solve, tables

# The same game as shove-or-fold, since a raise to 50 is never offered, but with no fast path.
NO_FAST_PATH = Rules(opens=(50,))


@pytest.mark.parametrize(
    ("table", "chart"),
    [
        (Table((20, 20)), HeadsUp(20)),
        (Table((8000, 9500), 200, 400), HeadsUp(20)),
        (Table((10, 10), ante=0.125), HeadsUp(10, ante=0.125)),
        (Table((30, 10), bb_ante=1), HeadsUp(10, bb_ante=1)),
    ],
)
def test_two_seats_in_any_unit_are_the_heads_up_chart_itself(table, chart):
    solved, heads_up = solve_push_fold(table), solve_heads_up(chart)
    assert solved.values == (heads_up.value, -heads_up.value)
    for name, choice in (("1", heads_up.shove), ("2v1", heads_up.call)):
        assert solved.decisions[name].frequencies == choice.frequencies
        assert solved.decisions[name].evs == choice.evs


@pytest.mark.parametrize(("ante", "bb_ante"), [(0, 0), (0.125, 0), (0, 1)])
def test_the_fast_path_and_the_solver_agree(ante, bb_ante):
    solved = solve(Table((10, 10), ante=ante, bb_ante=bb_ante), rules=NO_FAST_PATH)
    heads_up = solve_heads_up(HeadsUp(10, ante, bb_ante))
    # In a game of two, a value is off by no more than both together can gain.
    error = 2 * (solved.exploitability + heads_up.exploitability)
    assert solved.values == pytest.approx((heads_up.value, -heads_up.value), abs=error)
    assert solved.decisions["start"].evs[1] == pytest.approx(heads_up.shove.evs, abs=0.02)
    assert solved.decisions["a"].evs[1] == pytest.approx(heads_up.call.evs, abs=0.05)


def check_is_sound(solution):
    assert solution.exploitability <= 0.001
    assert solution.worst_hand <= 0.1
    assert sum(solution.values) == pytest.approx(solution.game.table.pool, abs=1e-9)
    for decision in solution.decisions.values():
        assert decision.frequencies.sum(axis=0) == pytest.approx(1, abs=1e-6)
        assert decision.frequencies.min() >= 0
        assert np.isfinite(decision.evs).all()
        assert not decision.evs[0].any()


@settings(max_examples=25)
@given(tables(most_seats=4))
def test_any_table_converges_and_its_values_balance(table):
    check_is_sound(solve(table))


@settings(max_examples=10)
@given(tables(most_seats=3, most_chips=90))
def test_so_does_any_tree(table):
    check_is_sound(solve(table, rules=EVERYTHING))


def test_the_worst_hand_is_what_the_decisions_show():
    solution = solve(Table((20, 15, 25)), rules=RAISES)
    common = [each for each in solution.decisions.values() if each.reached >= 0.001]
    worst = max(each.costs_of(each.frequencies).max() for each in common)
    assert solution.worst_hand == pytest.approx(worst, abs=2e-4)


def test_the_solver_goes_on_while_one_hand_is_wrong(monkeypatch):
    def stop_at(worst_hand):
        tuning = replace(
            tuning_for(tree_of(Table((15, 15, 15)), RAISES)), good_enough=((0, 1, worst_hand),)
        )
        monkeypatch.setattr(solver, "tuning_for", lambda *_: tuning)

    stop_at(100)
    first = solve(Table((15, 15, 15)), rules=RAISES)
    stop_at(first.worst_hand / 2 / first.worst_hand_target)
    assert solve(Table((15, 15, 15)), rules=RAISES).worst_hand <= first.worst_hand / 2


def test_decisions_that_are_never_reached_agree_with_their_evs():
    solution = solve(Table((10,) * 5, ante=0.1, prizes=(25,) * 4))
    assert solution.reaches.min() < 1e-6
    for decision in solution.decisions.values():
        assert decision.costs_of(decision.frequencies).max() <= 0.05 * 2  # a big blind is worth 2


def test_folded_cards_tighten_late_shoves_and_not_the_first():
    table = Table((10,) * 9, bb_ante=1)
    counted, ignored = (solve_push_fold(table, count_folded_cards=each) for each in (True, False))
    assert 0.03 < ignored.decisions["7"].share - counted.decisions["7"].share < 0.07
    assert counted.decisions["1"].share == pytest.approx(ignored.decisions["1"].share, abs=0.01)


def test_one_game_has_one_answer():
    table = Table((9, 5, 14, 7), prizes=(50, 30, 20))
    assert pack(solve(table)) == pack(solve(table))


def test_the_rest_is_solved_around_a_lock():
    locked = solve_push_fold(Table((10, 10)), {"1": read_range("random").range})
    assert locked.decisions["1"].share == 1
    assert locked.decisions["2v1"].share == pytest.approx(0.6621, abs=0.001)
    assert locked.exploitability < 1e-4


def test_a_lock_takes_exactly_its_range_and_the_rest_of_each_hand_is_solved():
    solution = solve(Table((15, 15)), {"r3": "AA:0.25,72o"}, rules=RAISES)
    fold, limp, raise_, shove = solution.decisions["start"].choices
    assert raise_.text == "AA:0.25,72o"
    assert (fold.frequencies[0], limp.frequencies[0] + shove.frequencies[0]) == (0, 0.75)
    check_is_sound(solution)


@pytest.mark.parametrize(
    ("locks", "code"),
    [
        ({"r3": "AA", "a": "QQ+"}, "locks_overlap"),
        ({"a-f": "72o", "a-c": "AA"}, "locks_leave_hands"),
        ({"r2": "AA"}, "no_such_decision"),
    ],
)
def test_locks_that_make_no_sense_are_refused(locks, code):
    with pytest.raises(InputError) as refusal:
        solve(Table((15, 15)), locks, rules=RAISES)
    assert refusal.value.code == code


@pytest.mark.parametrize(
    "locks",
    [
        {"a": "AA", "a-c": "AA", "a-c-c": "AA"},
        {"a": "0%", "f-a": "0%", "f-f-a": "0%"},
        {"a": "random", "a-c": "random", "a-c-c": "random"},
    ],
)
def test_locks_that_leave_lines_with_no_hands_leave_every_ev_finite(locks):
    check_is_sound(solve(Table((10,) * 4), locks))


def test_after_an_action_that_no_hand_takes_it_is_a_strong_range():
    call = solve(Table((10,) * 3), {"a": "0%"}).decisions["a-f"].choices[1]
    assert 0.01 < call.share < 0.1


def test_a_hand_that_cant_be_dealt_doesnt_call():
    solved = solve_push_fold(Table((10,) * 3), {"1": read_range("AA").range})
    assert solved.decisions["3v1v2"].share == 0


def test_with_nothing_at_stake_no_hand_has_an_edge():
    solution = solve(Table((10,) * 3, prizes=(1, 1, 1)))
    assert not solution.evs.any()
    assert all(decision.choices[1].share == 0 for decision in solution.decisions.values())


@pytest.mark.parametrize(
    "table",
    [Table((6000, 3500, 2500, 1500), 200, 400, 50, 0, (50, 30, 20)), Table((10,) * 6, bb_ante=1)],
)
def test_a_range_is_clean_enough_to_learn(table):
    for decision in solve(table).decisions.values():
        assert sum(0 < played < 1 for played in decision.frequencies[1]) <= 6


def test_a_missed_target_is_reported(monkeypatch):
    monkeypatch.setattr(solver, "_FIRST_ASSUMPTION", 1)
    monkeypatch.setattr(solver, "checks_for", lambda tuning: (2,))
    assert not solve_push_fold(Table((10,) * 3)).is_converged
