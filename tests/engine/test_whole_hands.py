"""Reviewing a hand on every street."""

import random
from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from pokermath import InputError, Table, calculate_equity, read_range
from pokermath.analysis import assumed_ranges
from pokermath.analysis.grading import severity_of
from pokermath.analysis.odds import equity_against, equity_needed
from pokermath.analysis.real_streets import RealStreet
from pokermath.analysis.reviewed import GivenRange, HandReview, HandToReview
from pokermath.analysis.reviewing import MULTIWAY, review_hand, review_without_solving
from pokermath.analysis.samples import key_for, sample_hands, shipped
from pokermath.analysis.verdicts import verdicts_on
from pokermath.cards.combos import COMBO_COUNT, unblocked
from pokermath.cards.deck import cards_text, mask_of, read_cards
from pokermath.histories.played import PlayedHand, Step
from pokermath.postflop.tree.nodes import build_tree, real_actions
from pokermath.progress import finish
from pokermath.ranges import Range
from pokermath.storing import unpack
from tests.engine.hands import read_one, stars_hand, to_the_river
from tests.engine.postflop import game
from tests.engine.rooms import printed

CALLS = "Hero: calls 1200"


def asked_of(text, **changes):
    return HandToReview(PlayedHand.of(read_one(text)), **changes)


@cache
def verdicts(text, **changes):
    asked = asked_of(text, **changes)
    return verdicts_on(asked, finish(review_hand(asked)))


def test_folding_the_nuts_to_all_in_costs_exactly_the_pot():
    *earlier, folded = verdicts(to_the_river())
    assert [each.moment.street for each in earlier] == [0, 1, 1, 2, 2, 3]
    assert (folded.cost, folded.pot, folded.severity) == (pytest.approx(28.5), 28.5, "blunder")
    assert (folded.reviewed.equity, folded.reviewed.needs) == (1, pytest.approx(12 / 40.5))


def test_a_river_call_costs_what_its_price_and_its_equity_say():
    called = verdicts(to_the_river("7d 7c", CALLS, is_multiway=True))[-1]
    short = called.reviewed.needs - called.reviewed.equity
    assert called.cost == pytest.approx(short * 42, abs=0.15)
    assert called.cost > 1


def test_a_street_that_three_began_has_odds_and_no_grade_but_the_next_is_graded():
    found = verdicts(to_the_river("7d 7c", CALLS, is_multiway=True))
    checked, called = (each.reviewed for each in found if each.moment.street == 1)
    assert (checked.reason, called.reason, called.priced) == (MULTIWAY, MULTIWAY, None)
    assert called.needs == pytest.approx(2 / 10)
    assert 0 < called.equity < 0.4
    assert all(each.graded.decision.rests_on_assumption for each in found[3:])


def test_an_early_mistake_is_not_charged_again_when_the_hand_is_given_up():
    found = verdicts(to_the_river("7d 3c", is_multiway=True))
    assert found[0].cost > 0
    assert found[4].cost > 0  # calling the turn with nothing
    assert (found[-1].cost, found[-1].graded.decision.evs[1, found[-1].hand] < -5) == (0, True)


def test_a_range_that_the_player_gives_prices_the_rest_of_the_hand():
    text = to_the_river("7d 7c", CALLS, is_multiway=True)
    shove = len(asked_of(text).played.moments) - 2
    bluffs, nuts = (
        verdicts(text, ranges=(GivenRange(shove, held),))[-1] for held in ("6h5h", "AsKd")
    )
    assert (bluffs.cost, bluffs.reviewed.equity, nuts.cost) == (0, 1, pytest.approx(12))


def test_prize_money_carries_on_after_the_flop():
    asked = asked_of(to_the_river(is_multiway=True))
    table = replace(asked.played.table, prizes=(50, 30, 20))
    asked = HandToReview(replace(asked.played, table=table))
    folded = verdicts_on(asked, finish(review_hand(asked)))[-1]
    # Calling wins Elm's last chips, and leaves 4,400 against 2,800. Folding leaves 1,400 of 7,200.
    first, (elm, oak) = 14 / 72, (30, 28)
    second = sum(other / 72 * 14 / (72 - other) for other in (elm, oak))
    assert folded.cost == pytest.approx(30 + 20 * 44 / 72 - 20 - 30 * first - 10 * second, abs=0.01)


def test_a_routine_fold_needs_no_solving_and_a_mistake_does():
    trash = asked_of(stars_hand(cards="7h 2d"))
    (verdict,) = verdicts_on(trash, review_without_solving(trash))
    assert (verdict.cost, verdict.is_routine) == (0, True)
    assert review_without_solving(asked_of(stars_hand(cards="Kh Kd"))) is None


