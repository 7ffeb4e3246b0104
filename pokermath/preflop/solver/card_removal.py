"""Card removal by rank, with one rank in each lane of a vector.

Card removal is exact between two seats that are set against each other. Every other seat leaves a
hint: for each rank, how much likelier its actions are if a card of that rank is known to be elsewhere.
A seat that folded held low cards more often than high ones, so it leaves the deck rich in aces.
Hints are logarithms, and so those of several seats add up.
"""

import numpy as np

from pokermath.cards.combos import CLASS_CHANCES, CLASS_COUNT, CLASS_LANES, CLASS_RANKS, COMBO_COUNT
from pokermath.kernels.arrays import Integers, Singles
from pokermath.kernels.jit import bare_helper
from pokermath.kernels.lanes import LANES, Lanes, load, pairing, spread, store, sum_of_lanes
from pokermath.preflop.solver.layout import CHANCES

RANK_COUNT = 13
_RANKS = CLASS_RANKS.tolist() + [[LANES - 1] * 2] * (CLASS_LANES - CLASS_COUNT)
_add_both_cards, _multiply_both_cards = pairing(_RANKS, "fadd"), pairing(_RANKS, "fmul")
# [class, rank]: the chance of being dealt that class with one given card of that rank in it.
_HOLDS = np.zeros((CLASS_LANES, LANES), np.float32)
_HOLDS[:CLASS_COUNT] = np.eye(LANES)[CLASS_RANKS].sum(axis=1) / 4 * CLASS_CHANCES[:, None]


@bare_helper
def _held_by_rank(held: Singles) -> Lanes:
    """Return how often the range `held[class]` has one given card of each rank."""
    first = second = third = fourth = spread(0)  # four running sums keep the processor busy
    for hand in range(0, CLASS_COUNT, 4):
        first = first + spread(held[hand]) * load(_HOLDS, hand * LANES)
        second = second + spread(held[hand + 1]) * load(_HOLDS, (hand + 1) * LANES)
        third = third + spread(held[hand + 2]) * load(_HOLDS, (hand + 2) * LANES)
        fourth = fourth + spread(held[hand + 3]) * load(_HOLDS, (hand + 3) * LANES)
    return first + second + third + fourth


@bare_helper
def fill_unblocked(held: Singles, unblocked: Singles) -> None:
    """Fill `unblocked[class]` with the chance of a hand from `held[class]` that it doesn't block."""
    by_rank = _held_by_rank(held)
    whole = spread(2 * sum_of_lanes(by_rank))  # a rank has four cards, and a hand has two
    _add_both_cards(by_rank, unblocked)
    for at in range(0, CLASS_LANES, LANES):
        twin = load(held, at) * spread(1 / COMBO_COUNT)  # it has both cards, so it went twice
        store(unblocked, at, whole - load(unblocked, at) + twin)


@bare_helper
def hint_of(held: Singles) -> Lanes:
    """Return the hint that a range leaves. Its weights have a mean of 1."""
    likelier = (spread(1) - _held_by_rank(held)) * spread(52 / 50)  # two random cards leave 1
    ratio = (likelier - spread(1)) / (likelier + spread(1))
    square = ratio * ratio  # the series for a logarithm
    return ratio * (
        spread(2) + square * (spread(2 / 3) + square * (spread(2 / 5) + square * spread(2 / 7)))
    )


@bare_helper
def sum_hints(hints: Singles, latest: Integers, first: int, second: int, third: int) -> Lanes:
    """Add up the `hints[node, rank]` of all seats but three. `latest[seat]` is its last action."""
    by_rank = spread(0)
    for seat in range(len(latest)):
        if seat != first and seat != second and seat != third:
            by_rank = by_rank + load(hints, latest[seat] * LANES)
    return by_rank


@bare_helper
def hint_strength(known_cards: int) -> float:
    """A hint is for one known card. With more of them known, each takes more from what is left."""
    return 51 / (52 - known_cards)


@bare_helper
def fill_tilts(hints: Lanes, players: int, tilts: Singles) -> None:
    """Fill `tilts[class]` with how much likelier these summed hints make each class."""
    one, power = spread(1), hints * spread(hint_strength(2 * players) / 4)
    tail = spread(1 / 2) + power * (spread(1 / 6) + power * spread(1 / 24))
    root = one + power * (one + power * tail)  # the series for an exponential's fourth root
    _multiply_both_cards((root * root) * (root * root), tilts)


@bare_helper
def mean_of(held: Singles) -> np.float32:
    """Return the mean of a figure over all hands."""
    sums = spread(0)
    for at in range(0, CLASS_LANES, LANES):
        sums = sums + load(held, at) * load(CHANCES, at)
    return sum_of_lanes(sums)  # type: ignore[no-any-return]
