"""From a real hand to a verdict."""

import random
from dataclasses import replace

import numpy as np
import pytest

from pokermath import Table
from pokermath.analysis.grading import grade
from pokermath.analysis.preflop_pricing import price_line
from pokermath.analysis.screening import chart_for, read_off
from pokermath.cards.combos import CLASS_NAMES
from pokermath.histories.played import PlayedHand, table_of
from pokermath.histories.reading import read_hands
from pokermath.histories.turns import turns_of
from pokermath.preflop.game import PreflopGame
from pokermath.preflop.solver.iteration import solve_preflop
from pokermath.preflop.tree.lines import is_shut_out, play_line, step_of
from pokermath.preflop.tree.nodes import Tree
from pokermath.preflop.tree.rules import TREES
from tests.engine.hands import RAISE_THEN_FOLD
from tests.engine.preflop import RAISES, solve
from tests.engine.rooms import printed


def test_each_turn_has_its_line_and_its_depth():
    (hand,) = read_hands(RAISE_THEN_FOLD)
    turns = [("-".join(turn.line), turn.depth) for turn in turns_of(PlayedHand.of(hand, hand.hero))]
    assert turns == [("f-f-f-r2.2", 20), ("f-f-f-r2.2-f-a-f", 15)]
    assert turns_of(PlayedHand.of(hand, 0))[0].reason == "The cards weren't shown"


def test_any_turn_is_a_decision_of_its_tree_or_has_a_reason():
    reasons = set()
    for seed in range(80):
        (hand,) = read_hands(printed("ignition", seed, seats=2 + seed % 4)[1])
        for seat in range(len(hand.players)):
            turns = turns_of(PlayedHand.of(hand, seat))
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


def method_and_cost(table, line, hand):
    hand = CLASS_NAMES.index(hand)
    rules = replace(TREES["full"], line=line).simplified().before_the_last_action(table)
    steps = price_line(PreflopGame(table, rules), line, hand, solve_preflop)
    with pytest.raises(StopIteration) as end:  # noqa: PT012
        while True:
            next(steps)
    priced = end.value.value.steps[len(line) - 1]
    return priced.method, grade(priced.decision, hand, priced.played).cost > 0


@pytest.mark.parametrize(
    ("hand", "step", "found"),
    [
        ("72o", "f", ("chart", False)),
        ("KJs", "r2", ("shortcut", False)),
        ("AA", "f", ("preflop", True)),
        ("72o", "a", ("preflop", True)),
    ],
)
def test_a_screen_may_clear_a_play_but_never_calls_it_a_mistake(hand, step, found):
    assert method_and_cost(Table((22, 31, 19, 26), bb_ante=1), (step,), hand) == found


def test_a_chart_does_not_clear_the_fold_of_a_hand_that_a_bounty_makes_a_call():
    plain = Table((4, 30, 30, 30), bb_ante=1)
    assert not method_and_cost(plain, ("a", "f"), "J4o")[1]
    assert method_and_cost(replace(plain, bounties=(40, 1, 1, 1)), ("a", "f"), "J4o")[1]


@pytest.mark.parametrize(
    "line", [("a", "f", "f", "c"), ("r2", "f", "f", "c"), ("r2", "f", "f", "r7")]
)
def test_a_chart_allows_for_a_bubble_even_with_no_antes(line):
    table = Table((30, 3, 25, 20), prizes=(100, 89, 88))
    game = PreflopGame(table, replace(TREES["full"], line=line).simplified())
    charted = read_off(chart_for(play_line(table, line[:-1])), game, line)
    assert not charted or charted.gaps.risk > 1
    assert not (charted and charted.clears(CLASS_NAMES.index("AJs")))


def test_a_satellite_is_always_solved_in_full():
    plain = Table((30, 18, 25, 20, 40), bb_ante=1, prizes=(50, 30, 20))
    satellite = replace(plain, prizes=(100, 100, 100))
    methods = [method_and_cost(table, ("f",), "72o")[0] for table in (plain, satellite)]
    assert methods[0] != methods[1] == "preflop"


def test_every_chart_decision_has_the_real_tables_actions():
    chance = random.Random(5)
    for _ in range(40):
        table = Table(
            tuple(chance.randrange(8, 22) for _ in range(chance.randrange(2, 7))), bb_ante=1
        )
        steps = ()
        while (betting := play_line(table, steps)).actor is not None and not is_shut_out(betting):
            offered = TREES["full"].actions(betting, is_real=True)
            taken = chance.choice([offered[0], *offered])
            steps = (*steps, step_of(taken, table))
            if charted := read_off(chart_for(betting), PreflopGame(table, TREES["full"]), steps):
                assert charted.decision.actions[charted.played] == taken
                assert set(charted.decision.actions) <= set(offered)
                assert charted.decision.seat == betting.actor
