"""The default tree, and the advice in it that a professional would check first."""

from dataclasses import replace

import pytest

from pokermath import Table
from pokermath.analysis.grading import grade
from pokermath.cards.combos import CLASS_NAMES
from pokermath.preflop.charts.presets import CASH, RAKED_CASH, key_for, shipped
from pokermath.preflop.game import PreflopGame
from pokermath.preflop.solution import PreflopSolution
from pokermath.preflop.solver.iteration import solve_preflop
from pokermath.preflop.tree.nodes import tree_of
from pokermath.progress import finish
from pokermath.storing import unpack
from tests.engine.preflop import USUAL_TREE, solve

FINAL_TABLE = Table(
    (60, 12, 35, 8, 22, 28), bb_ante=1, prizes=(10000, 9900, 6500, 4500, 3200, 2300)
)


def steps_at(table, path, rules=USUAL_TREE):
    node = tree_of(table, rules).decisions[path]
    return " ".join(node.path_of(action).split("-")[-1] for action in range(len(node.actions)))


def from_the_library(table):
    return unpack(shipped(key_for(PreflopGame(table, USUAL_TREE))), PreflopSolution).decisions


def plays(decision, hand):
    return 1 - decision.frequencies[0, CLASS_NAMES.index(hand)]


@pytest.mark.parametrize(
    ("depth", "path", "steps"),
    [
        (100, "start", "f r2.3 a"),
        (100, "f-f-f", "f r2.5 a"),
        (100, "f-f-f-f", "f c r3 a"),
        (100, "r2.3", "f c r7.5 a"),
        (100, "r2.3-f-f-f", "f c r10 a"),
        (100, "r2.3-c", "f c r9.5 a"),
        (100, "r2.3-r7.5-f-f-f-f", "f c r19 a"),
        (100, "r2.3-r7.5-f-f-f-f-r19", "f c a"),
        (25, "r2", "f c r5 a"),
        (25, "r2-r5-f-f-f-f", "f c a"),
    ],
)
def test_sizes_follow_the_depth_the_position_and_the_callers(depth, path, steps):
    assert steps_at(Table((depth,) * 6), path) == steps


def test_a_real_line_has_the_rare_options_that_the_tree_otherwise_drops():
    path = "r2.3-r7.5-r16.5-f-f-f"
    assert steps_at(CASH, path) == "f a"
    assert steps_at(CASH, path, replace(USUAL_TREE, line=tuple(path.split("-")))) == "f c a"


def test_a_short_shove_may_be_flatted_and_a_limper_may_be_limped_behind():
    assert steps_at(Table((8, 60, 60, 60)), "a") == "f c a"
    assert steps_at(Table((30, 60, 60, 60)), "a") == "f a"
    assert steps_at(Table((30,) * 5), "c", replace(USUAL_TREE, line=("c",))) == "f c r3 a"


def test_the_best_action_does_not_depend_on_which_was_played():
    table, graded = Table((10869, 23737, 4028, 13731), 80, 160, 25), []
    for step in ("f", "c", "r6", "a"):
        rules = replace(USUAL_TREE, line=("r2", step)).before_the_last_action(table)
        decision = finish(solve_preflop(PreflopGame(table, rules))).decisions["r2"]
        graded.append(grade(decision, CLASS_NAMES.index("66"), 0))
    assert len({(each.best, each.decision.evs.tobytes()) for each in graded}) == 1
    assert graded[0].cost > 0.1  # folding is a mistake


def test_an_unusual_action_is_priced_with_the_hands_that_lose_least_by_it():
    """Against a fixed range of the best hands, limping aces lost 2.5 bb, and a huge 3-bet nothing."""
    table, losses = Table((40,) * 4, bb_ante=1), {}
    for line in (("c",), ("r2", "r12")):
        rules = replace(USUAL_TREE, line=line).before_the_last_action(table)
        solution = finish(solve_preflop(PreflopGame(table, rules)))
        node, action = solution.game.tree.follow(line)[-1]
        decision = solution.decisions[node.path]
        lost = decision.evs.max(axis=0) - decision.evs[action]
        taking = decision.frequencies[action] > 0.3
        assert 0.02 <= decision.choices[action].share < 0.15
        assert lost[taking].max() < lost.min() + 0.4
        assert solution.assumed[0].weights == pytest.approx(decision.frequencies[action], abs=1e-3)
        losses[line[-1]] = lost[CLASS_NAMES.index("AA")]
    assert losses["c"] < 0.5 < losses["r12"]


def test_the_button_flats_an_open():
    at_25, at_40 = (from_the_library(Table((depth,) * 9, bb_ante=1)) for depth in (25, 40))
    assert min(plays(at_25["r2-f-f-f-f-f"], hand) for hand in ("JTs", "66")) > 0.9
    assert at_40["f-f-f-f-f-r2"].choices[1].share > 0.05


def test_the_big_blind_folds_its_worst_hands():
    against_utg = from_the_library(Table((15,) * 9, bb_ante=1))["r2" + "-f" * 7]
    calls = dict(zip(CLASS_NAMES, against_utg.evs[1], strict=True))
    assert calls["32o"] < min(calls["K8o"], 0)
    against_the_button = from_the_library(Table((25,) * 9, bb_ante=1))["f-" * 6 + "r2-f"]
    assert against_the_button.choices[0].share > 0.05


def test_rake_makes_the_big_blind_fold_more():
    folds = [from_the_library(each)["f-f-f-r2.5-f"].choices[0].share for each in (CASH, RAKED_CASH)]
    assert folds[1] > folds[0] + 0.05


@pytest.mark.parametrize(
    ("bounties", "least_folded"), [((), 0.6), ((4000, 1500, 2500, 3000, 900, 1800), 0.3)]
)
def test_a_covered_big_blind_counts_the_risk_of_playing_on(bounties, least_folded):
    table = replace(FINAL_TABLE, bounties=bounties, progressive=0.5 * bool(bounties))
    solution = solve(table, rules=USUAL_TREE)
    decision = solution.decisions["r2-f-f-f-f"]
    assert (decision.choices[0].share > least_folded, plays(decision, "72o")) == (True, 0)
    assert sum(solution.values) == pytest.approx(sum(solution.before), rel=1e-6)


def test_no_hand_is_left_near_the_limit_at_five_seats_with_other_tables():
    table = Table((19, 8, 24, 13, 16), bb_ante=1, prizes=(40, 25, 15, 10, 6, 4), field=(30, 11, 22))
    assert solve(table, rules=USUAL_TREE).worst_hand <= 0.06
