from collections import Counter

import pytest

from pokermath import HeadsUp, Range, Table, solve_heads_up, solve_push_fold
from pokermath.cards.combos import CLASS_NAMES, COMBO_CARDS, COMBO_CLASS
from pokermath.pushfold.drills import close_chances, deal_chances, grade
from pokermath.pushfold.presets import PRESET_TABLES, shipped_solution
from pokermath.pushfold.strategy import Strategy
from pokermath.pushfold.tree import Decision

CHIPS, ICM = Table((10, 10)), Table((10, 10, 10, 10), prizes=(500, 300, 200))


def test_facing_a_shove_a_hand_comes_by_the_combos_that_it_leaves():
    shove = solve_heads_up(HeadsUp(20)).shove
    shoves, counts = Range.of_classes(shove.frequencies), Counter()
    for cards, hand in zip(COMBO_CARDS.tolist(), COMBO_CLASS, strict=True):
        counts[hand] += shoves.without(cards).combos
    expected = [counts[hand] / counts.total() for hand in range(169)]
    assert deal_chances({"1": shove}, Decision(1, (0,))) == pytest.approx(expected)


def test_close_decisions_skip_the_obvious():
    shove = solve_heads_up(HeadsUp(10)).shove
    close = dict(zip(CLASS_NAMES, close_chances(deal_chances({}, Decision(0)), shove), strict=True))
    assert close["AA"] == close["A2o"] == close["32o"] == 0
    assert close["Q7o"] == pytest.approx(3 * close["53s"])


@pytest.mark.parametrize(
    ("table", "frequency", "ev", "costs"),
    [
        (CHIPS, 1, 0.3, (0.3, 0)),
        (CHIPS, 0, -0.02, (0, 0.02)),
        (CHIPS, 0, -0.009, (0, 0)),
        (CHIPS, 0.2, -0.5, (0, 0)),
        (CHIPS, 0.81, -0.5, (0, 0.5)),
        (ICM, 1, 0.24, (0, 0)),  # a big blind is worth 25
        (ICM, 1, 30, (3, 0)),
    ],
)
def test_what_folding_and_playing_cost(table, frequency, ev, costs):
    strategy = Strategy((frequency,), (ev,))
    assert (
        tuple(grade(table, Decision(0), strategy, 0, played).cost for played in (False, True))
        == costs
    )


@pytest.mark.parametrize("table", [PRESET_TABLES[at] for at in (0, 2, 10, 40, 90)])
def test_a_sample_of_the_shipped_solutions_is_recomputed(table):
    shipped, fresh = shipped_solution(table), solve_push_fold(table)
    assert shipped.values == pytest.approx(fresh.values, abs=0.002 * table.blind_worth)
    assert list(shipped.decisions) == list(fresh.decisions)
    # Another processor rounds differently, and so mixes a little differently.
    assert shipped.decisions["1"].evs == pytest.approx(
        fresh.decisions["1"].evs, abs=0.05 * table.blind_worth
    )
