"""The solver's kernels against sums written out over combos."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest

from pokermath import Range, Table, calculate_equity
from pokermath.cards.combos import CLASS_COMBOS, CLASS_NAMES, COMBO_CARDS, COMBO_CLASS, COMBO_MASKS
from pokermath.cards.deck import CARD_MASKS
from pokermath.cards.evaluator import rank_hands
from pokermath.equity.tables.board_slopes import board_slopes
from pokermath.equity.tables.two_way import BOARDS_PER_MATCHUP, combo_wins
from pokermath.preflop.game import PreflopGame
from pokermath.preflop.solution import COMMON
from pokermath.preflop.solver.evaluator import PlayEvaluator
from pokermath.preflop.solver.layout import CHANCES, by_class, lay_out, padded
from pokermath.preflop.solver.payoffs import empty_payoffs, fill_payoffs
from pokermath.preflop.solver.showdowns import OPPONENTS
from pokermath.preflop.solver.strategies import improve
from pokermath.preflop.solver.tidying import losses_at, repair, tidied
from pokermath.preflop.solver.tiers import assign_tiers
from pokermath.preflop.solver.tuning import Stepping
from tests.engine.preflop import RAISES, solve

APART = (COMBO_MASKS[:, None] & COMBO_MASKS == 0).astype(float)


def random_plays(game, seed=0):
    chance, plays = np.random.default_rng(seed), {game.tree.root: np.ones(169)}
    for node in game.tree.decisions.values():
        plays |= zip(node.children, chance.dirichlet([0.5] * len(node.actions), 169).T, strict=True)
    return plays


def evaluator_of(game, plays, tolerance=0):
    payoffs = empty_payoffs(game)
    list(fill_payoffs(game, payoffs, game.valuation.worth))
    evaluator = PlayEvaluator(game, payoffs)
    list(evaluator.refresh(padded([plays[node] for node in game.tree.nodes]), tolerance))
    return evaluator, payoffs


def test_two_seats_values_and_best_responses_are_the_sums_over_every_pair_of_combos():
    game = PreflopGame(Table((30, 25), bb_ante=1), replace(RAISES, flops="showdown"))
    plays = random_plays(game)
    evaluator, payoffs = evaluator_of(game, plays)
    wins = combo_wins() / BOARDS_PER_MATCHUP
    chances = [APART - wins - wins.T, wins.T, wins]  # of a split, a loss and a win for the first

    def earned(node, seat, other_reach, is_best):
        """By combo, weighted by the opponent's reach."""
        if not node.actions:
            pay = payoffs[game.tree.endings.index(node), seat]
            by_pair = (
                APART * pay[0]
                if len(node.betting.live) == 1
                else sum(map(np.multiply, chances, pay))
            )
            return (by_pair.T if seat else by_pair) @ other_reach
        taken = [plays[child][COMBO_CLASS] for child in node.children]
        if node.seat != seat:
            pairs = zip(node.children, taken, strict=True)
            return sum(earned(child, seat, other_reach * each, is_best) for child, each in pairs)
        below = np.array([earned(child, seat, other_reach, is_best) for child in node.children])
        return below.max(axis=0) if is_best else (below * taken).sum(axis=0)

    for is_best in (True, False):
        expected = [earned(game.tree.root, seat, np.ones(1326), is_best).sum() for seat in (0, 1)]
        assert evaluator.find_evs(is_best) == pytest.approx(
            np.array(expected) / APART.sum(), abs=2e-4
        )
    assert evaluator.balanced_values() == pytest.approx(evaluator.find_evs(), abs=2e-4)


def test_a_fold_changes_the_next_seats_chances_as_dealing_three_hands_would():
    game = PreflopGame(Table((10,) * 3))
    solution = solve(game.table)
    plays = {game.tree.root: np.ones(169)}
    for name, node in game.tree.decisions.items():
        plays |= zip(node.children, solution.decisions[name].frequencies + 1e-9, strict=True)
    folded, shoved = game.tree.root.children[0], game.tree.decisions["f-a"]
    found = evaluator_of(game, plays)[0].beliefs.chances[game.tree.nodes.index(shoved), 0]

    folds, shoves = plays[folded][COMBO_CLASS], plays[shoved][COMBO_CLASS]
    for hand in map(CLASS_NAMES.index, ("AA", "KQo", "72s")):
        free = APART[CLASS_COMBOS[hand][0]]
        weights = free * (APART @ (folds * free))
        exact, ignoring = shoves @ weights / weights.sum(), shoves @ free / free.sum()
        assert abs(found[hand] - exact) < abs(ignoring - exact) / 10


