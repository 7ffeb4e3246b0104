"""How a real hand's moves narrow each seat's range."""

from dataclasses import replace

import numpy as np
import pytest

from pokermath import Table, read_range
from pokermath.analysis.narrowing import Narrowing, SeatRanges, with_soft_edge
from pokermath.analysis.reviewed import HandToReview
from pokermath.analysis.reviewing import review_hand
from pokermath.cards.combos import COMBO_COUNT, class_of_cards, combo_of, unblocked
from pokermath.cards.deck import mask_of, read_cards
from pokermath.decisions import Decision
from pokermath.histories.played import PlayedHand, Step
from pokermath.postflop.browse.solved_node import class_weights_on
from pokermath.postflop.browse.streets import Stage
from pokermath.postflop.solver.iteration import solve
from pokermath.progress import finish
from pokermath.table.actions import FOLD, Action, ActionKind
from tests.engine.postflop import game

CHECKS = Step(1, "x"), Step(0, "x")


def call_or_fold(gains):
    calls = np.greater(gains, 0).astype(float)
    evs = np.array([np.zeros(len(gains)), gains])
    return Decision(0, (FOLD, Action(ActionKind.CALL, 1)), np.array([1 - calls, calls]), evs, 1, 0)


def limped_to(*streets, stack=10_000):
    limps = Step(0, "c"), Step(1, "x")
    return PlayedHand(Table((stack,) * 2, 50, 100), 0, "AcQh", "Ad2h9h3d3c", (limps, *streets))


def weights(text):
    return read_range(text).range.weights


def test_only_hands_near_the_edge_of_a_range_are_partly_in_it():
    decision, dealt = call_or_fold([-3, -0.5, 0.5, 3]), np.ones(4)
    assert with_soft_edge(decision, 1, dealt, 1) == pytest.approx([0, 0.125, 0.875, 1], abs=1e-6)
    assert with_soft_edge(decision, 1, dealt, 0).tolist() == [0, 0, 1, 1]
    assert with_soft_edge(replace(decision, is_locked=True), 1, dealt, 1).tolist() == [0, 0, 1, 1]


@pytest.mark.parametrize("seed", range(10))
def test_a_soft_edge_keeps_the_size_of_a_range_and_the_order_of_its_hands(seed):
    chance = np.random.default_rng(seed)
    gains, dealt = np.sort(chance.normal(chance.normal(), 2, 169)), chance.random(169)
    soft = with_soft_edge(call_or_fold(gains), 1, dealt, chance.uniform(0.1, 3))
    assert dealt @ soft == pytest.approx(dealt @ (gains > 0), abs=1e-4)
    assert (np.diff([0, *soft, 1]) >= 0).all()


def test_a_range_stays_as_solved_for_its_street_and_is_soft_on_the_next():
    played = limped_to(CHECKS)
    ranges = SeatRanges(played)
    ranges.follow(played.moments[0], Narrowing(weights("KK"), weights("KK,QQ:0.2")))
    assert ranges.now[0].tolist() == weights("KK").tolist()
    ranges.next_street()
    assert ranges.now[0].tolist() == weights("KK,QQ:0.2").tolist()


def test_a_raise_that_the_solution_never_makes_is_assumed_to_hold_slow_played_hands():
    """The solution has bet every full house by now, but a worse ace wouldn't 3-bet for value."""
    river = Step(1, "100"), Step(0, "400"), Step(1, "1800"), Step(0, "f")
    played = limped_to(CHECKS, CHECKS, river)
    ranges, (check, *_, raised, reraised, _) = SeatRanges(played), played.moments[4:]
    ranges.give(played.moments[1], weights("99,AT,A8-A4,KQ,QJ,JT"))
    ranges.follow(check, Narrowing(1 - weights("99"), 1 - 0.98 * weights("99")))
    ranges.next_street()
    ranges.give(raised, weights("AQ,AJ,87s"))
    ranges.assume(reraised)
    full_house, top_pair = (combo_of(read_cards(each)) for each in ("9s9c", "AsTc"))
    assert ranges.now[1, full_house] == 1
    assert ranges.now[1, top_pair] < 0.1


def test_the_range_that_a_review_carries_to_a_street_is_the_one_that_it_solves():
    played = limped_to(CHECKS, CHECKS, stack=600)
    review = finish(review_hand(HandToReview(played)))
    checked, solved = review.moves[3], review.ranges[review.moves[4].priced.ranges][1]
    assert solved.shape == (COMBO_COUNT,)
    carried = class_weights_on(played.board_on(1), solved)
    others = np.arange(len(carried)) != class_of_cards(
        read_cards("AcQh")
    )  # the hero's always stays in
    assert checked.range_carried[others] == pytest.approx(carried[others], abs=0.006)
    assert abs(checked.range_carried - checked.range_after).max() > 0.02


def test_a_hand_that_the_solution_always_bets_is_slow_played_at_times():
    posed = game(oop="AA,33", ip="QQ", board="Ks9d7c4h2s", bets="100", raises="none")
    here = Stage.opening(posed, finish(solve(posed, 0.001))).at("").here
    checks, aces = Narrowing.after_the_flop(here, 0, ()), combo_of(read_cards("AhAd"))
    assert (checks.solved[aces], checks.soft[aces]) == pytest.approx((0, 0.25), abs=0.02)


@pytest.mark.parametrize("trust", [0, 0.3, 0.9])
def test_a_rare_actions_range_is_the_solutions_as_far_as_that_is_trusted(trust):
    played = limped_to(CHECKS, CHECKS, (Step(1, "100"), Step(0, "f")))
    ranges, solved = SeatRanges(played), weights("77")  # no assumed bet has much of this
    ranges.give(played.moments[1], weights("99,77,T8s"))
    ranges.assume(played.moments[-2], Narrowing(solved, solved, trust))
    held = ranges.now[1] * unblocked(mask_of(played.board_on(3)))
    assert held @ solved / held.sum() == pytest.approx(trust, abs=0.08)
