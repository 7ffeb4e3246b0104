"""What each seat is worth after each ending and finishing order: pots first, and then ICM."""

from collections.abc import Iterator

import numpy as np

from pokermath.icm.values import seconds_to_value, values_of
from pokermath.kernels.arrays import Floats
from pokermath.pushfold.tree import Tree
from pokermath.table.orders import ORDERS
from pokermath.table.table import Table


def worth(table: Table, stacks: tuple[float, ...]) -> Floats:
    """Big blinds won, or prize money."""
    if not table.prizes:
        return np.asarray(np.subtract(stacks, table.stacks) / table.big_blind)
    before, after = (np.array(each + table.field, float) for each in (table.stacks, stacks))
    return values_of(after, np.array(table.prizes, float), started_with=before)[: len(stacks)]


def price_endings(tree: Tree) -> Iterator[tuple[int, int, Floats]]:
    """Each ending and order, with every seat's worth. With a large field, each takes a while."""
    known: dict[tuple[float, ...], Floats] = {}
    for index, ending in enumerate(tree.endings):
        for order, ranks in enumerate(ORDERS[len(ending.seats)]):
            stacks = tree.table.settle(dict(zip(ending.seats, ranks, strict=True)))
            if stacks not in known:
                known[stacks] = worth(tree.table, stacks)
            yield index, order, known[stacks]


def seconds_per_price(table: Table) -> float:
    players = len(table.stacks) + len(table.field)
    return 3e-5 + (
        seconds_to_value(players, min(len(table.prizes), players)) if table.prizes else 0
    )


def count_prices(tree: Tree) -> int:
    return sum(len(ORDERS[len(ending.seats)]) for ending in tree.endings)
