"""Malmuth-Harville for a field, as an integral.

Start a clock for each player that rings at a random time, at a rate equal to their share of the chips.
The first to ring is any player in proportion to their chips, and so is the next among the rest: the
order of ringing is the model's finishing order. A player's value is then an integral over when they
ring, of the prize for the number of others who rang earlier.

That number is a sum of coin tosses, so its Fourier transform is a product with a factor for each player,
and leaving one player out is a division. However large the field, only a few dozen frequencies matter.
Equal stacks are one group, whose factor is raised to a power.
"""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from pokermath.kernels.arrays import Floats, Integers
from pokermath.kernels.jit import helper, kernel

_NODES, _WEIGHTS = np.polynomial.legendre.leggauss(12)
_PANEL = 4.0  # standard deviations of the count that one panel of the integral may cross
_TAIL = 38.0  # a chance of exp(-_TAIL) is nothing
_LEAST_SHARE = 1e-9  # of the chips. At a table, a smaller stack is taken to be out after all others


def values_by_clocks(stacks: Floats, prizes: Floats) -> Floats:
    """Every stack is above zero."""
    sizes, groups, counts = np.unique(stacks, return_inverse=True, return_counts=True)
    rates = sizes / stacks.sum()
    times, widths = _integration_points(rates, counts, len(prizes), rates[0])
    return np.asarray(_group_values(rates, counts, prizes, times, widths).clip(0)[groups])


@dataclass(frozen=True, eq=False)
class Field:
    """Other tables, whose stacks don't change during a hand. It values any stacks at one's own."""

    chips: float  # in the whole tournament
    times: Floats
    widths: Floats
    prizes_behind: Floats  # [time, players at the table who are ahead]: the prize to expect

    def values(self, stacks: Floats) -> Floats:
        """Every stack is above zero."""
        return _table_values(stacks / self.chips, self.times, self.widths, self.prizes_behind)


@lru_cache(maxsize=16)
def field_of(
    stacks: tuple[float, ...], prizes: tuple[float, ...], seats: int, chips: float
) -> Field:
    """For a table of this many seats, in a tournament with this many chips."""
    sizes, counts = np.unique(stacks, return_counts=True)
    rates = sizes / chips
    times, widths = _integration_points(rates, counts, len(prizes), min(rates[0], _LEAST_SHARE))
    return Field(
        chips, times, widths, _prizes_behind(rates, counts, np.array(prizes, float), seats, times)
    )


@kernel
def _integration_points(
    rates: Floats, counts: Integers, paid: int, least_rate: float
) -> tuple[Floats, Floats]:
    """Times and their widths: Gauss's rule on panels of log time, narrow where the count moves fast."""
    times, widths = list((_NODES + 1) / 2), list(_WEIGHTS / 2)
    rung, silent = np.empty(len(rates)), np.empty(len(rates))
    start = 0.0
    while np.exp(start) * least_rate < _TAIL:
        fewest, _, variance = _ring(rates, counts, np.exp(start), rung, silent)
        if fewest >= paid:  # the paid places are surely taken, so nobody gains more
            break
        speed = np.exp(start) * (rates * counts * silent).sum()
        width = 1 / max(1.0, speed / (_PANEL * np.sqrt(variance + 0.1)))
        for node in range(len(_NODES)):
            times.append(np.exp(start + width * (_NODES[node] + 1) / 2))
            widths.append(times[-1] * width * _WEIGHTS[node] / 2)
        start += width
    return np.array(times), np.array(widths)


@kernel
def _ring(
    rates: Floats, counts: Integers, time: float, rung: Floats, silent: Floats
) -> tuple[int, int, float]:
    """Fill each group's two chances at this time. Of how many have rung, with any one left out, it
    returns the fewest that is likely, an odd number of likely counts from there, and the variance."""
    mean = variance = 0.0
    for group in range(len(rates)):
        silent[group] = np.exp(-min(rates[group] * time, 200.0))
        rung[group] = 1 - silent[group]
        mean += counts[group] * rung[group]
        variance += counts[group] * rung[group] * silent[group]
    reach = 8.5 * np.sqrt(variance) + 16
    fewest, most = max(int(mean - reach), 0), min(int(mean + reach), counts.sum())
    return fewest, (most - fewest + 1) | 1, variance


