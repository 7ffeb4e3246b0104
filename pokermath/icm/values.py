from collections.abc import Sequence
from math import isfinite

import numpy as np

from pokermath.errors import InputError
from pokermath.icm.clocks import values_by_clocks
from pokermath.icm.subsets import places_by_subsets
from pokermath.kernels.arrays import Flags, Floats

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
    values, alive = np.zeros(len(stacks)), stacks > 0
    left = int(np.count_nonzero(alive))
    live_prizes = prizes[:left].copy()
    if left <= MOST_BY_SUBSETS:
        values[alive] = places_by_subsets(stacks[alive], len(live_prizes)) @ live_prizes
    else:
        values[alive] = values_by_clocks(stacks[alive], live_prizes)
    give_last_places(values, alive, prizes, stacks if started_with is None else started_with)
    return values


def give_last_places(values: Floats, alive: Flags, prizes: Floats, started_with: Floats) -> None:
    """Fill in the `values` of those who aren't alive, from the prizes that the others leave."""
    left = int(np.count_nonzero(alive))
    if left < min(len(values), len(prizes)):
        for size in np.unique(started_with[~alive])[::-1]:
            sharing = ~alive & (started_with == size)
            count = int(np.count_nonzero(sharing))
            values[sharing] = prizes[left : left + count].sum() / count
            left += count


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
