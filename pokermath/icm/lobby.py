"""A tournament from what its lobby shows: a field from its average, and payouts from its entrants."""

from functools import lru_cache
from itertools import pairwise
from math import ceil
from statistics import NormalDist

import numpy as np

from pokermath.amounts.lists import MOST_PRIZES
from pokermath.errors import InputError
from pokermath.table.pots import tidy
from pokermath.table.table import MOST_PLAYERS

SPREAD = 0.7  # the standard deviation of a stack's logarithm
_BANDS = 60  # of equal stacks, which keep a large field quick to value and short to write
_PAID_SHARE, _LEAST_CASH, _STEEPNESS = 0.15, 1.8, 1.05
_MOST_IN_MIN_CASHES = 0.6  # of the pool, when many more than usual are paid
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
    return _spread(others, tidy(chips)) if others else ()


@lru_cache(maxsize=32)
def _spread(players: int, chips: float) -> tuple[float, ...]:
    """Evenly spaced quantiles of a log-normal. The leader takes what rounding leaves."""
    quantiles = [NormalDist().inv_cdf((place + 0.5) / players) for place in range(players)]
    sizes = np.exp(-SPREAD * np.array(quantiles))
    sizes *= chips / sizes.sum()
    bands = (band for band in np.array_split(sizes[1:], _BANDS) if len(band))
    rest = [size for band in bands for size in [float(f"{band.mean():.5g}")] * len(band)]
    return tidy(chips - sum(rest)), *rest


def paid_places(entrants: int) -> int:
    small = (len(shares) for most, shares in _SMALL_GAMES if entrants <= most)
    return next(small, round(_PAID_SHARE * entrants))


@lru_cache(maxsize=8)
def typical_prizes(entrants: int, buy_in: float, paid: int = 0) -> tuple[float, ...]:
    """Each gets a little under two buy-ins, and a part that falls with a power of the place.

    `paid` is the number of paid places, if it is known to differ from the usual one.
    """
    pool, paid = entrants * buy_in, paid or paid_places(entrants)
    shares = next((shares for _, shares in _SMALL_GAMES if len(shares) == paid), ())
    shares = shares if entrants <= _SMALL_GAMES[-1][0] else ()
    least = min(_LEAST_CASH * buy_in, _MOST_IN_MIN_CASHES * pool / paid)
    if shares:
        prizes = pool * np.array(shares)
    else:
        extra = np.arange(1, paid + 1) ** -_STEEPNESS
        prizes = least + extra * (pool - least * paid) / extra.sum()
    ends = list(range(min(paid, _SINGLE_PLACES) + 1))
    while ends[-1] < paid:
        ends.append(min(ceil(ends[-1] * _BAND_GROWTH), paid))
    rest = [
        float(f"{prizes[start:end].mean():.3g}")
        for start, end in pairwise(ends[1:])
        for _ in range(start, end)
    ]
    return tidy(pool - sum(rest)), *rest


def scaled_down(prizes: tuple[float, ...], left: int) -> tuple[tuple[float, ...], int]:
    """Return the prizes still to be won and the players left, within what ICM can value.

    In a field too large for that, one player stands for several, and one prize is their mean.
    A stack's value depends on the shape of the field and not on its size, so it hardly moves.
    """
    prizes = prizes[:left]
    scale = ceil(max(left / MOST_PLAYERS, len(prizes) / MOST_PRIZES))
    if scale <= 1:
        return prizes, left
    means = (sum(prizes[at : at + scale]) / scale for at in range(0, len(prizes), scale))
    return tuple(float(f"{mean:.6g}") for mean in means), ceil(left / scale)


def players_left(stage: str, entrants: int | None, paid: int, seats: int) -> int:
    entrants = entrants or round(paid / _PAID_SHARE)
    left = {
        "early": round(0.7 * entrants),
        "bubble": paid + max(round(0.03 * paid), 1),
        "money": paid // 2,
        "two-tables": 2 * seats,
    }
    return max(min(left[stage], max(entrants, paid + 1)), seats)
