"""A tournament from what its lobby shows: a field from its average, and payouts from its entrants."""

from functools import lru_cache
from itertools import pairwise
from math import ceil
from statistics import NormalDist

import numpy as np

from pokermath.errors import InputError

SPREAD = 0.7  # the standard deviation of a stack's logarithm
_BANDS = 60  # of equal stacks, which keep a large field quick to value and short to write
_PAID_SHARE, _LEAST_CASH, _STEEPNESS = 0.15, 1.8, 1.05
_SINGLE_PLACES, _BAND_GROWTH = 9, 1.3
_SMALL_GAMES = ((3, (1.0,)), (6, (0.65, 0.35)), (17, (0.5, 0.3, 0.2)))  # up to so many entrants

# The average stack in big blinds, at each stage of a typical tournament.
STAGES = {"early": 60, "bubble": 30, "money": 28, "two-tables": 25}


def field_around(table: tuple[float, ...], left: int, average: float) -> tuple[float, ...]:
    """The other stacks, largest first, so that all who are left have this average."""
    if left < len(table):
        raise InputError(
            f"The table alone has {len(table)} players, so more than {left} are left.", "left"
        )
    others, chips = left - len(table), left * average - sum(table)
    if others and chips <= 1e-6 * left * average:
        raise InputError(
            f"The table has {sum(table):,.15g}, so an average of {average:,.15g} over {left:,} players "
            "leaves nothing for the others. Are both in the same unit?",
            "average",
        )
    return _spread(others, float(f"{chips:.12g}")) if others else ()


@lru_cache(maxsize=32)
def _spread(players: int, chips: float) -> tuple[float, ...]:
    """Evenly spaced quantiles of a log-normal. The leader takes what rounding leaves."""
    quantiles = [NormalDist().inv_cdf((place + 0.5) / players) for place in range(players)]
    sizes = np.exp(-SPREAD * np.array(quantiles))
    sizes *= chips / sizes.sum()
    bands = (band for band in np.array_split(sizes[1:], _BANDS) if len(band))
    rest = [size for band in bands for size in [float(f"{band.mean():.5g}")] * len(band)]
    return float(f"{chips - sum(rest):.12g}"), *rest


def paid_places(entrants: int) -> int:
    small = (len(shares) for most, shares in _SMALL_GAMES if entrants <= most)
    return next(small, round(_PAID_SHARE * entrants))


def typical_prizes(entrants: int, buy_in: float) -> tuple[float, ...]:
    """Each gets a little under two buy-ins, and a part that falls with a power of the place."""
    pool, paid = entrants * buy_in, paid_places(entrants)
    shares = next((shares for most, shares in _SMALL_GAMES if entrants <= most), ())
    if shares:
        prizes = pool * np.array(shares)
    else:
        extra = np.arange(1, paid + 1) ** -_STEEPNESS
        prizes = _LEAST_CASH * buy_in + extra * (pool - _LEAST_CASH * buy_in * paid) / extra.sum()
    ends = list(range(min(paid, _SINGLE_PLACES) + 1))
    while ends[-1] < paid:
        ends.append(min(ceil(ends[-1] * _BAND_GROWTH), paid))
    rest = [
        float(f"{prizes[start:end].mean():.3g}")
        for start, end in pairwise(ends[1:])
        for _ in range(start, end)
    ]
    return float(f"{pool - sum(rest):.12g}"), *rest


def players_left(stage: str, entrants: int | None, paid: int, seats: int) -> int:
    entrants = entrants or round(paid / _PAID_SHARE)
    left = {
        "early": round(0.7 * entrants),
        "bubble": paid + max(round(0.03 * paid), 1),
        "money": paid // 2,
        "two-tables": 2 * seats,
    }
    return max(min(left[stage], max(entrants, paid + 1)), seats)
