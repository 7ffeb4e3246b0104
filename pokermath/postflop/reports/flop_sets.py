"""Choosing a few weighted flops to stand for them all.

The flops are lined up by texture and cut into runs that are about equally likely. One flop stands
for each run, and is chosen so that the whole set has its share of each rank and texture.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations, pairwise

import numpy as np

from pokermath.cards.combos import COMBO_OF
from pokermath.cards.deck import CARD_MASKS, Cards
from pokermath.cards.suits import RENAMED_CARDS, symmetries
from pokermath.equity.matchup import Matchup
from pokermath.errors import InputError
from pokermath.kernels.arrays import Floats, Integers
from pokermath.postflop.game import LEAST_DEALT, PostflopGame
from pokermath.postflop.reports.textures import PAIRING, SUITS, TEXTURES
from pokermath.ranges import Range
from pokermath.ranges.range import SMALLEST_WEIGHT

USUAL_FLOPS, MOST_FLOPS = 25, 1755
_PASSES = 6  # over the runs, in search of a better flop for each
_GOLDEN_RATIO = (5**0.5 - 1) / 2


@dataclass(frozen=True)
class WeightedFlop:
    cards: Cards  # with the highest first
    chance: float  # that one of the flops that it stands for is dealt


@dataclass(frozen=True)
class _Flops:
    """Flops that differ in more than equivalent suits. Each array is by flop."""

    cards: Integers
    counts: Integers  # how many of the 22,100 flops each one is
    features: Floats  # what a set should have its share of


def flop_set(game: PostflopGame, count: int) -> tuple[WeightedFlop, ...]:
    """Choose flops for this game, whatever its own board. Any first few of them are well spread.

    There are fewer than `count` only if the ranges leave fewer flops to deal.
    """
    return _flop_set(game.ranges, tuple(lock.range for lock in game.locks), count)


def any_flop(ranges: tuple[Range, Range]) -> Cards:
    """Return a flop that these ranges can see. It is a rainbow one if possible, as those cost most."""
    flops = (flop.cards for flop in _flop_set(ranges, (), USUAL_FLOPS))
    return min(flops, key=lambda cards: (SUITS.kind_of(cards), PAIRING.kind_of(cards)))


@lru_cache(maxsize=16)
def _flop_set(
    ranges: tuple[Range, Range], locked: tuple[Range, ...], count: int
) -> tuple[WeightedFlop, ...]:
    weights = Matchup(ranges).weights
    renamings = symmetries(np.array([each.weights for each in (*ranges, *locked)]))
    flops = _different_flops(tuple(renamings.tolist()))
    chances = flops.counts * _pairings(weights, flops.cards)
    possible = np.flatnonzero(chances)
    if not len(possible):
        raise InputError("These ranges block each other on almost every flop.", "ip")
    # The choice leaves card removal out, so that different ranges are reported on the same flops.
    counts = flops.counts[possible]
    runs = _runs(counts, min(count, len(possible)))
    chosen = possible[_balanced(runs, counts, flops.features[possible])]
    shares = [float(chances[possible[run]].sum() / chances.sum()) for run in runs]
    order = np.argsort(np.arange(len(runs)) * _GOLDEN_RATIO % 1)
    return tuple(WeightedFlop(tuple(flops.cards[chosen[at]].tolist()), shares[at]) for at in order)


@lru_cache(maxsize=4)
def _different_flops(renamings: tuple[int, ...]) -> _Flops:
    """List one of each group of flops that these renamings of the suits turn into each other."""
    every = np.array(list(combinations(range(51, -1, -1), 3)))
    groups = CARD_MASKS[RENAMED_CARDS[list(renamings)]][:, every].sum(axis=2).max(axis=0)
    _, firsts, counts = np.unique(groups, return_index=True, return_counts=True)
    cards = every[firsts]
    ranks, listed = cards // 4, list(map(tuple, cards.tolist()))
    kinds = {each: np.array(list(map(each.kind_of, listed))) for each in TEXTURES}
    columns = [2 * np.eye(len(each.kinds))[kinds[each]] for each in TEXTURES]
    columns += [np.eye(13)[ranks].sum(axis=1), ranks / 4]
    # The cards of each suit, as a mean over the suits that the ranges don't tell apart.
    by_suit = np.eye(4)[RENAMED_CARDS[list(renamings)][:, cards] % 4].sum(axis=2)
    flush_suits = (by_suit > 1).mean(axis=0)
    columns += [by_suit.mean(axis=0), flush_suits]
    order = np.lexsort((*ranks.T[::-1], flush_suits.argmax(axis=1), kinds[SUITS], kinds[PAIRING]))
    return _Flops(cards[order], counts[order], np.hstack(columns)[order])


def _pairings(weights: Floats, flops: Integers) -> Floats:
    """Return the weight of the pairs of hands that each flop leaves, or 0 if too few to solve."""
    first, second = weights / weights.max(axis=1, keepdims=True)
    own, other, shared = (_left_by_card(each, flops) for each in (first, second, first * second))
    sizes = np.array([own.sum(axis=1), other.sum(axis=1)]) / 2
    # Pairs that share a card are taken away. Equal hands share two, so they are put back once.
    pairings = sizes.prod(axis=0) - (own * other).sum(axis=1) + shared.sum(axis=1) / 2
    has_hands = sizes.min(axis=0) > SMALLEST_WEIGHT / 2
    return np.asarray(pairings * (has_hands & (pairings > LEAST_DEALT * sizes.prod(axis=0))))


def _left_by_card(weights: Floats, flops: Integers) -> Floats:
    """Return [flop, card]: the weight of the combos that hold the card and none of the flop's."""
    grid = weights[COMBO_OF] * (1 - np.eye(52))
    left = grid.sum(axis=0) - sum(grid[cards] for cards in flops.T)
    np.put_along_axis(left, flops, 0, axis=1)
    return np.asarray(left)


def _runs(counts: Integers, wanted: int) -> list[slice]:
    """Cut the line of flops into runs of about equal counts, with at least one flop in each."""
    before, cuts = np.append(0, counts.cumsum()), [0]
    for left in range(wanted, 0, -1):
        aim = before[cuts[-1]] + (before[-1] - before[cuts[-1]]) / left
        nearest = int(abs(before - aim).argmin())
        cuts.append(min(max(nearest, cuts[-1] + 1), len(counts) - left + 1))
    return [slice(*ends) for ends in pairwise(cuts)]


def _balanced(runs: Sequence[slice], counts: Integers, features: Floats) -> list[int]:
    """Choose a flop from each run, so that the set's mean features are near those of all flops."""
    sizes = np.array([counts[run].sum() for run in runs])
    chosen = [(run.start + run.stop) // 2 for run in runs]
    # Features are whole numbers of 24ths, so in whole numbers every processor breaks a tie alike.
    whole = np.rint(24 * features).astype(np.int64)
    surplus = sizes @ whole[chosen] - counts @ whole
    for _ in range(_PASSES):
        for at, run in enumerate(runs):
            surpluses = surplus + sizes[at] * (whole[run] - whole[chosen[at]])
            best = int((surpluses**2).sum(axis=1).argmin())
            chosen[at], surplus = run.start + best, surpluses[best]
    return chosen
