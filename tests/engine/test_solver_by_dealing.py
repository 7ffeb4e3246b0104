"""The solver against real cards. `make accuracy` runs the same check with many more deals."""

from dataclasses import replace

import pytest

from benchmarks.dealing import judge
from benchmarks.solver import FINAL_TABLE
from pokermath import Table
from pokermath.preflop.solution import EV_ERROR, EV_ERROR_IGNORING_FOLDS
from tests.engine.preflop import EVERYTHING, RAISES, USUAL_TREE, solve

SIX, NINE = Table((10, 14, 7, 10, 12, 9), ante=0.125), Table((10,) * 9, bb_ante=1)
DEALS = 3_000_000
GAMES = {
    "six": {"table": SIX},
    "final table": {"table": FINAL_TABLE},
    "all-in from posting": {"table": Table((9, 6, 0.8, 12, 0.4), prizes=(50, 30, 20))},
    "raises": {
        "table": Table((17, 25, 22, 14), bb_ante=1),
        "rules": replace(USUAL_TREE, flops="showdown"),
    },
    "three-way flops": {
        "table": Table((30, 12, 25), prizes=(65, 35)),
        "rules": replace(EVERYTHING, opens=(2,), flops="showdown"),
    },
    "checked down": {"table": Table((20, 20)), "rules": replace(RAISES, flops="showdown")},
}
LARGEST = ("six", "final table")


@pytest.mark.parametrize(
    "game",
    [pytest.param(game, marks=pytest.mark.long) if game in LARGEST else game for game in GAMES],
)
def test_evs_values_and_the_equilibrium_hold_with_real_cards(game):
    found = judge(solve(**GAMES[game]), DEALS)
    assert found.ev_error < 0.06
    assert found.value_error < 0.015
    assert found.gain < 0.001
    assert found.gain_with_hindsight < 0.025


@pytest.mark.long
@pytest.mark.timeout(900)  # it deals for a minute or more, and CI gives it only part of a core
def test_the_error_at_nine_seats_is_what_the_pages_state():
    """With a quarter of these deals, luck alone moves the estimate between 0.005 and 0.026."""
    found = judge(solve(NINE), 16 * DEALS)
    assert found.ev_error == pytest.approx(EV_ERROR, rel=0.25)
    assert found.gain_with_hindsight < 0.002


def test_the_error_of_ignoring_folded_cards_is_what_the_pages_state():
    found = judge(solve(NINE, counts_folded_cards=False), DEALS // 2)
    assert found.ev_error == pytest.approx(EV_ERROR_IGNORING_FOLDS, rel=0.1)


def test_the_check_tells_a_pot_that_is_checked_down_from_one_that_is_played():
    table = Table((20, 20))
    assert judge(solve(table, rules=RAISES), DEALS // 3).ev_error > 0.15


def test_a_best_response_beats_the_charts_of_another_game():
    for_no_ante = solve(replace(SIX, ante=0))
    assert judge(replace(for_no_ante, game=solve(SIX).game), DEALS).gain > 0.005
