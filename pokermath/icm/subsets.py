"""Malmuth-Harville for a table: by which players have been placed, never by their order."""

import numpy as np

from pokermath.kernels.arrays import Floats
from pokermath.kernels.bits import bit_count
from pokermath.kernels.jit import kernel


@kernel
def places_by_subsets(stacks: Floats, paid: int) -> Floats:
    """[player, place]. Every stack is above zero."""
    players = len(stacks)
    places = np.zeros((players, paid))
    # The chance that exactly this set of players takes the top places.
    chances = np.zeros(1 << players)
    chances[0] = 1
    for placed in range(len(chances) - 1):
        place = bit_count(placed)
        if place >= paid:
            continue
        left = 0.0  # summed afresh: subtracting from the total would lose a tiny stack
        for player in range(players):
            left += 0.0 if placed >> player & 1 else stacks[player]
        per_chip = chances[placed] / left
        for player in range(players):
            if not placed >> player & 1:
                places[player, place] += per_chip * stacks[player]
                chances[placed | 1 << player] += per_chip * stacks[player]
    return places
