"""Real lines in a tree, the ranges assumed for them, and a call's EV by the width of the shove."""

from contextlib import suppress
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pokermath import InputError, Range, Table
from pokermath.cards.combos import CLASS_NAMES
from pokermath.preflop.charts.widths import width_curve
from pokermath.preflop.game import PreflopGame, locks_of
from pokermath.preflop.solver.iteration import solve_preflop
from pokermath.preflop.tree.lines import play_line, read_steps, step_of
from pokermath.preflop.tree.nodes import Tree
from pokermath.progress import finish
from pokermath.table.actions import Action, ActionKind
from pokermath.table.preflop_betting import PreflopBetting
from tests.engine.preflop import RAISES, solve, tables

FOUR = Table((25, 18, 20, 22), bb_ante=1)


def with_line(line):
    return replace(RAISES, line=read_steps(line))


@pytest.mark.parametrize(
    "text",
    [
        "f-r2.3-a-c",
        "F r2.30 A C",
        "fold, raise to 2,3 bb, all in, call",
        "folds > raises 2.3 > jam > x",
    ],
)
def test_a_line_as_players_write_it(text):
    assert read_steps(text) == ("f", "r2.3", "a", "c")


@pytest.mark.parametrize(
    ("line", "decision", "offered"),
    [
        ("f-r2.3", "f", ["f", "r2.3", "a"]),
        ("f-r4", "f", ["f", "r2", "r4", "a"]),
        ("f-r2.3", "f-r2.3", ["f", "r6.9", "a"]),
        ("c-f-f", "start", ["f", "c", "r2", "a"]),
        ("r2-c", "r2", ["f", "c", "r6", "a"]),
        ("r12", "start", ["f", "r2", "r12", "a"]),
    ],
)
def test_a_real_action_joins_the_tree_or_takes_the_place_of_a_near_size(line, decision, offered):
    node = Tree(FOUR, with_line(line)).decisions[decision]
    assert [step_of(action, FOUR) for action in node.actions] == offered


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("r1.5", "CO's smallest raise is r2"),
        ("r3-r4", "BTN's smallest raise is r5"),
        ("f-f-f-c", "Action 4.*over by then"),
        ("c-f-f-f", "BB has nothing to call"),
        ("c-c-c", "a fourth player"),
        ("r2-c-c-c", "a fourth player"),
        ("f-bet", "“bet” isn't an action"),
    ],
)
def test_a_line_that_cant_be_followed_is_refused(line, said):
    with pytest.raises(InputError, match=said):
        Tree(FOUR, with_line(line))


@settings(max_examples=150)
@given(
    tables(5, 120),
    st.lists(st.sampled_from(["f", "f", "c", "a", "r2", "r2.4", "r5", "r13"]), max_size=7),
)
def test_any_line_is_refused_or_is_a_path_of_the_tree(table, steps):
    with suppress(InputError):
        betting = play_line(table, tuple(steps))
        named = tuple(step_of(action, table) for _, action in betting.history)
        tree = Tree(table, replace(RAISES, line=named))
        assert tree.node_after(named).betting.history[: len(steps)] == betting.history
        assert len(tree.decisions) == sum(bool(node.actions) for node in tree.nodes)


def test_an_action_that_the_solution_shuns_gets_a_range_and_a_usual_one_doesnt():
    table = Table((30, 30, 30), bb_ante=1)
    assert solve(table, rules=RAISES).decisions["start"].choices[-1].share < 0.02
    assert solve(table, rules=with_line("r2-f")).assumed == ()
    found = solve(table, rules=with_line("a-f"))
    (assumed,) = found.assumed
    shoves = found.decisions["start"].choices[-1]
    assert (assumed.name, assumed.weights) == ("a", pytest.approx(shoves.frequencies))
    assert 0.1 < shoves.share < 0.3
    assert (
        shoves.frequencies[CLASS_NAMES.index("AQo")] > shoves.frequencies[CLASS_NAMES.index("72o")]
    )
    assert found.is_converged
    assert found.is_locked(found.game.tree.root)


def test_a_deep_open_shove_is_assumed_tight_though_most_hands_limp():
    found = solve(Table((40, 40)), rules=with_line("a"))
    assert 0.05 < found.decisions["start"].choices[-1].share < 0.25
    calls = found.decisions["a"].frequencies[-1]
    assert [calls[CLASS_NAMES.index(hand)] for hand in ("AKo", "Q7o")] == [1, 0]


def test_an_assumed_range_holds_only_hands_that_get_there():
    found = solve(Table((20, 20, 20)), rules=with_line("c-f-a-c"))
    assert found.assumed
    for lock in found.assumed:
        node, _ = found.game.tree.line_to(after := found.game.tree.lockable[lock.name])[-1]
        weights = np.array(lock.weights)
        assert after.actions  # nobody answers the last call, so it needs no range
        assert not weights[found.range_at(node, node.seat) == 0].any()
        assert weights[CLASS_NAMES.index("72o")] == 0


