"""A turn or a river is a mistake only beyond the error of the ranges that it starts from."""

from functools import cache

import numpy as np
import pytest

from pokermath import Table, read_range
from pokermath.analysis.assumed_ranges import equities_of
from pokermath.analysis.range_errors import LEAN, leaning
from pokermath.analysis.reviewed import GivenRange, HandToReview
from pokermath.analysis.reviewing import review_hand
from pokermath.analysis.verdicts import verdicts_on
from pokermath.cards.combos import combo_of, unblocked
from pokermath.cards.deck import mask_of, read_cards
from pokermath.histories.played import PlayedHand, Step
from pokermath.postflop.browse.streets import Stage
from pokermath.postflop.solver.iteration import solve
from pokermath.progress import finish


def ranges_of(*texts):
    return np.array([read_range(each).range.weights for each in texts])


def first_equity(ranges, board):
    own = ranges[0] * unblocked(mask_of(board))
    return own @ equities_of(*ranges, board)[0] / own.sum()


@pytest.mark.parametrize("seed", range(6))
def test_leaning_moves_the_equity_a_point_or_two_each_way_and_keeps_every_hand(seed):
    chance = np.random.default_rng(seed)
    board = tuple(chance.choice(52, 4 + seed % 2, replace=False).tolist())
    ranges = ranges_of("40%", "25%") * chance.uniform(0.2, 1, (2, 1326)) * unblocked(mask_of(board))
    for lean in (LEAN, -LEAN):
        leant = leaning(ranges, board, lean)
        gain = first_equity(leant, board) - first_equity(ranges, board)
        assert 0.005 < gain * np.sign(lean) < 0.035
        assert ((leant > 0) == (ranges > 0)).all()
        assert leant.max(axis=1).tolist() == [1, 1]


def test_a_range_that_the_board_empties_is_left_as_it_is():
    ranges = ranges_of("AhKh", "QQ")
    assert (leaning(ranges, read_cards("Ah7d2c3s"), LEAN) == ranges).all()


@cache
def river_call(bluffs):
    """A bluff-catcher calls a pot-sized all-in. Half as many bluffs as value is even."""
    limps = Step(0, "c"), Step(1, "c"), Step(2, "x")
    flop = Step(1, "x"), Step(2, "x"), Step(0, "100"), Step(1, "c"), Step(2, "f")
    turn, river = (Step(1, "x"), Step(0, "x")), (Step(1, "500"), Step(0, "c"))
    played = PlayedHand(
        Table((700,) * 3, 50, 100), 0, "QcQh", "Ks9d7c4h2s", (limps, flop, turn, river)
    )
    checked = next(each.move for each in played.moments if each.street == 2)
    given = GivenRange(checked, f"AA,33:{bluffs}"), GivenRange(checked + 1, "QQ")
    asked = HandToReview(played, ranges=given)
    return verdicts_on(asked, finish(review_hand(asked)))[-1]


def test_a_loss_that_slightly_different_ranges_would_clear_is_no_mistake():
    called = river_call(0.47)
    assert -called.graded.ev == pytest.approx(5 - 15 * 0.47 / 1.47, abs=0.03)
    assert -called.graded.ev > 5 * called.graded.decision.tolerance
    assert (called.cost, called.graded.is_excused) == (0, True)
    assert called.graded.decision.error == 0  # so no other hand or action is forgiven with it


def test_a_loss_beyond_that_error_costs_all_of_itself_and_states_the_error():
    called = river_call(0.4)
    assert called.cost == pytest.approx(5 - 15 * 0.4 / 1.4, abs=0.03)
    least, most = called.reviewed.priced.cost_span
    assert 0.1 < least < called.cost - 0.2 < called.cost + 0.2 < most < 1.5


def test_a_play_that_is_right_needs_no_more_solving():
    called = river_call(0.9)
    assert (called.cost, called.reviewed.priced.cost_span) == (0, None)


def test_a_mistake_is_confirmed_from_the_start_of_its_street():
    """A solve from the check alone would overstate the cost of an action that is never taken."""
    limps = Step(0, "c"), Step(1, "c"), Step(2, "x")
    flop = Step(1, "x"), Step(2, "x"), Step(0, "100"), Step(1, "c"), Step(2, "f")
    streets = limps, flop, (Step(1, "x"), Step(0, "x"))
    asked = HandToReview(PlayedHand(Table((1500,) * 3, 50, 100), 0, "JhTh", "Ks9d7c4h", streets))
    review = finish(review_hand(asked))
    checked = verdicts_on(asked, review)[-1]
    assert (checked.reviewed.priced.given, checked.reviewed.priced.ranges) == (0, 0)
    game = checked.street.game(review.ranges[0], 0)
    whole = Stage.opening(game, finish(solve(game, 0.0007))).at("x").here.decision
    cost = whole.evs[:, combo_of(read_cards("JhTh"))].max() / 100
    assert checked.cost == pytest.approx(cost, abs=0.001 * checked.pot)
