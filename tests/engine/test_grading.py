"""Dealing a hand for a decision, and grading the answer."""

from collections import Counter

import numpy as np
import pytest

from pokermath import Table
from pokermath.analysis.grading import grade
from pokermath.cards.combos import CLASS_NAMES, COMBO_CARDS, COMBO_CLASS
from pokermath.decisions import Decision
from pokermath.preflop.dealt_hands import close_chances, deal_chances
from tests.engine.preflop import RAISES, solve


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
    decision = Decision(0, (), np.array(frequencies)[:, None], np.array(evs)[:, None], 1)
    assert grade(decision, 0, big_blind_worth).costs == costs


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
    evs = np.array(evs)[:, None]
    decision = Decision(
        0, (), 1.0 * (evs == evs.max()), evs, 1, flop_chances=np.array(flop_chances)
    )
    assert grade(decision, 0, 1).costs == pytest.approx(costs)


def test_each_action_knows_how_often_it_leads_to_a_flop():
    decisions = solve(Table((15, 15)), rules=RAISES).decisions
    assert decisions["r3"].flop_chances.tolist() == [0, 1, 0]
    fold, _, small_raise, shove = decisions["start"].flop_chances
    assert (fold, small_raise, shove) == pytest.approx((0, decisions["r3"].choices[1].share, 0))


def test_a_locked_mix_makes_no_action_right():
    decision = Decision(0, (), np.array([[0.5], [0.5]]), np.array([[0.0], [2.0]]), 1)
    assert grade(decision, 0, 1, is_locked=True).costs == (2, 0)
