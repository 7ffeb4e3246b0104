from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from benchmarks.timing import Case
from pokermath import Table
from pokermath.icm.clocks import field_of
from pokermath.icm.lobby import field_around, typical_prizes
from pokermath.preflop.game import PreflopGame
from pokermath.preflop.solver.iteration import solve_preflop
from pokermath.preflop.tree.nodes import tree_of
from pokermath.preflop.tree.rules import TREES
from pokermath.progress import finish

FINAL_TABLE = Table(
    (22, 8, 15, 5, 30, 12, 9, 18, 11), bb_ante=1, prizes=(30, 20, 14, 10, 8, 6, 5, 4, 3)
)
TABLES: dict[str, tuple[Table, float | None]] = {
    "Four seats under ICM": (Table((6000, 3500, 2500, 1500), 200, 400, 50, 0, (50, 30, 20)), 0.5),
    "Nine seats under ICM": (FINAL_TABLE, 1),
    "Nine seats of 10 bb, in chips": (Table((10,) * 9, ante=0.1), 1),
    "The same, with a big-blind ante": (Table((10,) * 9, bb_ante=1), 1),
    "Nine seats of 3 bb, in chips": (Table((3,) * 9, bb_ante=1), 3),
}
IN_A_FIELD = replace(
    FINAL_TABLE, prizes=typical_prizes(10_000, 10), field=field_around(FINAL_TABLE.stacks, 5000, 40)
)
WITH_THE_NEXT_HAND = {
    "The next hand too: four seats": (Table((4, 12, 9, 6), bb_ante=1, prizes=(50, 30, 20)), 2),
    "The next hand too: six seats": (
        Table((15, 8, 12, 5, 20, 10), bb_ante=1, prizes=(40, 25, 20, 15)),
        2,
    ),
}
RAISING = {
    "With raises: three seats of 15 bb": (Table((15,) * 3), 0.3),
    "With raises: six seats of 20 bb": (Table((20,) * 6, bb_ante=1), 2.5),
    "With raises: nine seats under ICM": (FINAL_TABLE, 5),
    "With raises: nine seats of 40 bb": (Table((40,) * 9, bb_ante=1), 3),
    "With raises: six seats of 100 bb": (Table((100,) * 6), 3),
    "With raises: nine seats of 100 bb": (Table((100,) * 9, bb_ante=1), 6),
    "With raises: eight uneven stacks": (
        Table((68, 65, 62, 46, 148, 25, 86, 103), ante=0.15),
        6,
    ),
}


def cases() -> Iterator[Case]:
    for name, (table, seconds) in TABLES.items():
        yield Case(name, partial(solve_afresh, PreflopGame(table)), seconds=seconds, rounds=3)
    in_a_field, final = (
        partial(solve_afresh, PreflopGame(each)) for each in (IN_A_FIELD, FINAL_TABLE)
    )
    yield Case("Nine seats in a field of 5,000", in_a_field, "a final table", final, 0.5, rounds=3)
    for name, (table, seconds) in RAISING.items():
        game = PreflopGame(table, TREES["full"])
        yield Case(name, partial(solve_afresh, game), seconds=seconds, rounds=3)
    for name, (table, seconds) in WITH_THE_NEXT_HAND.items():
        game = PreflopGame(table, future=1)
        yield Case(name, partial(solve_afresh, game), seconds=seconds, rounds=2)


def solve_afresh(game: PreflopGame) -> None:
    tree_of.cache_clear()
    field_of.cache_clear()
    finish(solve_preflop(replace(game)))
