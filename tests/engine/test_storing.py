from dataclasses import dataclass, make_dataclass

import msgspec
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pokermath import Table, read_range
from pokermath.kernels.arrays import Floats
from pokermath.preflop.charts.presets import key_for, preset_games, shipped
from pokermath.preflop.game import PreflopGame, locks_of
from pokermath.preflop.solution import PreflopSolution
from pokermath.preflop.solver.iteration import solve_preflop
from pokermath.preflop.tree.rules import TREES
from pokermath.progress import finish
from pokermath.storing import canonical, pack, unpack
from tests.engine.preflop import RAISES, solve

PRESETS = preset_games()


def test_a_key_never_changes():
    game = PreflopGame(Table((10, 10, 10), ante=0.1))
    assert canonical(game) == {"table": {"stacks": [10, 10, 10], "ante": 0.1}}
    assert key_for(game) == "faf0b20ccd03915b5730f609c380cb5849eacedf8828ffbc9f3782c36ebc4af9"


def test_a_new_optional_field_orphans_nothing():
    wider = make_dataclass("Wider", [("bounties", tuple, ())], bases=(Table,), frozen=True)
    assert canonical(wider((10, 10.0), ante=0.1)) == canonical(Table((10.0, 10), 0.5, 1, 0.1))
    assert canonical(wider((10, 10), bounties=(1, 2)))["bounties"] == [1, 2]


def test_a_game_comes_back_from_its_canonical_form():
    locks = locks_of({"r2": read_range("AA,AhKh").range})
    game = PreflopGame(Table((20, 30, 25), prizes=(2, 1)), RAISES, locks, counts_folded_cards=False)
    assert msgspec.convert(canonical(game), PreflopGame) == game


@dataclass
class Figures:
    array: Floats


@given(st.lists(st.floats(-1e30, 1e30)) | st.lists(st.floats(-9, 9).map(lambda x: round(x, 4))))
def test_arrays_come_back_exactly(figures):
    array = np.array([figures, figures], float)
    array = np.vstack([array, 3 * array[:1], -array[:1], 0 * array[:1]])
    for is_shipped in (False, True):
        assert unpack(pack(Figures(array), is_shipped), Figures).array.tolist() == array.tolist()


@pytest.mark.long
def test_every_preset_ships_solved_and_small():
    assert len(PRESETS) == len(set(PRESETS)) > 250
    for game in PRESETS:
        packed = shipped(key_for(game))
        solution = unpack(packed, PreflopSolution)
        assert (solution.game, len(packed) < (900_000 if game.rules.opens else 70_000)) == (
            game,
            True,
        )
        assert (solution.is_converged, solution.worst_hand <= solution.worst_hand_target) == (
            True,
            True,
        )


@pytest.mark.parametrize(
    "table",
    [
        Table((8,) * 3, ante=0.1),
        Table((12,) * 6),
        Table((10,) * 9, bb_ante=1),
        Table((15,) * 9, ante=0.125, prizes=(30, 20, 14, 10.5, 8, 6, 4.8, 3.7, 3)),
        Table((15, 9, 6, 4), ante=0.125, prizes=(50, 30, 20)),
    ],
)
def test_a_sample_of_the_shipped_solutions_is_recomputed(table):
    assert_ships_as_solved(solve(table))


@pytest.mark.parametrize(
    ("table", "tree"), [(Table((25,) * 3), "full"), (Table((15,) * 6, bb_ante=1), "minraise")]
)
def test_and_of_those_with_raises(table, tree):
    assert_ships_as_solved(finish(solve_preflop(PreflopGame(table, TREES[tree]), is_thorough=True)))


def assert_ships_as_solved(fresh):
    stored = unpack(shipped(key_for(fresh.game)), PreflopSolution)
    worth = fresh.game.valuation.big_blind_worth
    assert stored.values == pytest.approx(fresh.values, abs=0.002 * worth)
    # Another processor rounds differently, so it stops at another mix. Aces feel that most.
    for name, decision in fresh.decisions.items():
        if decision.reached > 0.1:
            gaps = abs(stored.decisions[name].evs - decision.evs) / worth
            assert gaps.mean() < 0.03
            assert gaps.max() < 0.2
