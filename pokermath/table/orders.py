"""The ways that a showdown can finish. An order gives each player a rank, and the higher wins."""

from itertools import permutations, product

import numpy as np

from pokermath.kernels.arrays import frozen

Order = tuple[int, ...]


def _orders(players: int) -> tuple[Order, ...]:
    """A rank is the number of players beaten."""
    every = product(range(players), repeat=players)
    return tuple(ranks for ranks in every if all(r == sum(o < r for o in ranks) for r in ranks))


# Two players' are a split, a loss and a win for the first. Three have 13.
ORDERS = {players: _orders(players) for players in (1, 2, 3)}
SPLIT, LOSS, WIN = range(3)
ORDER_COUNT = len(ORDERS[3])

# RESEATED[a, b, c][order] is the same finish with the players listed as a, b, c.
RESEATED = np.zeros((3, 3, 3, ORDER_COUNT), np.int64)
for _listing in permutations(range(3)):
    RESEATED[_listing] = [
        ORDERS[3].index(tuple(order[at] for at in _listing)) for order in ORDERS[3]
    ]
frozen(RESEATED)
