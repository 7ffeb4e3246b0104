"""From a real hand to a verdict."""

from dataclasses import replace

import numpy as np
import pytest

from pokermath import Table
from pokermath.analysis.grading import grade
from pokermath.analysis.screening import judge
from pokermath.cards.combos import CLASS_NAMES
from pokermath.histories.reading import read_hands
from pokermath.histories.turns import table_of, turns_of
from pokermath.preflop.game import PreflopGame
from pokermath.preflop.tree.nodes import Tree
from pokermath.progress import finish
from tests.engine.hands import RAISE_THEN_FOLD
from tests.engine.preflop import RAISES, solve
from tests.engine.rooms import printed


def test_each_turn_has_its_line_and_its_depth():
    (hand,) = read_hands(RAISE_THEN_FOLD)
    turns = [("-".join(turn.line), turn.depth) for turn in turns_of(hand, hand.hero)]
    assert turns == [("f-f-f-r2.2", 20), ("f-f-f-r2.2-f-a-f", 15)]
    assert turns_of(hand, 0)[0].reason == "The cards weren't shown"


def test_any_turn_is_a_decision_of_its_tree_or_has_a_reason():
    reasons = set()
    for seed in range(80):
        (hand,) = read_hands(printed("ignition", seed, seats=2 + seed % 4)[1])
        for seat in range(len(hand.players)):
            turns = turns_of(hand, seat)
            assert len(turns) == sum(move.seat == seat for move in hand.preflop)
            reasons |= {turn.reason for turn in turns}
            for turn in (turn for turn in turns if turn.line):
                followed = Tree(table_of(hand), replace(RAISES, line=turn.line)).follow(turn.line)
                node, played = followed[-1]
                assert (node.seat, node.path_of(played)) == (seat, "-".join(turn.line))
    assert {"", "Four or more were in"} <= reasons


def test_leaving_early_folds_unsolved_hardly_moves_the_evs():
    table, line = Table((18, 25, 12, 30, 16, 20, 14), bb_ante=1), ("f",) * 4
    full = solve(table, rules=RAISES)
    quick = solve(table, rules=replace(RAISES, line=line, early_folds=4))
    assert len(quick.decisions) < len(full.decisions) / 5
    gaps = quick.decisions["f-f-f-f"].evs - full.decisions["f-f-f-f"].evs
    assert np.sqrt((gaps[1:] ** 2).mean()) < 0.07


def test_a_loss_within_the_flop_models_error_is_no_mistake():
    found = solve(Table((20, 20), bb_ante=1), rules=RAISES)
    decision, excused = found.decisions["r3"], 0
    for hand in range(len(CLASS_NAMES)):
        verdict = grade(decision, hand, 1)
        cost = grade(replace(decision, flop_chances=None), hand, 1).cost
        assert verdict.rests_on_flops
        assert verdict.cost == (cost if cost >= decision.flop_error else 0)
        excused += verdict.is_excused
    assert excused > 1


def test_an_all_in_decision_has_no_such_excuse():
    found = solve(Table((10, 10)), rules=replace(RAISES, line=("a", "f")))
    verdicts = [grade(found.decisions["a"], hand, 0) for hand in range(len(CLASS_NAMES))]
    assert not any(each.is_excused or each.rests_on_flops for each in verdicts)
    assert min(each.cost for each in verdicts if each.cost) == pytest.approx(0.1, abs=0.09)


@pytest.mark.parametrize(
    ("hand", "step", "early_folds"), [("72o", "f", 3), ("AA", "f", 0), ("72o", "a", 0)]
)
def test_a_shortcut_may_clear_a_play_but_never_calls_it_a_mistake(hand, step, early_folds):
    line = ("f", "f", "f", step)
    game = PreflopGame(Table((12,) * 6, bb_ante=1), replace(RAISES, line=line).simplified())
    judged = finish(judge(game, line, CLASS_NAMES.index(hand)))
    assert judged.solution.game.rules.early_folds == early_folds
    assert bool(judged.graded.cost) == (not early_folds)