@pytest.mark.parametrize(("tolerance", "error"), [(0, 0.03), (0.3, 0.06)], ids=["whole", "sampled"])
def test_a_three_way_call_is_worth_its_exact_equity(tolerance, error):
    game = PreflopGame(Table((10,) * 3))
    plays, ranges = random_plays(game), []
    for name, top in (("start", 40), ("a", 15)):
        played = np.isin(np.arange(169), np.random.default_rng(top).permutation(169)[:top]) * 1.0
        plays |= zip(game.tree.decisions[name].children, (1 - played, played), strict=True)
        ranges.append(Range.of_classes(played))
    evaluator = evaluator_of(game, plays, tolerance)[0]
    evaluator.find_evs()
    calling = evaluator.evs[game.tree.nodes.index(game.tree.decisions["a-c"].children[1])]
    equity = (
        calculate_equity(["KJo", *ranges], deals=4_000_000, method="simulate").players[0].equity
    )
    assert calling[CLASS_NAMES.index("KJo")] == pytest.approx(30 * equity - 10, abs=error)


@pytest.mark.parametrize("tolerance", [0.05, 0.2])
def test_a_three_way_pot_is_counted_again_just_where_an_opponents_range_has_drifted(tolerance):
    game = PreflopGame(Table((10, 4, 12, 7, 9, 20, 3), bb_ante=1))
    first, other = random_plays(game), random_plays(game, seed=1)
    evaluator = evaluator_of(game, first, tolerance)[0]
    layout, (nodes, at_stake, counted, grains, _) = evaluator.layout, evaluator.arrays.three_ways
    before, coarseness = counted.copy(), grains.copy()
    assert grains.size > 64  # which takes more than one call
    assert grains.all()
    moved = np.random.default_rng(2).random(8) / 4  # by the number of actions before
    plays = [first[n] + moved[len(n.steps)] * (other[n] - first[n]) for n in game.tree.nodes]
    list(evaluator.refresh(padded(plays), tolerance))

    ranges, reaches = evaluator.showdowns.ranges[layout.endings[nodes]], evaluator.beliefs.reaches
    opponents = (ranges / (ranges * CHANCES).sum(axis=2, keepdims=True))[:, OPPONENTS]
    drifts = (abs(opponents - before) * CHANCES).sum(axis=3).max(axis=2) / 2
    actions = np.take_along_axis(layout.latest[nodes], layout.players[nodes], axis=1)
    weight = at_stake**0.5 * (reaches[nodes, None] / reaches[actions]) ** 0.4
    weight *= np.minimum(reaches[layout.parents[actions]] / COMMON, 1) ** 0.25
    allowed = np.clip(tolerance / weight, 1e-4, 0.2)
    is_stale = (drifts > allowed) | (coarseness > allowed)
    assert 0 < is_stale.mean() < 1
    expected = np.where(is_stale[..., None, None], opponents, before)
    assert np.allclose(counted, expected, atol=1e-5)
    assert grains == pytest.approx(np.where(is_stale, allowed / 2, coarseness))


def step_a_quarter(layout, stepping, evs, ranges, plays):
    work = by_class(3 + layout.children.shape[1])
    improve(layout, stepping, np.array([0.25]), evs, evs.copy(), ranges, plays, work)


