"""How much the answers depend on what three-way flops are assumed to be worth.

    python -m benchmarks.three_way_flops

Each pair in a three-way pot plays the flop model for a third of it. This solves with half as much and
half as much again, and prints how far the common decisions move.
"""

from unittest.mock import patch

import numpy as np

from pokermath import Table
from pokermath.preflop.game import PreflopGame
from pokermath.preflop.solution import COMMON, PreflopSolution
from pokermath.preflop.solver import called_pots
from pokermath.preflop.solver.iteration import solve_preflop
from pokermath.preflop.tree.rules import TREES
from pokermath.progress import finish

TABLES = {
    "Six seats of 100 bb": Table((100,) * 6),
    "Six of 30 bb, ante": Table((30,) * 6, bb_ante=1),
}


def solved(table: Table, part: float) -> PreflopSolution:
    with patch.object(called_pots, "THREE_WAY_PART", part):
        return finish(solve_preflop(PreflopGame(table, TREES["full"])))


def main() -> None:
    for name, table in TABLES.items():
        usual = solved(table, 1 / 3)
        for part in (1 / 6, 1 / 2):
            other, rows = solved(table, part), []
            for path, node in usual.game.tree.decisions.items():
                own, theirs = usual.decisions[path], other.decisions[path]
                if own.reached >= COMMON:
                    cost = own.mean(theirs.costs_of(own.frequencies))
                    rows.append((own.reached, cost, len(node.betting.opponents_in) > 1))
            reaches, costs, is_third = np.array(rows).T
            overall, third = (np.average(costs, weights=reaches * each) for each in (1, is_third))
            print(f"{name}, {part:.2f}: the usual play loses {overall:.3f} bb a decision,", end=" ")
            print(f"and {third:.3f} bb against two opponents")


if __name__ == "__main__":
    main()
