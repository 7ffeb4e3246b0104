"""The sweep for three ranges.

A combo meets pairs of opposing hands. Their weight is the product of the two opponents' totals,
less the pairs that share a card, plus the pairs of equal hands, which were taken away twice:

    total(A) * total(B) - sum over cards of A[card] * B[card] + sum over combos of A * B

Each sum leaves out what the combo blocks, and is kept in two layers: the hands that are weaker,
and those that are no stronger. Against two weaker hands a combo wins the pot, against one that ties
half, and against two a third.
"""

import numpy as np

from pokermath.equity.exact.ordering import Ordering, order_on
from pokermath.equity.tally import POT, SweepSums
from pokermath.kernels.arrays import Floats, Integers, Masks
from pokermath.kernels.jit import helper, kernel

_Index = int | np.uint8  # unsigned, numba adds no check for a negative index

_WEAKER, _NO_STRONGER = 0, 1
_CARDS = 56  # padded to whole vectors


@kernel
def sweep_three(sums: SweepSums, ordering: Ordering, boards: Masks, counts: Integers) -> Floats:
    """Add these boards to the sums. Returns the pots won, by [player, board]."""
    cards, weights, beaten, not_lost_to, pots = sums
    slots, bounds = ordering.slots, ordering.bounds
    pots_by_board = np.zeros((3, len(boards)))

    # Columns 0 to 2 are the players' weights; 3 + p is the product of player p's opponents'.
    columns = np.zeros((len(cards), 8))
    for slot in range(len(cards)):
        for player in range(3):
            columns[slot, player] = weights[player, slot]
            columns[slot, 3 + player] = weights[player - 1, slot] * weights[player - 2, slot]
    totals, on_card = np.zeros((2, 8)), np.zeros((2, 8, _CARDS))
    on_combo = np.zeros((2, 3, 52, _CARDS))

    for board in range(len(boards)):
        groups = order_on(ordering, boards[board])
        count = float(counts[board])
        for group in range(groups):
            start, end = bounds[group], bounds[group + 1]
            for place in range(start, end):
                _add(_NO_STRONGER, slots[place], cards, columns, totals, on_card, on_combo)
            for place in range(start, end):
                slot = slots[place]
                for player in range(3):
                    if columns[slot, player]:
                        neither_ties, one_may_tie, both_may_tie = _opposing_pairs(
                            player, slot, cards, columns, totals, on_card, on_combo
                        )
                        won = count * (POT / 6) * (2 * (neither_ties + both_may_tie) + one_may_tie)
                        beaten[player, slot] += count * neither_ties
                        not_lost_to[player, slot] += count * both_may_tie
                        pots[player, slot] += won
                        pots_by_board[player, board] += won * columns[slot, player]
            for place in range(start, end):
                _add(_WEAKER, slots[place], cards, columns, totals, on_card, on_combo)

        totals[:] = 0
        on_card[:] = 0
        for slot in range(len(cards)):
            high, low = cards[slot, 0], cards[slot, 1]
            for layer in range(2):
                for player in range(3):
                    on_combo[layer, player, high, low] = on_combo[layer, player, low, high] = 0
    return pots_by_board


@helper
def _add(
    layer: int,
    slot: int,
    cards: Integers,
    columns: Floats,
    totals: Floats,
    on_card: Floats,
    on_combo: Floats,
) -> None:
    high, low = cards[slot, 0], cards[slot, 1]
    for column in range(6):
        weight = columns[slot, column]
        totals[layer, column] += weight
        on_card[layer, column, high] += weight
        on_card[layer, column, low] += weight
        if column < 3:
            on_combo[layer, column, high, low] = on_combo[layer, column, low, high] = weight


@helper
def _opposing_pairs(
    player: int,
    slot: int,
    cards: Integers,
    columns: Floats,
    totals: Floats,
    on_card: Floats,
    on_combo: Floats,
) -> tuple[float, float, float]:
    """The weight of pairs in layers (weaker, weaker), both mixed orders, and (no stronger) twice."""
    high, low = cards[slot, 0], cards[slot, 1]
    left, right = np.uint8((player + 1) % 3), np.uint8((player + 2) % 3)

    def unblocked(column: _Index) -> tuple[float, float]:
        # The combo itself is among those no stronger, and is on both of its cards.
        return (
            totals[0, column] - on_card[0, column, high] - on_card[0, column, low],
            totals[1, column]
            - on_card[1, column, high]
            - on_card[1, column, low]
            + columns[slot, column],
        )

    def holding(column: _Index, card: int) -> tuple[float, float]:
        return (
            on_card[0, column, card]
            - on_combo[0, column, high, card]
            - on_combo[0, column, low, card],
            on_card[1, column, card]
            - on_combo[1, column, high, card]
            - on_combo[1, column, low, card],
        )

    def pairs(
        first: tuple[float, float], second: tuple[float, float]
    ) -> tuple[float, float, float]:
        return (
            first[0] * second[0],
            first[0] * second[1] + first[1] * second[0],
            first[1] * second[1],
        )

    neither, one, both = pairs(unblocked(left), unblocked(right))
    for card in range(_CARDS):
        sharing = pairs(holding(left, card), holding(right, card))
        neither, one, both = neither - sharing[0], one - sharing[1], both - sharing[2]
    for card in (high, low):  # cheaper to put these back than to skip them in the vector loop
        sharing = pairs(holding(left, card), holding(right, card))
        neither, one, both = neither + sharing[0], one + sharing[1], both + sharing[2]
    equal_weaker, equal_no_stronger = unblocked(3 + player)
    return neither + equal_weaker, one + 2 * equal_weaker, both + equal_no_stronger
