"""Card removal between two or three ranges, in closed form."""

import numpy as np

from pokermath.cards.combos import COMBO_CARDS, COMBO_COUNT, COMBO_OF, HOLDS_CARD
from pokermath.kernels.arrays import Floats
from pokermath.kernels.jit import kernel

_HIGH, _LOW = COMBO_CARDS.T.astype(np.intp, order="C")  # or each lookup would convert them


def unblocked_weight(weights: Floats) -> Floats:
    """For each combo, the weight of the range's combos that share no card with it.

    `weights` is one range by combo, or has one in each row.
    """
    unblocked = np.array(weights, np.float64, order="C")
    unblock(unblocked.reshape(-1, COMBO_COUNT))
    return unblocked


@kernel
def unblock(ranges: Floats) -> None:
    """Replace each row by its `unblocked_weight`.

    The combos of one high card lie together, in the order of their low cards, so the loops vectorise.
    """
    by_card = np.zeros(52)
    for row in range(len(ranges)):
        total = 0.0
        for high in range(52):
            by_low, as_high = ranges[row, high * (high - 1) // 2 :], 0.0
            for low in range(high):
                by_card[low] += by_low[low]
                as_high += by_low[low]
            by_card[high] = as_high
            total += as_high
        for high in range(52):
            by_low, without_high = ranges[row, high * (high - 1) // 2 :], total - by_card[high]
            for low in range(high):
                by_low[low] += without_high - by_card[low]


def deal_weights(weights: Floats) -> Floats:
    """[player, combo]: the weight of all the pairings in which the player holds the combo."""
    opposing = unblocked_weight(weights)
    if len(weights) == 2:
        return np.maximum(weights * opposing[::-1], 0)
    dealt = np.zeros_like(weights)
    grids = weights[:, COMBO_OF] * (1 - np.eye(52))
    for player, (first, second) in enumerate(((1, 2), (0, 2), (0, 1))):
        held = np.flatnonzero(weights[player])
        high, low = _HIGH[held], _LOW[held]
        # Pairs of opposing hands, less those that share a card; equal hands share two.
        on_card = [grid.sum(axis=0) - grid[high] - grid[low] for grid in grids[[first, second]]]
        sharing = (on_card[0] * on_card[1] * (1 - HOLDS_CARD[held])).sum(axis=1)
        equal = unblocked_weight(weights[first] * weights[second])[held]
        pairs = opposing[first, held] * opposing[second, held] - sharing + equal
        dealt[player, held] = weights[player, held] * pairs
    return np.maximum(dealt, 0)


def count_pairings(weights: Floats) -> int:
    """The ways to give each player a combo of their range, with no card used twice."""
    return round(float(deal_weights((weights > 0).astype(np.float64))[0].sum()))
