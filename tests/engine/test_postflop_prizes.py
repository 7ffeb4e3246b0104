from dataclasses import replace

import numpy as np
import pytest

from pokermath import InputError, icm_values
from pokermath.cards.combos import unblocked
from pokermath.cards.deck import mask_of
from pokermath.equity.blockers import unblocked_weight
from pokermath.postflop.browse.streets import Stage
from pokermath.postflop.payoffs import payoffs_of
from pokermath.postflop.solver.iteration import solution_of, solve, solve_quickly
from pokermath.postflop.solver.strategies import Strategies
from pokermath.progress import finish
from pokermath.table.bounties import BountyPool
from pokermath.value.payouts import Payouts
from tests.engine.postflop import game, locked, stored
from tests.engine.postflop_program import LinearProgram
from tests.engine.postflop_twin import Twin

BUBBLE = {"payouts": Payouts((50, 30, 20)), "other_chips": (150, 0, 400, 60)}
WITH_TIES = game("AA,AKs,7c6c:0.6,8h8d", "AKo:0.5,KQs,5s5d", "KhTh7s2s", 90, 210, "66", "allin")


class MoneyTwin(Twin):
    def payoffs(self, node, player, share):
        def worth(first_share):
            pot, stacks = self.game.pot + sum(node.put_in), np.array(self.game.stacks, float)
            stacks[:2] += np.array([first_share, 1 - first_share]) * pot - node.put_in
            alive = stacks > 0
            values = np.zeros(len(stacks))  # whoever busts is fourth, and unpaid
            values[alive] = icm_values(stacks[alive].tolist(), [50, 30, 20])
            return values[player]

        if (node, player) not in self.tables:
            self.tables[node, player] = [worth(each) for each in (0, 0.5, 1)]
        return np.interp(share, (0, 0.5, 1), self.tables[node, player])


def test_values_and_best_responses_on_the_bubble_match_the_slow_twin():
    played = replace(WITH_TIES, **BUBBLE)
    solver, twin = Strategies(played), MoneyTwin(played)
    twin.root = solver.root
    list(solver.learn_until(300))
    list(solver.measure())
    twin.value(0, "learn", 1)  # which lists every decision
    for key in twin.regrets:
        twin.averages[key] = stored(solver, solver.memory.averages.view(np.float32), *key)
    found, pot = solution_of(solver), payoffs_of(played).pot
    values = [twin.value(player, "average") for player in range(2)]
    gains = [twin.value(player, "best") - values[player] for player in range(2)]
    assert [each.value for each in found.players] == pytest.approx(values, abs=1e-3)
    assert found.exploitability == pytest.approx(sum(gains) / 2 / pot, abs=1e-4)
    assert found.exploitability < 0.005


def test_winner_takes_all_has_the_value_of_the_linear_program_in_chips():
    played = replace(WITH_TIES, payouts=Payouts((1000,)), other_chips=(150, 0, 400))
    per_chip = 1000 / (sum(played.stacks) + played.pot)
    first = finish(solve(played, 0.0005)).players[0]
    assert first.ev / per_chip == pytest.approx(LinearProgram(WITH_TIES).value(), abs=0.1)
    assert first.value == pytest.approx(first.ev + 360 * per_chip)


def test_a_river_opens_worth_what_the_turn_said():
    played = replace(game("AK", "AK,QQ", "KhTh7s2s", 90, 210, "100"), **BUBBLE)
    played = locked(played, x="AK", x_x="AK,QQ")
    end = Stage.opening(played, finish(solve(played, 0.001))).at("x-x")
    chances, values = [], []
    for card in end.here.coming_cards:
        river = end.deal(card, None).at().here
        first, second = end.here.reaches * unblocked(mask_of([card]))
        chances.append(first @ unblocked_weight(second))
        values.append(river.figures(1).value)
    assert np.average(values, weights=chances) == pytest.approx(end.here.figures(1).value, abs=2e-3)


def test_a_bounty_changes_the_call():
    def calls(bounty):
        payouts = Payouts((500, 300, 200), bounty_pool=BountyPool((bounty,) * 4))
        played = replace(game(bets="allin"), payouts=payouts, other_chips=(0, 200, 150, 90))
        return Stage.opening(played, finish(solve(played, 0.001))).at("100").here.mix()[1]

    assert calls(100) != pytest.approx(calls(0), abs=0.02)


def test_both_methods_agree_in_prize_money():
    played = replace(game("TT+,AQs+,87s", "JJ-77,AJs+,KQs", "Ks9d7c", 100, 300, "60"), **BUBBLE)
    exact, quick = (
        Stage.opening(played, finish(steps)).at().here
        for steps in (solve(played), solve_quickly(played))
    )
    # Money isn't zero-sum, so plays that cost their player the same may pay the other differently.
    error = np.average(abs(exact.decision.evs - quick.decision.evs)[1], weights=exact.weights[0])
    assert error < 0.02 * exact.pot_worth(0)


def test_a_pot_that_can_change_no_prize_is_refused():
    played = replace(game(), payouts=Payouts((10, 10, 10)), other_chips=(0, 0, 50))
    with pytest.raises(InputError, match="worth nothing"):
        finish(solve(played))
