import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.linear_program import payoffs, solve_by_linear_program
from pokermath import HeadsUp, InputError, calculate_equity, solve_heads_up
from pokermath.cards.combos import CLASS_NAMES
from pokermath.preflop.charts.face_up import sklansky_chubukov
from pokermath.preflop.charts.heads_up import against
from pokermath.preflop.charts.nash_table import nash_table
from pokermath.preflop.solver.two_seats import find_equilibrium, shipped_equilibria

ANTES = st.sampled_from([0, 0.1, 0.125, 1]) | st.floats(0, 2)


@settings(max_examples=60)
@given(st.floats(1, 3) | st.floats(1, 100), ANTES, ANTES)
def test_the_value_is_the_linear_programs_and_the_exploitability_is_true(stack, ante, bb_ante):
    solution = solve_heads_up(HeadsUp(stack, ante, bb_ante))
    assert solution.value == pytest.approx(
        solve_by_linear_program(stack, ante, bb_ante)[0], abs=1e-5
    )

    chances, fold, steal, showdown = payoffs(stack, ante, bb_ante)
    shove, call = np.array(solution.shove.frequencies), np.array(solution.call.frequencies)
    shove_gains = (chances * (call * showdown + (1 - call) * steal - fold)).sum(axis=1)
    call_gains = shove @ (chances * (steal - showdown))
    best_responses = [
        (gains.clip(0) - played * gains).sum()
        for gains, played in ((shove_gains, shove), (call_gains, call))
    ]
    assert solution.exploitability == pytest.approx(max(best_responses), abs=1e-12)
    assert solution.exploitability <= 1e-5
    assert solution.shove.evs == pytest.approx(shove_gains / chances.sum(axis=1), abs=1e-9)
    assert solution.call.evs == pytest.approx(call_gains / (shove @ chances), abs=1e-9)


def test_the_table_plays_the_hands_that_the_linear_program_does():
    for solution in nash_table(0.0, 0.0).solutions:
        exact = solve_by_linear_program(solution.game.stack)[1]
        assert ((np.array(solution.shove.frequencies) >= 0.5) == (exact >= 0.5)).all()


def test_a_gap_is_kept_with_its_cost():
    stacks = nash_table(0.0, 0.0).shove[index := CLASS_NAMES.index("53s")]
    assert (stacks.bands, stacks.deepest, stacks.unbroken) == (((1, 2), (4.5, 12.5)), 12.5, 2)
    in_the_gap = [solve_heads_up(HeadsUp(stack)).shove.evs[index] for stack in (2.5, 3, 3.5, 4)]
    assert stacks.gap.cost == -min(in_the_gap)


def test_equity_against_a_chart_is_the_calculators():
    call = solve_heads_up(HeadsUp(10)).call
    expected = calculate_equity(["K2o", call.text]).players[0].equity
    assert against(call)[1][CLASS_NAMES.index("K2o")] == pytest.approx(expected)


@pytest.mark.parametrize(
    ("hand", "published"), [("AA", np.inf), ("KK", 953.995), ("AKo", 331.887), ("32o", 1.825)]
)
def test_sklansky_chubukov_numbers_in_small_blinds_after_posting(hand, published):
    assert 2 * sklansky_chubukov()[CLASS_NAMES.index(hand)] - 1 == pytest.approx(
        published, abs=1e-3
    )


@pytest.mark.parametrize("game", [(0.5,), (101,), (np.nan,), (10, -1), (10, 0, np.nan)])
def test_a_senseless_game_is_refused(game):
    with pytest.raises(InputError):
        HeadsUp(*game)


@pytest.mark.parametrize("game", [HeadsUp(3.5), HeadsUp(12, 0.125), HeadsUp(20, 0, 1)])
def test_the_shipped_charts_are_what_the_solver_finds(game):
    shipped, found = shipped_equilibria()[game.payoffs], find_equilibrium(game.payoffs)
    assert shipped.value == pytest.approx(found.value, abs=1e-5)
    assert shipped.evs == pytest.approx(found.evs, abs=0.005)