def test_a_shipped_review_is_what_the_engine_gives():
    assert all(shipped(key_for(asked)) for _, asked in sample_hands())
    asked = min(
        (asked for _, asked in sample_hands() if asked.played.later_choices),
        key=lambda asked: asked.played.depth_at(asked.played.later_choices[0]),
    )
    reviews = unpack(shipped(key_for(asked)), HandReview), finish(review_hand(asked))
    kept, found = ([each.cost for each in verdicts_on(asked, review)] for review in reviews)
    assert kept == pytest.approx(found, abs=0.1)


@pytest.mark.parametrize("seed", range(30))
def test_any_heads_up_street_is_a_game_with_the_real_line_and_pot(seed):
    hand = read_one(printed("pokerstars", seed, seats=2 + seed % 3)[1])
    played = PlayedHand.of(hand, seed % 2)
    assert len(played.moments) == sum(map(len, hand.streets))
    for moment in (each for each in played.later_choices if each.players == 2):
        street = RealStreet(played, moment.street)
        posed = street.game(np.ones((2, COMBO_COUNT)), given=0)
        node = build_tree(posed, posed.first_street)
        for taken in node.choices_along(street.path_to(moment)):
            node = node.children[taken]
        assert node.betting.pot == pytest.approx(moment.pot * street.scale, abs=2)
        assert street.seats[node.player] == played.hero


def test_a_line_joins_the_tree_and_its_given_steps_have_no_alternative():
    river = replace(game(bets="50", raises="none"), line=("x", "12"), add_allin=0)
    check = build_tree(river).children[0]
    assert [each.amount for each in check.actions] == [0, 12, river.pot / 2]
    root = build_tree(replace(river, given=2))
    assert (len(root.actions), len(root.children[0].actions)) == (1, 1)
    for line in (("c",), ("x", "x", "x"), ("99999",), ("10", "10")):
        with pytest.raises(InputError, match="Action"):
            real_actions(replace(river, line=line))


@pytest.mark.parametrize("seed", range(6))
def test_an_assumed_bet_is_stronger_than_a_check_and_has_bluffs_too(seed):
    board = tuple(random.Random(seed).sample(range(52), 3 + seed % 3))
    own = read_range("40%").range.weights * unblocked(mask_of(board))
    checked, bet = asked_of(to_the_river()).played.moments[3:5]
    often = [assumed_ranges.after_the_flop(each, own, own, board) for each in (checked, bet)]
    ranges = [Range(own * each) for each in often]
    assert calculate_equity(ranges, cards_text(board)).players[1].equity > 0.55
    assert 0.1 < own @ (often[1] * (often[1] < 1)) / (own @ often[1]) < 0.4


def test_the_price_of_a_call_counts_only_what_the_caller_can_match():
    steps = Step(0, "5000"), Step(1, "c")
    played = PlayedHand(Table((5000, 1000), 50, 100), 1, "AhKh", "", (steps,))
    assert equity_needed(played.moments[1], played.table) == pytest.approx(900 / 2000)


def test_a_short_all_in_can_take_only_the_main_pot_from_a_hands_equity():
    """On the river, the hero's kings lose to the short stack's aces and beat the bettor's queens."""
    limps, river = (Step(0, "c"), Step(1, "c"), Step(2, "x")), (Step(1, "900"), Step(2, "c"))
    checks = tuple(Step(seat, "x") for seat in (1, 2))
    streets = limps, checks, checks, river
    played = PlayedHand(Table((100, 1000, 1000), 50, 100), 2, "KhKd", "2c7d9h3s4s", streets)
    ranges = np.array([read_range(text).range.weights for text in ("AA", "QQ", "KK")])
    found = equity_against(played.moments[-1], read_cards("KhKd"), ranges, played.board_on(3))
    assert found == pytest.approx(1800 / 2100)


def test_a_calls_equity_leaves_out_those_who_have_still_to_answer_the_bet():
    """The price counts no more of the opener's chips, so their aces mustn't get a free showdown."""
    steps = Step(0, "200"), Step(1, "5000"), Step(2, "c")
    played = PlayedHand(Table((5000,) * 3, 50, 100), 2, "KhKd", "", (steps,))
    ranges = np.array([read_range(text).range.weights for text in ("AA", "QQ", "KK")])
    found = equity_against(played.moments[2], read_cards("KhKd"), ranges, ())
    assert found == pytest.approx(0.82, abs=0.005)


def test_a_straddler_is_assumed_to_defend_as_widely_as_a_big_blind():
    steps = Step(1, "600"), Step(2, "f"), Step(3, "c"), Step(0, "c")
    played = PlayedHand(Table((9000,) * 4, 50, 100), 1, "AhKh", "", (steps,), (200, 0, 50, 100))
    blind, straddler = map(assumed_ranges.before_the_flop, played.moments[2:])
    assert straddler.tolist() == blind.tolist()


@pytest.mark.parametrize(
    ("cost", "name"), [(0, ""), (0.4, "inaccuracy"), (0.6, "mistake"), (2.6, "blunder")]
)
def test_mistakes_are_ranked_by_their_share_of_the_pot(cost, name):
    assert severity_of(cost, 10) == name
