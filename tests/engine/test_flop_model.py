from dataclasses import replace

import numpy as np
import pytest

from pokermath import Table
from pokermath.cards.combos import CLASS_COUNT, CLASS_NAMES
from pokermath.cards.deck import mask_of
from pokermath.preflop.flop_model.model import EDGE, flop_model
from pokermath.preflop.flop_model.pressure import RAKE, REWARD, RISK, pressure_on
from pokermath.preflop.game import PreflopGame
from pokermath.preflop.tree.lines import play_line
from pokermath.tables.flop_model import measured_rounds
from pokermath.tables.flop_model.fitting import _players_in, fit
from pokermath.tables.flop_model.measuring import _made_hands, _mean_made_hands, range_shares
from pokermath.tables.flop_model.samples import flops_for, played_ranges, solve_sample
from pokermath.value import valuation_of
from tests.engine.preflop import USUAL_TREE
from tests.engine.test_preflop_kernels import evaluator_of, random_plays

MEASURED = [each for pots in measured_rounds() for each in pots]
CHIPS = np.zeros((2, 3))


@pytest.mark.parametrize("has_prizes", [False, True])
def test_a_stored_flop_is_what_the_postflop_solver_finds(has_prizes):
    stored = next(each for each in MEASURED if bool(each.pot.table.prizes) == has_prizes)
    found = range_shares(stored.pot, solve_sample(stored.pot, 0))
    assert found == pytest.approx(stored.first_flop, abs=0.01)


@pytest.mark.long
def test_the_shipped_model_and_its_errors_are_the_fit_of_the_stored_pots():
    found, shipped = fit(MEASURED), flop_model()
    assert found.weights == pytest.approx(shipped.weights, abs=3e-4)
    for pots in ("single_raised", "reraised", "under_icm"):
        errors = (getattr(each, pots).over_a_kind.model for each in (found, shipped))
        assert next(errors) == pytest.approx(next(errors), abs=0.001)


def test_on_tables_left_out_the_model_is_far_nearer_than_a_showdown():
    model = flop_model()
    for pots in (model.single_raised, model.limped, model.reraised, model.under_icm):
        for errors in (pots.over_a_range, pots.over_a_kind):
            assert errors.model < errors.showdown / 2.5


def test_the_solver_values_a_called_pot_as_the_fit_does():
    measured = next(each for each in MEASURED if len(each.pot.table.stacks) == 2)
    pot, ranges = measured.pot, played_ranges(measured.pot)
    values = []
    for flops in ("realised", "showdown"):
        game = PreflopGame(pot.table, replace(USUAL_TREE, flops=flops))
        plays, ending = random_plays(game), game.tree.node_after(pot.line)
        line = game.tree.line_to(ending)
        plays |= {node.children[action]: np.ones(CLASS_COUNT) for node, action in line}
        lasts = {node.seat: node.children[action] for node, action in line}
        plays |= {lasts[seat]: ranges[side] for side, seat in enumerate(pot.betting.playing_on)}
        values.append(
            evaluator_of(game, plays)[0].showdowns.values[game.tree.endings.index(ending)]
        )
    players = _players_in(measured)
    modelled = [each.modelled(flop_model().weights) for each in players]
    excess = sum(each.mean(gains) for each, gains in zip(players, modelled, strict=True))
    for gains, seat in zip(modelled, pot.betting.playing_on, strict=True):
        found = (values[0] - values[1])[seat, :CLASS_COUNT] / pot.betting.pot
        assert found == pytest.approx(gains - excess / 2, abs=0.004)


def test_edges_grow_from_nothing_and_favour_position_and_suits():
    assert not any(each.any() for each in flop_model().weights_in(0, CHIPS))
    edges = flop_model().weights_in(4, CHIPS)[0][:, EDGE]
    first, second = (dict(zip(CLASS_NAMES, each, strict=True)) for each in edges)
    assert second["76s"] > first["76s"] > first["76o"]


def pressure_at(table):
    betting = play_line(table, ("r2", "f", "c"))
    return pressure_on(betting, betting.playing_on, valuation_of(table))


def test_pressure_falls_on_the_covered_stack_and_a_bounty_rewards_the_one_that_covers():
    table = Table((60, 5, 25))
    assert not pressure_at(table).figures.any()
    under_icm = pressure_at(replace(table, prizes=(60, 40)))
    blind, leader = under_icm.figures
    assert blind[RISK] > leader[RISK] > 0
    assert (under_icm.flip[1] > 0, under_icm.flip.sum()) == (True, pytest.approx(0, abs=1e-9))
    blind, leader = pressure_at(replace(table, bounties=(23, 23, 23))).figures
    assert (blind[REWARD], leader[REWARD]) == pytest.approx((0, np.log(2)))
    assert pressure_at(replace(table, rake=5)).figures[:, RAKE] == pytest.approx(0.15)


def test_the_mean_made_hand_is_that_of_random_flops():
    chance, aces = np.random.default_rng(0), 1325  # the last two cards of the deck
    flops = (mask_of(chance.choice(50, 3, replace=False).tolist()) for _ in range(400))
    found = np.mean([_made_hands(flop)[aces] for flop in flops], axis=0)
    assert _mean_made_hands()[aces] == pytest.approx(found, abs=0.04)


def test_each_pot_has_flops_of_its_own_with_every_rank_in_its_share():
    one, other = (flops_for(each.pot, 26) for each in MEASURED[:2])
    assert flops_for(MEASURED[0].pot, 5) == one[:5] != other[:5]
    assert np.abs(np.bincount(np.ravel(one) // 4, minlength=13) - 6).max() <= 2
