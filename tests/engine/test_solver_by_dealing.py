"""The solver against real cards. `make accuracy` runs the same check with many more deals."""

from dataclasses import replace

import pytest

from benchmarks.dealing import judge
from benchmarks.solver import FINAL_TABLE
from pokermath import Table
from tests.engine.preflop import RAISES, solve

SIX, NINE = Table((10, 14, 7, 10, 12, 9), ante=0.125), Table((10,) * 9, bb_ante=1)
DEALS = 4_000_000


@pytest.mark.parametrize(
    "game",
    [
        {"table": SIX},
        {"table": NINE},
        {"table": FINAL_TABLE},
        {"table": Table((9, 6, 0.8, 12, 0.4), prizes=(50, 30, 20))},
        {"table": Table((17, 25, 22, 14), bb_ante=1), "rules": RAISES},
    ],
    ids=["six", "nine", "final table", "all-in from posting", "raises"],
)
def test_evs_values_and_the_equilibrium_hold_with_real_cards(game):
    found = judge(solve(**game), DEALS)
    assert found.ev_error < 0.06
    assert found.value_error < 0.015
    assert found.gain < 0.001
    assert found.gain_with_hindsight < 0.02


def test_ignoring_folded_cards_shows_as_an_error():
    assert 0.12 < judge(solve(NINE, counts_folded_cards=False), DEALS).ev_error < 0.3


def test_a_best_response_beats_the_charts_of_another_game():
    for_no_ante = solve(replace(SIX, ante=0))
    assert judge(replace(for_no_ante, game=solve(SIX).game), DEALS).gain > 0.005
