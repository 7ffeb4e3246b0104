"""Dealing a hand for a decision, and grading the answer."""

from collections import Counter

import numpy as np
import pytest

from pokermath import Table
from pokermath.analysis.grading import grade_each_action
from pokermath.cards.combos import CLASS_NAMES, COMBO_CARDS, COMBO_CLASS, COMBO_NAMES
from pokermath.decisions import Decision
from pokermath.postflop.browse.streets import Stage
from pokermath.postflop.browse.study_spots import STUDY_SPOTS
from pokermath.preflop.dealt_hands import close_chances, deal_chances
from pokermath.preflop.flop_model.model import flop_model
from tests.engine.preflop import RAISES, solve


def costs_of(frequencies, evs, tolerance=0.01, **trust):
    columns = np.array(frequencies)[:, None], np.array(evs)[:, None]
    decision = Decision(0, (), *columns, 1, tolerance, **trust)
    return tuple(each.cost for each in grade_each_action(decision, 0))


def test_facing_a_shove_a_hand_comes_by_the_combos_that_it_leaves():
    solution, counts = solve(Table((20, 20))), Counter()
    shoves = solution.decisions["start"].choices[1].range
    for cards, hand in zip(COMBO_CARDS.tolist(), COMBO_CLASS, strict=True):
        counts[hand] += shoves.without(cards).combos
    expected = [counts[hand] / counts.total() for hand in range(169)]
    assert deal_chances(solution, solution.game.tree.decisions["a"]) == pytest.approx(expected)


def test_a_seat_that_acts_again_holds_only_what_it_played_so_far():
    solution = solve(Table((15, 15)), {"r3": "KK,72o"}, rules=RAISES)
    chances = deal_chances(solution, solution.game.tree.decisions["r3-a"])
    assert [CLASS_NAMES[hand] for hand in chances.nonzero()[0]] == ["KK", "72o"]


def test_close_decisions_skip_the_obvious():
    solution = solve(Table((10, 10)))
    chances = close_chances(
        deal_chances(solution, solution.game.tree.root), solution.decisions["start"]
    )
    close = dict(zip(CLASS_NAMES, chances, strict=True))
    assert close["AA"] == close["A2o"] == close["32o"] == 0
    assert close["Q7o"] == pytest.approx(3 * close["53s"])


@pytest.mark.parametrize(
    ("big_blind_worth", "frequencies", "evs", "costs"),
    [
        (1, (0, 1), (0, 0.3), (0.3, 0)),
        (1, (1, 0), (0, -0.02), (0, 0.02)),
        (1, (1, 0), (0, -0.009), (0, 0)),
        (1, (1 - 0.2, 0.2), (0, -0.5), (0, 0)),
        (1, (1 - 0.8, 0.8), (0, 0.5), (0, 0)),
        (1, (0.19, 0.81), (0, -0.5), (0, 0)),
        (1, (0.19, 0.81), (0, 0.5), (0.5, 0)),
        (25, (0, 1), (0, 0.24), (0, 0)),
        (25, (0, 1), (0, 30), (30, 0)),
        (1, (0, 0.3, 0.1, 0.6), (0, 0.75, 0.5, 1), (1, 0, 0.5, 0)),
    ],
)
def test_what_each_action_costs(big_blind_worth, frequencies, evs, costs):
    assert costs_of(frequencies, evs, tolerance=0.01 * big_blind_worth) == costs


@pytest.mark.parametrize(
    ("flop_chances", "evs", "costs"),
    [
        ((0, 0.9, 0), (0, 0.05, -0.3), (0, 0, 0.35)),
        ((0, 0.9, 0), (0, -0.24, -0.05), (0, 0, 0.05)),
        ((0, 0.9, 0), (0, -0.26, -0.005), (0, 0.26, 0)),
        ((0, 0.2, 0), (0, -0.05, -1), (0, 0, 1)),
        ((0, 0.2, 0), (0, -0.06, -1), (0, 0.06, 1)),
    ],
)
def test_the_tolerance_grows_with_the_chance_of_a_flop(flop_chances, evs, costs):
    played = [float(ev == max(evs)) for ev in evs]
    found = costs_of(played, evs, flop_chances=np.array(flop_chances), flop_error=0.253)
    assert found == pytest.approx(costs)


def test_each_action_knows_how_often_it_leads_to_a_flop():
    decisions = solve(Table((15, 15)), rules=RAISES).decisions
    assert decisions["r3"].flop_chances.tolist() == [0, 1, 0]
    fold, _, small_raise, shove = decisions["start"].flop_chances
    assert (fold, small_raise, shove) == pytest.approx((0, decisions["r3"].choices[1].share, 0))


def test_a_locked_mix_makes_no_action_right():
    assert costs_of((0.5, 0.5), (0, 2), is_locked=True) == (2, 0)


def test_a_decision_has_its_tolerance_in_the_unit_of_its_evs():
    for_money = solve(Table((10, 10, 10), prizes=(600, 300)), {"a": "AA"}, rules=RAISES)
    first, facing = for_money.decisions["start"], for_money.decisions["a"]
    error = 30 * flop_model().error_in(
        2.5, is_reraised=False, is_under_icm=True
    )  # a big blind is worth 30
    assert (first.tolerance, first.flop_error) == pytest.approx((0.3, error))
    assert (first.is_locked, facing.is_locked) == (True, False)


def test_a_postflop_decision_is_graded_in_chips():
    spot = STUDY_SPOTS["polarised-river"]
    decision = Stage.opening(spot.game, spot.solution).at().here.decision
    check, bet = grade_each_action(decision, COMBO_NAMES.index("AhAd"))
    assert decision.tolerance == 0.25
    assert (check.mistake, check.cost) == ("passive", pytest.approx(50, abs=1))
    assert (bet.mistake, bet.cost) == ("", 0)