def test_a_step_moves_play_to_the_best_action_and_less_where_it_is_close():
    game = PreflopGame(Table((15, 15)), RAISES)
    layout, plays = lay_out(game), random_plays(game)
    before = padded([plays[node] for node in game.tree.nodes])
    hopes, after = np.random.default_rng(1).random(before.shape, np.float32), before.copy()
    ranges = np.ones_like(before)
    step_a_quarter(layout, Stepping(0.0, 0.5), hopes, ranges, after)
    for node in game.tree.decisions.values():
        rows = [game.tree.nodes.index(child) for child in node.children]
        for hand in range(169):
            gaps = hopes[rows, hand].max() - hopes[rows, hand]
            expected = before[rows, hand] * (1 - np.minimum(gaps / 0.5, 0.25))
            expected[gaps.argmin()] += 1 - expected.sum()
            assert after[rows, hand] == pytest.approx(expected, abs=1e-6)
    tidy = tidied(layout, after, hopes, ranges, 0.01)[1:]
    assert np.abs(tidy - after[1:, :169]).max() < 0.03
    assert ((tidy == 0) | (tidy >= 0.01)).all()
    assert (tidy == tidy.round(3)).all()


def test_a_narrow_range_grows_by_only_a_part_of_itself_in_one_step():
    game = PreflopGame(Table((15, 15)))
    layout, shove = lay_out(game), game.tree.nodes.index(game.tree.root.children[1])
    plays = padded(np.ones((len(game.tree.nodes), 169)))
    plays[shove], plays[1] = 0.02, 0.98
    hopes = np.zeros_like(plays)
    hopes[shove] = 9
    step_a_quarter(layout, Stepping(0.0, 0.5, most_growth=1.0), hopes, plays * 0 + 1, plays)
    assert plays[shove, :169] == pytest.approx(0.02 + 0.25 * 0.023)
    assert (plays[shove] + plays[1])[:169] == pytest.approx(1)


def test_a_repair_cuts_each_hands_loss_to_the_limit_and_no_further():
    game = PreflopGame(Table((15, 15)), RAISES)
    layout, plays = lay_out(game), random_plays(game)
    tidy = np.array([plays[node] for node in game.tree.nodes])
    evs, everywhere = padded(np.random.default_rng(2).random(tidy.shape)), np.ones(len(tidy), bool)
    before = losses_at(layout, tidy, evs, everywhere)[-1]
    repair(layout, tidy, evs, everywhere, 0.2)
    assert losses_at(layout, tidy, evs, everywhere)[-1] == pytest.approx(
        np.minimum(before, 0.2), abs=0.002
    )


def test_resting_tiers_leave_the_evs_as_a_whole_walk_finds_them():
    game = PreflopGame(Table((40,) * 5, bb_ante=1), RAISES)
    plays = random_plays(game)
    evaluator, by_node = (
        evaluator_of(game, plays, 0.3)[0],
        padded([plays[each] for each in game.tree.nodes]),
    )
    layout, beliefs = evaluator.layout, evaluator.beliefs
    assign_tiers(layout, by_node, beliefs.ranges, beliefs.reaches / 100)  # so that few are common
    assert set(layout.tiers) >= {0, 1, 2}
    whole = evaluator.find_evs(), evaluator.evs.copy()
    for tier in (0, 2, 1):
        evaluator.follow(by_node, tier)
        assert evaluator.find_evs() == pytest.approx(whole[0], abs=1e-5)
        assert np.abs(evaluator.evs - whole[1]).max() < 1e-3


@pytest.mark.parametrize(("own", "theirs"), [("AA", "KK"), ("76s", "A7s")])
def test_a_sample_of_the_board_slopes_is_recomputed(own, theirs):
    own, theirs = CLASS_NAMES.index(own), CLASS_NAMES.index(theirs)
    picks = np.fromiter(combinations(range(48), 5), np.dtype((np.uint8, 5)))
    hand, slopes = CLASS_COMBOS[own][0], np.zeros(13)
    for other in (combo for combo in CLASS_COMBOS[theirs] if APART[hand, combo]):
        cards = np.setdiff1d(np.arange(52), COMBO_CARDS[[hand, other]]).astype(np.uint8)[picks]
        boards = CARD_MASKS[cards].sum(axis=1)
        ours, others = (rank_hands(boards | COMBO_MASKS[combo]) for combo in (hand, other))
        shares = (ours > others) + (ours == others) / 2
        above_mean = np.repeat(shares - shares.mean(), 5)
        slopes += np.bincount(cards.ravel() // 4, above_mean, 13) / len(boards)
    assert board_slopes()[:, own, theirs] == pytest.approx(slopes, rel=1e-3, abs=1e-6)
