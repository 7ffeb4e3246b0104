from dataclasses import replace

import numpy as np
import pytest

from pokermath import InputError
from pokermath.cards.deck import mask_of
from pokermath.kernels.threads import using_threads
from pokermath.postflop.browse.streets import Stage
from pokermath.postflop.solution import MEASURED_ERROR
from pokermath.postflop.solver.iteration import estimate, solve, solve_quickly
from pokermath.postflop.solver.quick import QuickStrategies
from pokermath.postflop.solver.river_buckets import kinds_of_cards
from pokermath.postflop.tree.nodes import RIVER
from pokermath.postflop.tree.sizes import read_sizes
from pokermath.progress import finish
from tests.engine.postflop import game, locked
from tests.engine.postflop_twin import Twin
from tests.engine.twins import best_five

SMALL = game("TT+,AQs+,87s,A5s,KQo", "JJ-66,ATs+,KJs+,T9s,AQo", "Ks9h7h", 100, 250, "60", "allin")


def kinds_of_river(board):
    by_card = kinds_of_cards(board)
    return [mask_of(np.flatnonzero(by_card == kind).tolist()) for kind in sorted({*by_card} - {-1})]


def rank_on(turn, rivers, hand):
    """The hand's strength with any of these river cards that it doesn't hold."""
    free = [card for card in range(52) if mask_of([card]) & rivers and card not in hand]
    cards = frozenset({*turn, *hand, *free[:1]})
    return (
        best_five(cards) if len(cards) == 7 else best_five(frozenset(range(7)))
    )  # it has no weight


class SimpleRiversTwin(Twin):
    """The first walk, in which every action is as likely as the others, with rivers by buckets."""

    looks_ahead = False  # a quick solve's last iteration doesn't

    def __init__(self, played, solver):
        super().__init__(played)
        self.solver = solver

    def walk(self, node, board, player, reach, mode, iteration=0, path=()):
        if not (node.next_street and node.next_street.street == RIVER):
            return super().walk(node, board, player, reach, mode, iteration, path)
        masks = [each.mask for each in self.solver.deck.boards]
        turn, buckets = masks.index(mask_of(board)) - 1, self.solver._rivers.buckets
        own, theirs = map(len, self.hands)
        reach = reach * [not hand & set(board) for hand in self.hands[1]]
        met = self.table(board)[0] @ reach
        kinds, holdings = kinds_of_river(mask_of(board)), buckets.holdings[turn]
        cells, cards = (
            [
                each[turn, player, holdings[player, :count]]
                for player, count in enumerate((own, theirs))
            ]
            for each in (buckets.cells, buckets.cards)
        )
        rough = true = 0
        for kind, rivers in enumerate(kinds):
            lane = [
                at
                for at in range(len(kinds))
                if buckets.lanes[turn, at] == buckets.lanes[turn, kind]
            ]
            for other in lane:  # the rivers of one lane can't be told apart
                weights = np.outer(cards[0][:, kind], cards[1][:, other] * reach)
                weights /= sum(kinds[each].bit_count() for each in lane)
                order = np.sign(cells[0][:, kind, None] - cells[1][:, other].astype(int))
                rough += (weights * self.at_random(node.next_street, (order + 1) / 2)).sum(axis=1)
            weights = np.outer(cards[0][:, kind], cards[1][:, kind] * reach) / rivers.bit_count()
            ranks = [[rank_on(board, rivers, hand) for hand in hands] for hands in self.hands]
            by_cards = np.array([[(a > b) + (a == b) / 2 for b in ranks[1]] for a in ranks[0]])
            weights *= self.table(board)[0]
            true += (weights * self.at_random(node.next_street, by_cards)).sum(axis=1)
        rough, true = rough * 48 / 46**2 * met / reach.sum(), true * 48 / 46**2
        trusted = met / (met + 0.01 * reach.sum())
        return rough + (true - rough) * trusted + met * self.game.pot / 2

    def from_half(self, node, share):
        return self.payoffs(node, 0, share) - self.game.pot / 2

    def at_random(self, node, share):
        if not node.children:
            return self.from_half(node, share if node.folder is None else 0 * share + node.folder)
        return np.mean([self.at_random(child, share) for child in node.children], axis=0)


def test_the_first_walk_matches_the_slow_twin(monkeypatch):
    monkeypatch.setattr("pokermath.postflop.solver.quick._CORRECT_EVERY", 1)
    played = game("AsAd,8h6h,QcJc,AcKh", "AcKh,9c9d:0.5,QhJd,AdKd:0.1", "Ks9h7d", 100, 400, "50")
    played = replace(played, bets=((), played.bets[1], played.bets[2]))
    solver = QuickStrategies(played)
    list(solver.learn_until(1))
    twin = SimpleRiversTwin(played, solver)
    met = twin.table(played.board)[0] @ twin.weights[1]
    expected = twin.walk(twin.root, played.board, 0, twin.weights[1], "learn", 1) / 100 - met / 2
    assert solver.first_street({})[1][0][0, :4] == pytest.approx(expected, abs=1e-4)