def test_the_flip_agrees_with_the_advice_for_every_hand():
    found = solve(Table((20, 20, 20)), rules=RAISES)
    node = found.game.tree.decisions["r2-f-a"]
    curves = [width_curve(found, node, hand) for hand in range(169)]
    flipping = [curve for curve in curves if curve.flip]
    assert len(flipping) > 30
    for curve in flipping:
        (width, calls_wider), (solved, ev) = curve.flip, curve.solved
        assert (ev > 0) == ((solved > width) == calls_wider)


def test_a_lock_is_never_replaced_by_an_assumption():
    found = solve(Table((30, 30, 30)), {"a": "AA"}, rules=with_line("a-f"))
    assert (found.assumed, found.decisions["start"].choices[-1].text) == ((), "AA")


def test_a_share_is_of_the_hands_that_get_there():
    found = solve(Table((20, 20)), {"r3": "AA,72o"}, rules=RAISES)
    calls = found.decisions["r3-a"].choices[-1]
    assert (calls.text, calls.share) == ("AA", pytest.approx(6 / 18))


@pytest.mark.parametrize("prizes", [(), (65, 35)])
def test_the_curve_gives_what_a_solve_with_the_shover_locked_does(prizes):
    game, hand = PreflopGame(Table((30, 12, 14), prizes=prizes)), CLASS_NAMES.index("K9o")
    game = replace(game, counts_folded_cards=False)
    solution = finish(solve_preflop(game))
    curve = width_curve(solution, game.tree.decisions["f-a"], hand)
    assert curve.solved == pytest.approx(
        (solution.decisions["f"].choices[-1].share, solution.decisions["f-a"].evs[-1, hand])
    )
    best = np.eye(169)[solution.decisions["f"].evs[-1].argmax()]
    for point, shoves in ((curve.points[0], best), (curve.points[-1], np.ones(169))):
        locked = finish(
            solve_preflop(replace(game, locks=locks_of({"f-a": Range.of_classes(shoves)})))
        )
        near = 0.05 * game.valuation.big_blind_worth
        assert point[1] == pytest.approx(locked.decisions["f-a"].evs[-1, hand], abs=near)
    assert curve.points[0][0] < curve.flip[0] < 1
    assert width_curve(solution, game.tree.decisions["a-c"], hand) is None


@pytest.mark.parametrize(
    ("text", "steps"),
    [
        ("2.5x", "r2.5"),
        ("minraise, min-raise, Min raise", "r2-r3-r4"),
        ("r2.2-3x", "r2.2-r6.6"),
        ("raises to 2,5x, mr", "r2.5-r4"),
        ("limp 4× 100x", "c-r4-a"),
    ],
)
def test_a_raise_may_be_a_min_raise_or_a_multiple_of_the_bet_faced(text, steps):
    history = play_line(FOUR, read_steps(text)).history
    assert "-".join(step_of(action, FOUR) for _, action in history) == steps


@pytest.mark.parametrize(("text", "said"), [("r2,3x", "one raise or two"), ("1.5x", "smallest")])
def test_a_doubtful_multiple_is_refused(text, said):
    with pytest.raises(InputError, match=said):
        play_line(FOUR, read_steps(text))


@pytest.mark.parametrize(
    ("stacks", "line", "may_raise"),
    [
        ((15, 3.8, 26), "r2.5-a-c", False),
        ((15, 4, 26), "r2.5-a-c", True),  # exactly a full raise
        ((15, 3.8, 26), "r2.5-a", True),  # the big blind hasn't acted yet
        ((15, 3.8, 26), "r2.5-a-r5.3", True),
        ((15, 1.5, 26), "c-a-c", False),
        ((15, 3.3, 4.1, 26), "r2.5-a-a-c", True),  # two short ones add up to a full raise
    ],
)
def test_an_all_in_of_less_than_a_full_raise_doesnt_reopen_the_betting(stacks, line, may_raise):
    table = Table(stacks)
    betting = PreflopBetting.start(table)
    for step in line.split("-"):  # by hand, since the solver seats only three in a pot
        sized = step[1:] and Action(ActionKind.RAISE, float(step[1:]))
        betting = betting.after(sized or (betting.call if step == "c" else betting.all_in))
    assert (bool(betting.all_in), betting.is_raising_closed) == (may_raise, not may_raise)


def test_after_a_short_all_in_the_tree_offers_a_call_and_a_line_may_not_raise():
    table = Table((15, 3.8, 26))
    tree = Tree(table, with_line("r2.5-a-c"))
    assert [each.kind for each in tree.decisions["r2.5-a-c"].actions] == ["fold", "call"]
    assert (tree.has_short_all_in, Tree(FOUR, RAISES).has_short_all_in) == (True, False)
    with pytest.raises(InputError, match="doesn't reopen"):
        play_line(table, read_steps("r2.5-a-c-a"))
