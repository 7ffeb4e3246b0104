"""Common tables, whose solutions ship so that their charts and drills never wait."""

import hashlib
from dataclasses import astuple
from functools import lru_cache
from itertools import product
from pathlib import Path

import numpy as np

from pokermath.kernels.arrays import Floats
from pokermath.pushfold.solver import EV_DECIMALS, TableSolution
from pokermath.pushfold.strategy import Strategy
from pokermath.pushfold.tree import Tree
from pokermath.table.table import Table

TABLE_PATH = Path(__file__).parent.parent / "data" / "presets.npz"

DEPTHS = (5, 8, 10, 12, 15, 20)
ANTES = ((0, 0), (0.1, 0), (0.125, 0), (0, 1))
_BUBBLE, _SATELLITE = (50, 30, 20), (25, 25, 25, 25)
_FINAL_TABLE = (30, 20, 14, 10.5, 8, 6, 4.8, 3.7, 3)
_GAMES = ((3, ()), (6, ()), (9, ()), (4, _BUBBLE), (5, _SATELLITE), (9, _FINAL_TABLE))

ICM_SPOTS = {
    "Bubble": Table((15, 9, 6, 4), ante=0.125, prizes=_BUBBLE),
    "Final table": Table((22, 8, 15, 5, 30, 12, 9, 18, 11), bb_ante=1, prizes=_FINAL_TABLE),
    "Satellite": Table((14, 4, 20, 8, 11), bb_ante=1, prizes=_SATELLITE),
}
PRESET_TABLES = (
    *ICM_SPOTS.values(),
    *(
        Table((depth,) * players, 0.5, 1, ante, bb_ante, prizes)
        for (players, prizes), depth, (ante, bb_ante) in product(_GAMES, DEPTHS, ANTES)
    ),
)
_SHIPPED = frozenset(PRESET_TABLES)


def is_shipped(table: Table) -> bool:
    return table in _SHIPPED


def stored_name(table: Table) -> str:
    numbers = [np.array(part, float).tolist() for part in astuple(table)]
    return hashlib.sha256(repr(numbers).encode()).hexdigest()[:16]


def pack(table: Table, solution: TableSolution) -> dict[str, Floats]:
    """Frequencies and EVs are whole numbers of their last decimal, which packs small and exactly."""
    strategies, name = solution.decisions.values(), stored_name(table)
    frequencies = np.array([each.frequencies for each in strategies]) * 1000
    evs = np.array([each.evs for each in strategies]) / table.blind_worth * 10**EV_DECIMALS
    figures = solution.exploitability, solution.worst_hand, solution.iterations
    return {
        f"{name}-hands": np.round([frequencies, evs]).astype(np.int32),
        f"{name}-rest": np.array(
            [*figures, *solution.before, *solution.values, *solution.reached.values()]
        ),
    }


@lru_cache(maxsize=16)
def shipped_solution(table: Table) -> TableSolution:
    with np.load(TABLE_PATH) as stored:
        (frequencies, evs), rest = (
            stored[f"{stored_name(table)}-{part}"] for part in ("hands", "rest")
        )
    names, seats = [decision.name for decision in Tree(table).decisions], len(table.stacks)
    figures, before, values, reached = (
        part.tolist() for part in np.split(rest, [3, 3 + seats, 3 + 2 * seats])
    )
    strategies = map(Strategy.of, frequencies / 1000, evs / 10**EV_DECIMALS * table.blind_worth)
    return TableSolution(
        decisions=dict(zip(names, strategies, strict=True)),
        reached=dict(zip(names, reached, strict=True)),
        before=tuple(before),
        values=tuple(values),
        exploitability=figures[0],
        worst_hand=figures[1],
        iterations=int(figures[2]),
    )