def test_a_stronger_hand_is_never_in_a_lower_bucket():
    solver = QuickStrategies(SMALL)
    board, hands = solver.deck.boards[5].mask, solver.deck.masks(0).tolist()
    for kind, cards in enumerate(kinds_of_river(board)):
        rated = []
        cells = solver._rivers.buckets.cells[4, 0, solver._rivers.buckets.holdings[4, 0], kind]
        for hand, cell in zip(hands, cells, strict=False):
            if (free := cards & ~hand) and not hand & board:
                held = [
                    card for card in range(52) if mask_of([card]) & (hand | board | free & -free)
                ]
                rated.append((best_five(frozenset(held)), cell))
        cells = [cell for _, cell in sorted(rated)]
        assert cells == sorted(cells)


def test_costs_are_near_those_of_the_exact_solve():
    exact, quick = (
        Stage.opening(SMALL, finish(steps)) for steps in (solve(SMALL, 0.002), solve_quickly(SMALL))
    )
    # Few hands check, and so rounding alone moves the costs after that.
    for path, usual in zip(("", "60"), MEASURED_ERROR, strict=True):
        true, seen = (stage.at(path).here for stage in (exact, quick))
        costs = [each.decision.evs.max(axis=0) - each.decision.evs for each in (true, seen)]
        error = abs(costs[0] - costs[1]).mean(axis=0)
        assert np.average(error, weights=true.weights[true.node.player]) < 2 * usual * SMALL.pot
        assert seen.figures(0).ev == pytest.approx(true.figures(0).ev, abs=0.02 * SMALL.pot)


@pytest.mark.parametrize("flop", ["7h8h2c", "2s9h7s", "AdKc4d"])
def test_the_evs_add_up_to_the_pot(flop):
    players = finish(solve_quickly(game("15%", "12%", flop, 100, 500, "66", "100"))).players
    assert sum(each.ev for each in players) == pytest.approx(100, abs=0.3)


def test_it_claims_no_exploitability_and_threads_change_nothing():
    alone = finish(solve_quickly(SMALL))
    with using_threads(lambda: 2):
        assert finish(solve_quickly(SMALL)) == alone
    assert (alone.method, alone.exploitability, alone.next_street) == ("quick", None, None)


def test_a_flop_lock_holds_and_a_later_one_waits_for_its_street():
    played = replace(locked(SMALL, x_60="AQo", x_x_2c_60="87s"), later_locks_wait=True)
    opening = Stage.opening(played, finish(solve_quickly(played)))
    turn = opening.through("x-x-2c", lambda later: finish(solve(later))).here
    for here, lock in zip((opening.at("x").here, turn), played.locks, strict=True):
        held = here.can_be_held[here.node.player]
        assert here.decision.frequencies[1, held] == pytest.approx(
            lock.range.weights[held], abs=1e-3
        )


def test_a_turn_is_refused():
    with pytest.raises(InputError, match="Only a flop"):
        finish(solve_quickly(game(board="Ks9d7c4h")))


@pytest.mark.parametrize(("bets", "line"), [("50,allin", ()), ("50", ("5100",))])
def test_a_bet_too_large_to_settle_is_refused(bets, line):
    deep = replace(game("TT+", "JJ-77", "Ks9d7c", 100, 5100, bets, "none"), line=line)
    with pytest.raises(InputError, match="over 50 times the pot"):
        finish(solve_quickly(deep))


@pytest.mark.parametrize(
    "changes",
    [
        {"stack": 5000, "bets": (read_sizes("50,allin")[0],) * 3},
        {"stack": 2500, "bets": (read_sizes("50,allin")[0],) * 3},
        {"stack": 5000, "line": ("x", "5000"), "raises": ()},
    ],
)
def test_the_evs_add_up_to_the_pot_with_the_largest_bets_that_are_taken(changes):
    players = finish(solve_quickly(replace(SMALL, **changes))).players
    assert sum(each.ev for each in players) == pytest.approx(100, abs=0.6)


def test_a_huge_bet_lengthens_the_estimate_as_it_does_the_solve():
    usual, huge = (
        game("15%", "12%", "Ks9d7c4h", 100, 10_000, bets, "none") for bets in ("50,100", "50,allin")
    )
    slower = finish(solve(huge)).iterations / finish(solve(usual)).iterations
    assert slower > 4
    assert slower / 4 < estimate(huge, 0.005).seconds / estimate(usual, 0.005).seconds < slower * 4


def test_more_is_forgiven_at_a_decision_that_few_hands_get_to():
    stage = Stage.opening(SMALL, finish(solve_quickly(SMALL)))
    first, checked, facing = (stage.at(path).here for path in ("", "x", "60"))
    assert first.decision.error == pytest.approx(0.006 * first.pot)
    assert facing.decision.error == pytest.approx(0.0125 * facing.pot)
    assert checked.chance < 0.25
    assert checked.decision.error == pytest.approx(
        first.decision.error / (2 * checked.chance) ** 0.5
    )
