import pytest

from pokermath import Table
from pokermath.preflop.flop_start import flop_start
from tests.engine.preflop import RAISES, solve


def test_a_called_raise_hands_its_seats_stacks_pot_and_ranges_to_the_flop():
    table = Table((2000, 1500, 3000), 50, 100, bb_ante=100)
    solution = solve(table, {"r2": "QQ+:0.5,AKs:0.25"}, rules=RAISES)
    tree = solution.game.tree
    start = flop_start(solution, tree.lockable["r2-f-c"])
    assert (start.seats, start.stacks, start.pot) == ((2, 0), (2700, 1800), 550)
    calls = solution.decisions["r2-f"].frequencies[1]
    assert start.ranges[0].class_weights == pytest.approx(calls / calls.max())
    assert start.ranges[1].text == "QQ+,AKs:0.5"
    for path in ("r2", "r2-f-f", "r2-f-a-c"):
        assert flop_start(solution, tree.lockable[path]) is None
