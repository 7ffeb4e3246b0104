"""Malmuth-Harville for a field, as an integral.

Start a clock for each player that rings at a random time, at a rate equal to their stack. The first
to ring is any player in proportion to their chips, and so is the next among the rest: the order of
ringing is the model's finishing order. A player's value is then an integral over when they ring, of
the prize for the number of others who rang earlier.
"""

import numpy as np

from pokermath.kernels.arrays import Floats
from pokermath.kernels.jit import kernel

# With time = exp(u - exp(-u)) the integrand dies very fast at both ends, so equal steps in u are
# accurate to rounding error, and few are spent before anyone has rung.
_FIRST_U = -3.7
_NEGLIGIBLE = 1e-17
_FLOOR = 1e-120  # keeps the tails clear of denormal floats, which are very slow


@kernel
def values_by_clocks(stacks: Floats, prizes: Floats) -> Floats:
    """Every stack is above zero."""
    players, paid = len(stacks), len(prizes)
    rates, values = stacks / stacks.sum(), np.zeros(players)
    step = min(0.15, 0.6 / np.sqrt(paid))  # more places make narrower peaks
    # [i, k]: the expected prize with k players already ahead, and players from i on still to count.
    prize_with = np.zeros((players + 1, paid + 1))
    prize_with[players, :paid] = prizes
    # [k + 1]: the chance that k of the players before i have rung.
    ahead, next_ahead = np.zeros(paid + 1), np.zeros(paid + 1)
    rung, silent = np.empty(players), np.empty(players)

    for u in np.arange(_FIRST_U, np.log(45 / rates.min()), step):
        time = np.exp(u - np.exp(-u))
        width = step * time * (1 + np.exp(-u))
        for player in range(players - 1, -1, -1):
            rung[player] = has_rung = -np.expm1(-rates[player] * time)
            silent[player] = has_not = np.exp(-min(rates[player] * time, 200.0))
            row, later = prize_with[player], prize_with[player + 1]
            for count in range(paid):
                row[count] = has_not * later[count] + has_rung * later[count + 1] + _FLOOR

        ahead[:] = 0
        ahead[1] = 1
        for player in range(players):
            later, has_rung, has_not = prize_with[player + 1], rung[player], silent[player]
            expected = 0.0
            for count in range(paid):
                expected += ahead[count + 1] * later[count]
                next_ahead[count + 1] = (
                    has_not * ahead[count + 1] + has_rung * ahead[count] + _FLOOR
                )
            ahead, next_ahead = next_ahead, ahead
            values[player] += width * rates[player] * has_not * expected
        if ahead.sum() < _NEGLIGIBLE:  # the paid places are surely taken, so nobody gains more
            break
    return values