@kernel
def _transform(
    rung: Floats, silent: Floats, counts: Integers, span: int, variance: float
) -> tuple[Floats, Floats, Floats, Floats]:
    """By frequency: its cosine and sine, and the real and imaginary parts of the count's transform.

    They are scaled so that summing real parts over these frequencies alone inverts it.
    """
    fall = _TAIL / max(
        variance - 0.25, 1e-9
    )  # the transform is under exp(-variance * (1 - cosine))
    widest = np.arccos(max(1 - fall, -1.0))
    angles = np.arange(min(int(widest * span / (2 * np.pi)) + 1, span // 2) + 1) * (
        2 * np.pi / span
    )
    cosines, sines = np.cos(angles), np.sin(angles)
    real, imaginary = np.full(len(angles), 2 / span), np.zeros(len(angles))
    real[0] /= 2
    for group in range(len(counts)):
        has, has_not = rung[group], silent[group]
        if counts[group] == 1:
            for at in range(len(angles)):
                across, up = has_not + has * cosines[at], has * sines[at]
                real[at], imaginary[at] = _times(real[at], imaginary[at], across, up)
            continue
        for at in range(len(angles)):
            across, up, power = has_not + has * cosines[at], has * sines[at], counts[group]
            while power:
                if power & 1:
                    real[at], imaginary[at] = _times(real[at], imaginary[at], across, up)
                across, up = _times(across, up, across, up)
                power >>= 1
    return cosines, sines, real, imaginary


@helper
def _times(real: float, imaginary: float, across: float, up: float) -> tuple[float, float]:
    return real * across - imaginary * up, real * up + imaginary * across


@helper
def _turns(span: int) -> tuple[Floats, Floats]:
    """The cosines and sines of `span` equal steps backward round the circle."""
    angles = np.arange(span) * (-2 * np.pi / span)
    return np.cos(angles), np.sin(angles)


@kernel
def _group_values(
    rates: Floats, counts: Integers, prizes: Floats, times: Floats, widths: Floats
) -> Floats:
    values, rung, silent = np.zeros(len(rates)), np.empty(len(rates)), np.empty(len(rates))
    for point, time in enumerate(times):
        fewest, span, variance = _ring(rates, counts, time, rung, silent)
        cosines, sines, real, imaginary = _transform(rung, silent, counts, span, variance)
        back_cosines, back_sines = _turns(span)
        for at in range(len(real)):  # times the prizes' transform
            across = up = 0.0
            for ahead in range(fewest, min(fewest + span, len(prizes))):
                across += prizes[ahead] * back_cosines[at * ahead % span]
                up += prizes[ahead] * back_sines[at * ahead % span]
            real[at], imaginary[at] = _times(real[at], imaginary[at], across, up)
        for group in range(len(rates)):
            has, has_not, expected = rung[group], silent[group], 0.0
            for at in range(len(real)):
                across, up = has_not + has * cosines[at], has * sines[at]
                expected += (real[at] * across + imaginary[at] * up) / (across * across + up * up)
            values[group] += widths[point] * rates[group] * has_not * expected
    return values


@kernel
def _prizes_behind(
    rates: Floats, counts: Integers, prizes: Floats, seats: int, times: Floats
) -> Floats:
    expected = np.zeros((len(times), seats))
    rung, silent = np.empty(len(rates)), np.empty(len(rates))
    for point, time in enumerate(times):
        fewest, span, variance = _ring(rates, counts, time, rung, silent)
        _, _, real, imaginary = _transform(rung, silent, counts, span, variance)
        back_cosines, back_sines = _turns(span)
        for ahead in range(fewest, min(fewest + span, len(prizes))):
            chance = 0.0
            for at in range(len(real)):
                turn = at * ahead % span
                chance += real[at] * back_cosines[turn] - imaginary[at] * back_sines[turn]
            for more in range(min(seats, len(prizes) - ahead)):
                expected[point, more] += chance * prizes[ahead + more]
    return expected


@kernel
def _table_values(rates: Floats, times: Floats, widths: Floats, prizes_behind: Floats) -> Floats:
    seats = len(rates)
    values, silent = np.zeros(seats), np.ones(seats)
    # [i, k]: the expected prize with k of the table ahead, and the seats from i on still to count.
    prize_with = np.zeros((seats + 1, seats + 1))
    ahead = np.zeros(seats + 1)  # [k + 1]: the chance that k of the seats before i have rung
    for point, time in enumerate(times):
        if rates.min() * time > _TAIL:
            return values
        for count in range(seats):
            prize_with[seats, count] = prizes_behind[point, count]
        for seat in range(seats - 1, -1, -1):
            silent[seat] = has_not = np.exp(-min(rates[seat] * time, 60.0))
            for count in range(seat):
                later, one_more = prize_with[seat + 1, count], prize_with[seat + 1, count + 1]
                prize_with[seat, count] = has_not * later + (1 - has_not) * one_more
        ahead[1] = 1
        for seat in range(seats):
            has_not, expected = silent[seat], 0.0
            for count in range(seat + 1):
                expected += ahead[count + 1] * prize_with[seat + 1, count]
            values[seat] += widths[point] * rates[seat] * has_not * expected
            if seat + 1 < seats:
                ahead[seat + 2] = 0
                for count in range(seat + 2, 0, -1):
                    ahead[count] = has_not * ahead[count] + (1 - has_not) * ahead[count - 1]
    values += np.exp(-rates * widths.sum()) * prizes_behind[-1, seats - 1]
    return values
