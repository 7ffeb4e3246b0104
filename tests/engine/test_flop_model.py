import numpy as np
import pytest

from pokermath.cards.combos import CLASS_NAMES
from pokermath.preflop.flop_model.fitting import fit
from pokermath.preflop.flop_model.model import flop_model
from pokermath.preflop.flop_model.pots import POTS
from pokermath.preflop.flop_model.samples import (
    EQUITY,
    SHARE,
    TRACE_WEIGHT,
    WEIGHT,
    flops_for,
    solve_sample,
)
from pokermath.tables.flop_model import stored_samples


@pytest.fixture(scope="module")
def samples():
    return stored_samples()


def test_a_stored_flop_is_what_the_postflop_solver_finds(samples):
    stored, found = samples[POTS[0]][0], solve_sample(POTS[0], 0)
    assert found[:, WEIGHT] == pytest.approx(stored[:, WEIGHT], rel=0.002)
    assert found[:, EQUITY] == pytest.approx(stored[:, EQUITY], abs=0.001)
    # Another processor can stop at another strategy that is as good.
    assert np.abs(found[:, SHARE] - stored[:, SHARE]).mean() < 0.005


def test_the_shipped_model_and_its_errors_are_the_fit_of_the_stored_flops(samples):
    found, shipped = fit(samples), flop_model()
    assert np.array(found.weights) == pytest.approx(np.array(shipped.weights), abs=1e-4)
    assert found.slopes == pytest.approx(shipped.slopes, abs=1e-4)
    for errors in ("over_a_range", "over_a_kind"):
        assert vars(getattr(found, errors)) == pytest.approx(
            vars(getattr(shipped, errors)), abs=0.002
        )


def test_each_solved_flop_shares_out_the_whole_pot(samples):
    for pot, solved in samples.items():
        held = np.array([np.maximum(each.class_weights, TRACE_WEIGHT) for each in pot.ranges])
        weights = solved[:, :, WEIGHT] * held
        shares = (weights * solved[:, :, SHARE]).sum(axis=2) / weights.sum(axis=2)
        assert shares.sum(axis=1) == pytest.approx(1, abs=0.005)


def test_on_pots_left_out_the_model_is_far_nearer_than_a_showdown():
    for errors in (flop_model().over_a_range, flop_model().over_a_kind):
        assert errors.model < errors.showdown / 2


def test_edges_grow_from_nothing_and_favour_position_and_suits():
    assert (flop_model().slope(0), np.abs(flop_model().edges(0)).max()) == (0, 0)
    first, second = (dict(zip(CLASS_NAMES, each, strict=True)) for each in flop_model().edges(4))
    assert first["AA"] > first["QQ"] > first["A5o"]
    assert second["76s"] > first["76s"] > first["76o"]


def test_each_pot_has_flops_of_its_own_with_every_rank_in_its_share():
    one, other = (flops_for(pot, 26) for pot in POTS[:2])
    assert flops_for(POTS[0], 5) == one[:5] != other[:5]
    assert np.abs(np.bincount(np.ravel(one) // 4, minlength=13) - 6).max() <= 2
