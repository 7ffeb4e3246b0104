"""Later streets of a solved hand, and playing through them."""

from collections import Counter
from random import Random

import numpy as np
import pytest

from pokermath.cards.combos import COMBO_NAMES
from pokermath.cards.deck import CARD_NAMES
from pokermath.postflop.browse.dealing import play_on, show_down
from pokermath.postflop.browse.streets import Stage
from pokermath.postflop.solver.iteration import solve
from pokermath.progress import finish
from tests.engine.postflop import FLOP, game, locked


def solving(later):
    return finish(solve(later, 0.002))


def opening_of(played):
    return Stage.opening(played, solving(played))


@pytest.fixture(scope="module")
def flop():
    return opening_of(FLOP)


def test_the_turn_is_kept_and_only_the_river_is_solved_again(flop):
    turn = flop.through("x-50-c-4h", solving=None)
    assert (turn.here.pot, turn.here.game.stack, turn.is_solved_again) == (200, 100, False)
    river = flop.through("x-x-4h-x-x-Kd-x", solving)
    assert river.is_solved_again
    assert (river.path, len(river.here.game.board)) == ("x-x-4h-x-x-Kd-x", 5)


@pytest.mark.parametrize("path", ["x-x", "x-50-c"])
def test_the_kept_turns_evs_average_to_those_before_the_card(flop, path):
    before, totals, weights = flop.at(path).here, 0, 0
    for card in before.coming_cards:
        turn = flop.through(f"{path}-{CARD_NAMES[card]}", None).here
        scale = before.reaches[1] @ turn.reaches[1] / (turn.reaches[1] @ turn.reaches[1])
        weight = scale * turn.weights[0] * before.reaches[0] / np.maximum(turn.reaches[0], 1e-30)
        totals, weights = totals + weight @ turn.evs[0], weights + weight.sum()
    assert totals / weights == pytest.approx(before.figures(0).ev, abs=0.1)


def test_cards_that_are_alike_have_the_same_figures(flop):
    figures = {CARD_NAMES[card]: each for card, each in flop.at("x-x").by_next_card.items()}
    assert len(figures) == 49
    assert figures["Kh"] == figures["Kd"] != figures["Ks"]
    assert sum(figures["Ks"].evs) == pytest.approx(100, abs=0.1)


def test_the_opponent_plays_and_shows_each_hand_as_often_as_the_solution_does():
    """Facing nuts or nothing: it bets three times in four, and then has the nuts twice in three."""
    start, chance, queens = opening_of(game()).at(), Random(1), COMBO_NAMES.index("QhQd")
    reached = [play_on(start, 1, queens, None, chance) for _ in range(2000)]
    assert Counter(point.path for point in reached)["100"] == pytest.approx(1500, abs=70)
    called = start.stage.at("100-c")
    shares = [show_down(called, 1, queens, chance)[2] for _ in range(2000)]
    assert np.mean(shares) == pytest.approx(1 / 3, abs=0.04)


def test_no_card_comes_that_either_player_must_hold():
    checked = opening_of(locked(game("AsAh", "KsKh,KsKd", "Qs9d7c4h", bets="1"), x="AA")).at("x-x")
    chance, aces = Random(1), COMBO_NAMES.index("AsAh")
    rivers = Counter(play_on(checked, 0, aces, None, chance).path[-2:] for _ in range(300))
    assert len(rivers) > 40
    assert not rivers.keys() & {"As", "Ah", "Ks"}
