"""Ranges that compete for the same cards: how rare a clean deal is, and how to find one."""

from dataclasses import dataclass
from math import prod

import numpy as np

from pokermath.cards.combos import COMBO_CARDS, COMBO_OF
from pokermath.equity.matchup import Matchup
from pokermath.equity.simulated.dealing import (
    TRIES,
    Ranges,
    draw_in_turn,
    empty_pile,
    ranges_to_draw,
)
from pokermath.kernels.arrays import Floats
from pokermath.kernels.randomness import new_stream

_ROUNDS = 12
_TRIAL_ROUNDS = 4
# No card is treated as quite certain to be needed, so that every possible deal can still be drawn.
_MOST_DEMAND = 1e12
# The share of each range's draws that ignores the tilt.
_UNTILTED = 0.15
_HIGH, _LOW = COMBO_CARDS.T


@dataclass(frozen=True)
class Crowding:
    clean_share: float  # of independent draws from the ranges, those with no clash
    efficiency: float  # what one try at drawing in turn is worth, in equally weighted deals
    completed: float  # the share of those tries that meet no dead end


def ranges_to_draw_in_turn(seats: list[int], weights: Floats) -> Ranges:
    """Ranges for drawing in turn, the narrowest first.

    The tilt can be far out where players want the very same combos. A deal that is never drawn is
    missing from the margin too, so some draws ignore the tilt, and go by a hand's rank in weight.
    """
    order = np.argsort(weights.sum(axis=1) ** 2 / (weights**2).sum(axis=1), kind="stable")
    weights = weights[order]
    as_heavy = [len(row) - np.searchsorted(np.sort(row), row) for row in weights]
    by_rank, tilted = (weights > 0) / np.reshape(as_heavy, weights.shape), _tilted(weights)
    favoured = (1 - _UNTILTED) * _as_shares(tilted) + _UNTILTED * _as_shares(by_rank)
    return ranges_to_draw([seats[row] for row in order], weights, favoured)


def _as_shares(weights: Floats) -> Floats:
    return np.asarray(weights / weights.sum(axis=1, keepdims=True))


def _tilted(weights: Floats) -> Floats:
    """Each range, away from the cards that later players need.

    Otherwise deals in which an early player holds an unlikely hand would almost never come up,
    however much they count. Demand is found by belief propagation: it is the odds that a player
    takes a card if it is free, given what the others want.
    """
    demand = np.zeros((len(weights), 52))
    grids = weights[:, COMBO_OF] * (1 - np.eye(52))
    apart = 1 - np.eye(52)
    for _ in range(_ROUNDS):
        for row, grid in enumerate(grids):
            free = 1 / (1 + np.delete(demand, row, axis=0).sum(axis=0))
            taking = grid @ free
            # Summed afresh for each card: subtracting from the total would lose the small odds.
            leaving = ((apart * free) @ grid * apart) @ free / 2
            odds = taking / np.maximum(leaving, taking / _MOST_DEMAND + 1e-300)
            demand[row] = np.sqrt(demand[row] * odds) if demand[row].any() else odds
    later = np.array([demand[row + 1 :].sum(axis=0) for row in range(len(weights))]).reshape(-1, 52)
    return np.asarray(weights / (1 + later[:, _HIGH]) / (1 + later[:, _LOW]))


def measure_crowding(ranges: Ranges) -> Crowding:
    """From a short trial with a fixed seed, so that one input always gets one answer."""
    tries, stream, held = _TRIAL_ROUNDS * TRIES, new_stream(0), 0
    pile = empty_pile(ranges, tries)
    for _ in range(_TRIAL_ROUNDS):
        held = draw_in_turn(ranges, stream, pile, held)
    weights = pile.weights[:held]
    effective = weights.sum() ** 2 / (weights**2).sum() if len(weights) else 1.0
    return Crowding(float(weights.sum()) / tries, float(effective) / tries, max(held, 1) / tries)


def clean_share(weights: Floats) -> float:
    """Estimate the share of independent draws from these ranges in which no card is used twice."""
    return measure_crowding(ranges_to_draw_in_turn(list(range(len(weights))), weights)).clean_share


def estimate_pairings(matchup: Matchup, seats: list[int]) -> float:
    every = prod(matchup.combo_counts[seat] for seat in seats)
    return max(1.0, clean_share(np.sign(matchup.weights[seats])) * every)
