"""The figures at each point of a solution, including the Study Spots that ship."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pokermath import InputError, calculate_equity, read_range
from pokermath.cards.deck import read_cards
from pokermath.postflop.boards import Deck
from pokermath.postflop.browse.solved_node import SolvedNode
from pokermath.postflop.browse.study_spots import STUDY_SPOTS
from pokermath.postflop.game import PostflopGame
from pokermath.postflop.solver.iteration import solve
from pokermath.postflop.tree.nodes import build_tree
from pokermath.progress import finish
from pokermath.table.actions import Action, ActionKind
from tests.engine.postflop import game


def solved_at(path, played, accuracy=0.0005):
    street = finish(solve(played, accuracy)).street
    return SolvedNode(Deck(played), build_tree(played), street, path)


def test_a_decision_has_each_combos_frequencies_and_evs():
    decision = solved_at("", game()).decision
    nuts, air = (np.flatnonzero(read_range(hand).range.weights) for hand in ("AA", "33"))
    assert decision.actions == (Action(ActionKind.CHECK), Action(ActionKind.ALL_IN, 100))
    assert decision.frequencies[1, nuts] == pytest.approx(1, abs=0.01)
    assert decision.frequencies[1, air] == pytest.approx(0.5, abs=0.02)
    # Against a check: the nuts are paid by half of the calls, and a bluff breaks even.
    assert decision.evs[1, nuts] == pytest.approx(50, abs=2)
    assert decision.evs[1, air] == pytest.approx(0, abs=2)
    assert not np.delete(decision.evs, [*nuts, *air], axis=1).any()


def test_a_decision_that_faces_a_bet_counts_from_folding():
    decision = solved_at("100", game("AA,33", "KK")).decision
    assert decision.seat == 1
    assert decision.evs[1, decision.frequencies[1] > 0] == pytest.approx([200] * 3, abs=0.1)


def test_a_card_that_a_range_always_holds_cant_come():
    turn = game("AsAh,AsKd:0.5", "QQ,JJ", "Ks9d7c4h", stack=400)
    coming = solved_at("x-x", turn, accuracy=1).coming_cards
    assert set(range(52)) - set(coming) == set(read_cards("Ks9d7c4hAs"))


@pytest.mark.parametrize("path", ["", "100-f", "100-c"])
def test_no_card_comes_in_play_after_a_fold_or_when_all_in(path):
    assert solved_at(path, game(board="Ks9d7c4h"), accuracy=1).coming_cards == ()


def test_a_path_that_the_tree_lacks_is_refused():
    with pytest.raises(InputError, match="aren't in this tree"):
        solved_at("x-50", game())


@settings(max_examples=15)
@given(
    st.permutations(range(52)), st.integers(1, 300), st.integers(1, 900), st.sampled_from([4, 5])
)
def test_the_evs_sum_to_the_pot_at_every_node(deck, pot, stack, cards):
    usual = game("20%", "22+,AT+:0.5", bets="40,120", raises="2.5x")
    dealt = PostflopGame(
        usual.ranges, tuple(deck[:cards]), pot, stack, usual.bets, usual.raises[: cards - 4]
    )
    solution, root = finish(solve(dealt, 0.05)), build_tree(dealt)
    assert solution.exploitability <= 0.05
    for path, _ in root.paths():
        here = SolvedNode(Deck(dealt), root, solution.street, path)
        if here.weights[0].sum() > 1:
            evs = [here.figures(player).ev for player in range(2)]
            assert sum(evs) == pytest.approx(here.pot, rel=0.002)


@pytest.mark.parametrize("slug", STUDY_SPOTS)
def test_a_study_spots_evs_sum_to_the_pot_wherever_they_are_shown(slug):
    spot = STUDY_SPOTS[slug]
    deck, root = Deck(spot.game), build_tree(spot.game)
    for path, _ in root.paths():
        here = SolvedNode(deck, root, spot.solution.street, path)
        if here.is_reached:
            assert (here.weights * here.evs).sum() / here.weights[0].sum() == pytest.approx(
                here.pot, rel=0.005
            )


@pytest.mark.parametrize("slug", ["straightening-turn", "polarised-river"])
def test_a_sample_of_the_study_spots_is_recomputed(slug):
    spot = STUDY_SPOTS[slug]
    fresh = finish(solve(spot.game, spot.accuracy))
    assert fresh.players[0].ev == pytest.approx(
        spot.solution.players[0].ev, abs=spot.accuracy * spot.pot
    )


def test_the_shipped_dry_ace_is_of_its_game_and_keeps_its_figures():
    """Solving it takes 4 GB, so this checks the file and not the solver."""
    spot = STUDY_SPOTS["dry-ace-high"]
    shipped, counted = (
        spot.solution.players[0],
        calculate_equity(spot.ranges, spot.board).players[0],
    )
    assert shipped.combos == counted.combos == 464
    assert shipped.equity == pytest.approx(counted.equity)
    assert shipped.ev == pytest.approx(20.9, abs=0.3)
    assert spot.solution.actions[0].frequency > 0.9
