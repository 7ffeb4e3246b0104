"""Whether every player can be dealt a hand from their range at once.

A search can take for ever to say no (nine players who each need an ace or a king), so this asks
algebra instead. Give each card a random vector, and each player the sum of the wedge products of
their combos' cards, with random coefficients. A card used twice makes a wedge product vanish, so
the product over all players is nonzero only if a deal exists. That product is an alternating sum
of Pfaffians. Working modulo a prime, a real deal is missed about once in 70 million.
"""

from functools import cache

import numpy as np

from pokermath.cards.combos import COMBO_CARDS, COMBO_COUNT, COMBO_MASKS
from pokermath.kernels.arrays import Flags, Floats, Integers
from pokermath.kernels.bits import bit_count
from pokermath.kernels.jit import bare_kernel, helper, kernel

_PRIME = 2**31 - 1


def clashing_seats(weights: Floats, seats: list[int]) -> list[int]:
    """Seats that can't all be dealt in, none of them needlessly listed; none if there is a deal."""
    if can_deal(weights[seats] > 0):
        return []
    for seat in sorted(seats, reverse=True):
        others = [other for other in seats if other != seat]
        if not can_deal(weights[others] > 0):
            seats = others
    return sorted(seats)


def can_deal(held: Flags) -> bool:
    return _first_fit_deals(held) or _wedge_product(held, *_random_numbers(len(held))) != 0


@bare_kernel
def _first_fit_deals(held: Flags) -> bool:
    used = 0
    for player in range(len(held)):
        for combo in range(COMBO_COUNT):
            if held[player, combo] and not COMBO_MASKS[combo] & used:
                used |= COMBO_MASKS[combo]
                break
        else:
            return False
    return True


@cache
def _random_numbers(players: int) -> tuple[Integers, Integers]:
    draw = np.random.default_rng(0).integers
    return draw(_PRIME, size=(52, 2 * players)), draw(_PRIME, size=(players, COMBO_COUNT))


@kernel
def _wedge_product(held: Flags, vectors: Integers, coefficients: Integers) -> int:
    players = len(held)
    size = 2 * players
    forms = np.zeros((players, size, size), np.int64)
    for player in range(players):
        for combo in range(COMBO_COUNT):
            if held[player, combo]:
                first, second = vectors[COMBO_CARDS[combo, 0]], vectors[COMBO_CARDS[combo, 1]]
                for row in range(size):
                    for column in range(size):
                        wedge = (first[row] * second[column] - second[row] * first[column]) % _PRIME
                        forms[player, row, column] += wedge * coefficients[player, combo] % _PRIME

    total = 0
    matrix = np.empty((size, size), np.int64)
    for subset in range(1 << players):
        for row in range(size):
            for column in range(size):
                entry = 0
                for player in range(players):
                    entry += (subset >> player & 1) * forms[player, row, column]
                matrix[row, column] = entry % _PRIME
        total += _pfaffian(matrix) * (1 - 2 * (bit_count(subset) & 1))
    return total % _PRIME


@helper
def _pfaffian(matrix: Integers) -> int:
    """By eliminating two rows and columns at a time. The matrix is used up."""
    size, product = len(matrix), 1
    for top in range(0, size, 2):
        partner = top + 1
        while partner < size and matrix[top, partner] == 0:
            partner += 1
        if partner == size:
            return 0
        if partner != top + 1:  # adding a row and its column to another leaves the Pfaffian alone
            for other in range(size):
                matrix[top + 1, other] = (matrix[top + 1, other] + matrix[partner, other]) % _PRIME
            for other in range(size):
                matrix[other, top + 1] = (matrix[other, top + 1] + matrix[other, partner]) % _PRIME
        product = product * matrix[top, top + 1] % _PRIME
        inverse = _inverse(matrix[top, top + 1])
        for row in range(top + 2, size):
            by_top = matrix[top + 1, row] * inverse % _PRIME
            by_next = matrix[top, row] * inverse % _PRIME
            for column in range(top + 2, size):
                change = by_top * matrix[top, column] - by_next * matrix[top + 1, column]
                matrix[row, column] = (matrix[row, column] + change) % _PRIME
    return product


@helper
def _inverse(value: int) -> int:
    result, exponent = 1, _PRIME - 2
    while exponent:
        if exponent & 1:
            result = result * value % _PRIME
        value, exponent = value * value % _PRIME, exponent >> 1
    return result
