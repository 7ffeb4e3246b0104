from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from benchmarks.timing import Case
from pokermath import Table
from pokermath.preflop.game import PreflopGame
from pokermath.preflop.rules import TREES
from pokermath.preflop.solver import solve_preflop
from pokermath.preflop.tree import tree_of
from pokermath.progress import finish

FINAL_TABLE = Table(
    (22, 8, 15, 5, 30, 12, 9, 18, 11), bb_ante=1, prizes=(30, 20, 14, 10, 8, 6, 5, 4, 3)
)
TABLES = {
    "Four seats under ICM": (Table((6000, 3500, 2500, 1500), 200, 400, 50, 0, (50, 30, 20)), 0.5),
    "Nine seats under ICM": (FINAL_TABLE, 1),
    "Nine seats of 10 bb, in chips": (Table((10,) * 9, ante=0.1), 1),
    "The same, with a big-blind ante": (Table((10,) * 9, bb_ante=1), 1),
    "Nine seats of 3 bb, in chips": (Table((3,) * 9, bb_ante=1), 3),
    "Nine seats and 100 elsewhere": (replace(FINAL_TABLE, field=(15,) * 100), None),
}
RAISING = {
    "With raises: three seats of 15 bb": (Table((15,) * 3), 0.3),
    "With raises: six seats of 20 bb": (Table((20,) * 6, bb_ante=1), 2.5),
    "With raises: nine seats under ICM": (FINAL_TABLE, 5),
    "With raises: nine seats of 40 bb": (Table((40,) * 9, bb_ante=1), None),
}


def cases() -> Iterator[Case]:
    for name, (table, seconds) in TABLES.items():
        yield Case(name, partial(_solve_afresh, PreflopGame(table)), seconds=seconds, rounds=3)
    for name, (table, seconds) in RAISING.items():
        game = PreflopGame(table, TREES["full"])
        yield Case(name, partial(_solve_afresh, game), seconds=seconds, rounds=3)


def _solve_afresh(game: PreflopGame) -> None:
    tree_of.cache_clear()
    finish(solve_preflop(replace(game)))
