from collections.abc import Sequence
from math import isfinite

import numpy as np

from pokermath.errors import InputError
from pokermath.icm.clocks import values_by_clocks
from pokermath.icm.subsets import places_by_subsets
from pokermath.kernels.arrays import Flags, Floats
from pokermath.kernels.jit import kernel

MOST_BY_SUBSETS = 12


def icm_values(stacks: Sequence[float], prizes: Sequence[float]) -> list[float]:
    """Each stack's expected prize under Malmuth-Harville. Empty stacks share the last places.

    >>> icm_values([5000, 5000, 0], [50, 30, 20])
    [40.0, 40.0, 20.0]
    """
    for name, amounts in (("stacks", stacks), ("prizes", prizes)):
        if not all(isfinite(amount) and amount >= 0 for amount in amounts) or not any(amounts):
            raise InputError(f"The {name} must each be 0 or more, and not all 0.", name)
    return list(values_of(np.array(stacks, float), np.array(prizes, float)).tolist())


def values_of(stacks: Floats, prizes: Floats, started_with: Floats | None = None) -> Floats:
    """Of the empty stacks, those that `started_with` more place higher, and equal ones share."""
    started_with = stacks if started_with is None else started_with
    if len(stacks) <= MOST_BY_SUBSETS or np.count_nonzero(stacks) <= MOST_BY_SUBSETS:
        return _values_by_subsets(stacks, prizes, started_with)
    values, alive = np.zeros(len(stacks)), stacks > 0
    values[alive] = values_by_clocks(stacks[alive], prizes[: np.count_nonzero(alive)].copy())
    give_last_places(values, alive, prizes, started_with)
    return values


@kernel
def _values_by_subsets(stacks: Floats, prizes: Floats, started_with: Floats) -> Floats:
    """A solver asks for thousands of these, so all of it is compiled."""
    values, alive = np.zeros(len(stacks)), np.empty(len(stacks), np.bool_)
    live, left = np.empty(len(stacks)), 0
    for player, stack in enumerate(stacks):
        alive[player], live[left] = stack > 0, stack
        left += stack > 0
    places, row = places_by_subsets(live[:left], min(left, len(prizes))), 0
    for player in range(len(stacks)):
        for place in range(places.shape[1] * alive[player]):
            values[player] += places[row, place] * prizes[place]
        row += alive[player]
    give_last_places(values, alive, prizes, started_with)
    return values


@kernel
def give_last_places(values: Floats, alive: Flags, prizes: Floats, started_with: Floats) -> None:
    """Fill in the `values` of those who aren't alive, from the prizes that the others leave."""
    for player in range(len(values)):
        if alive[player]:
            continue
        above = level = 0
        for other in range(len(values)):
            above += alive[other] or started_with[other] > started_with[player]
            level += not alive[other] and started_with[other] == started_with[player]
        values[player] = prizes[above : above + level].sum() / level


def place_chances(stacks: Floats, paid: int) -> Floats:
    """[player, place]."""
    if len(stacks) <= MOST_BY_SUBSETS and stacks.all():
        return places_by_subsets(stacks.copy(), paid)
    # A place's chance is the value of a prize of 1 for that place alone.
    return np.stack([values_of(stacks, np.eye(place + 1)[place]) for place in range(paid)], axis=1)


def seconds_to_value(seats: int, elsewhere: int) -> float:
    """One table's stacks, once its field has been worked out. An estimate from counts alone."""
    players = seats + elsewhere
    return 3e-5 + (3e-9 * (players << players) if players <= MOST_BY_SUBSETS else 1e-5 * seats)
