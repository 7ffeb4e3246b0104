"""A pot's solved flops, boiled down to what each class earns beyond its equity.

A few dozen flops favour some hands by luck. That luck shows in a combo's equity and made hand on
those flops, against their exact means over all flops. So a regression finds what the luck paid, and
that is taken off.
"""

from dataclasses import dataclass
from functools import cache
from itertools import combinations

import numpy as np

from pokermath.cards.combos import CLASS_COUNT, COMBO_CLASS, COMBO_MASKS, sum_by_class, unblocked
from pokermath.cards.deck import CARD_MASKS, mask_of
from pokermath.cards.evaluator import rank_hands
from pokermath.cards.suits import RENAMED_CARDS
from pokermath.equity.tables.two_way import class_table
from pokermath.kernels.arrays import Floats
from pokermath.tables.flop_model.pots import FlopPot
from pokermath.tables.flop_model.samples import EQUITY, SHARE, WEIGHT, flops_for, played_ranges

_POWERS = np.array([2, 6, 20, 80])  # of a made hand's percentile. The higher ones pick out the nuts
_OUT_OF_RANGE = 0.05  # the weight of a hand that the player wouldn't hold


@dataclass(frozen=True, eq=False)
class MeasuredPot:
    """The flops are kept in two halves, since their difference shows the noise."""

    pot: FlopPot
    flops: int
    weights: Floats  # [half, player, class]: how much of the class was dealt
    gains: Floats  # [half, player, class]: its share of the pot, less its exact equity
    first_flop: Floats  # [player]: each range's share there, for a test to recompute


def equities_in(pot: FlopPot) -> Floats:
    """Return each class's exact equity before the flop, as [player, class]."""
    table = class_table()
    meetings = table.unblocked * played_ranges(pot)[::-1, None]
    return np.asarray((meetings * table.equity).sum(axis=2) / meetings.sum(axis=2))


def range_shares(pot: FlopPot, sample: Floats) -> Floats:
    weights = sample[:, WEIGHT] * played_ranges(pot)[:, COMBO_CLASS]
    return np.asarray(np.average(sample[:, SHARE], axis=1, weights=weights))


def measure(pot: FlopPot, samples: Floats) -> MeasuredPot:
    """`samples` is [flop, player, WEIGHT/SHARE/EQUITY, combo]."""
    made = np.array([_made_hands(mask_of(flop)) for flop in flops_for(pot, len(samples))])
    weights, gains = np.zeros((2, 2, 2, CLASS_COUNT))
    for player, equities in enumerate(equities_in(pot)[:, COMBO_CLASS]):
        dealt, shares, on_flops = (samples[:, player, row] for row in (WEIGHT, SHARE, EQUITY))
        held, luck = pot.ranges[player, COMBO_CLASS], on_flops - equities
        ranges_luck = np.average(luck, axis=1, weights=dealt * held, keepdims=True) + 0 * luck
        lucks = np.dstack([luck, luck * (equities - 0.5), ranges_luck, made - _mean_made_hands()])
        paid = lucks @ _slopes(lucks, shares, dealt * np.maximum(held, _OUT_OF_RANGE))
        for half, flops in enumerate(np.array_split(np.arange(len(samples)), 2)):
            weights[half, player] = total = sum_by_class(dealt[flops].sum(axis=0))
            gained = (dealt * (shares - paid - equities))[flops].sum(axis=0)
            gains[half, player] = sum_by_class(gained) / np.maximum(total, 1e-9)
    first = range_shares(pot, samples[0])
    return MeasuredPot(pot, len(samples), weights.round(1), gains.round(3), first.round(4))


def _slopes(lucks: Floats, shares: Floats, weights: Floats) -> Floats:
    """Regress the [flop, combo] shares on the [flop, combo, kind] lucks, within each class."""
    columns, totals = np.dstack([lucks, shares]), sum_by_class(weights.sum(axis=0)) + 1e-12
    sums = (weights[..., None] * columns).sum(axis=0)
    means = np.array([sum_by_class(each) / totals for each in sums.T]).T[COMBO_CLASS]
    rows = ((columns - means) * weights[..., None] ** 0.5).reshape(-1, columns.shape[2])
    return np.asarray(np.linalg.lstsq(rows[:, :-1], rows[:, -1])[0])


def _made_hands(flop: int) -> Floats:
    """Return [combo, power]: powers of each made hand's percentile, or 0 if the flop blocks it."""
    is_live = unblocked(flop)
    ranks, percentiles = rank_hands(COMBO_MASKS[is_live] | flop), np.zeros(len(is_live))
    ends = (np.searchsorted(np.sort(ranks), ranks, side) for side in ("left", "right"))
    percentiles[is_live] = sum(ends) / 2 / len(ranks)
    return np.asarray(percentiles[:, None] ** _POWERS)


@cache
def _mean_made_hands() -> Floats:
    """Return the mean of `_made_hands` over all flops, for each combo's class."""
    every = np.array(list(combinations(range(52), 3)))
    flops, counts = np.unique(
        CARD_MASKS[RENAMED_CARDS][:, every].sum(axis=2).max(axis=0), return_counts=True
    )
    sums = sum(
        count * _made_hands(flop) for flop, count in zip(flops.tolist(), counts, strict=True)
    )
    by_class = np.array(
        [sum_by_class(each) / np.bincount(COMBO_CLASS) for each in np.transpose(sums)]
    )
    return np.asarray(by_class.T[COMBO_CLASS] / (50 * 49 * 48 / 6))
