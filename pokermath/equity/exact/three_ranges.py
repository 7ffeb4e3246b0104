"""The sweep for three ranges.

A combo meets pairs of opposing hands. Their weight is the product of the two opponents' totals,
less the pairs that share a card, plus the pairs of equal hands, which were taken away twice:

    total(A) * total(B) - sum over cards of A[card] * B[card] + sum over combos of A * B

Each sum leaves out what the combo blocks, and is kept in two layers: the hands that are weaker,
and those that are no stronger. Against two weaker hands a combo wins the pot, against one that ties
half, and against two a third.

Any further players have *fixed* hands, and the sweep is repeated for each pairing of those. They win
whatever the three ranges don't.
"""

from typing import NamedTuple

import numpy as np

from pokermath.equity.exact.ordering import Ordering, order_on, tie_all
from pokermath.equity.tally import POT, SweepSums
from pokermath.kernels.arrays import Floats, Integers, Masks
from pokermath.kernels.jit import bare_helper, kernel

_Index = int | np.uint8  # unsigned, numba adds no check for a negative index

_WEAKER, _NO_STRONGER = 0, 1
_CARDS = 56  # padded to whole vectors
NO_BOARD = 0  # on which every hand ties, so that `not_lost_to` gets the weight of all deals


class FixedHands(NamedTuple):
    slots: Integers  # [pairing, player after the first three]
    weights: Floats  # [pairing]


class _Layers(NamedTuple):
    # Columns 0 to 2 are the players' weights; 3 + p is the product of player p's opponents'.
    columns: Floats  # [slot, column]
    totals: Floats  # [layer, column]
    on_card: Floats  # [layer, column, card]
    on_combo: Floats  # [layer, player, card, card]


@kernel
def sweep_three(
    sums: SweepSums, ordering: Ordering, boards: Masks, counts: Integers, fixed: FixedHands
) -> Floats:
    """Add these boards to the sums. Returns the pots won, by [player, board]."""
    weights, bounds = sums.weights, ordering.bounds
    pots_by_board, groups_of = (
        np.zeros((len(weights), len(boards))),
        np.zeros(len(sums.cards), np.int64),
    )
    layers = _Layers(
        np.zeros((len(sums.cards), 8)),
        np.zeros((2, 8)),
        np.zeros((2, 8, _CARDS)),
        np.zeros((2, 3, 52, _CARDS)),
    )
    for slot in range(len(sums.cards)):
        for player in range(3):
            layers.columns[slot, player] = weights[player, slot]
            layers.columns[slot, 3 + player] = (
                weights[(player + 1) % 3, slot] * weights[(player + 2) % 3, slot]
            )

    for at, board in enumerate(boards):
        groups = tie_all(ordering) if board == NO_BOARD else order_on(ordering, board)
        for group in range(groups):
            for place in range(bounds[group], bounds[group + 1]):
                groups_of[ordering.slots[place]] = group
        for pairing, hands in enumerate(fixed.slots):
            taken, best, leaders = 0, -1, 0
            for slot in hands:
                taken, group = taken | ordering.masks[slot], groups_of[slot]
                best, leaders = max(best, group), 1 if group > best else leaders + (group == best)
            if taken & board:
                continue
            times, won = counts[at] * fixed.weights[pairing], pots_by_board[:, at]
            beaten, tied, shared = _sweep(
                sums, ordering, groups, layers, times, (taken, best, leaders), won
            )
            for player, slot in enumerate(hands, 3):
                if groups_of[slot] == best:
                    pots = POT * (beaten + tied - shared) / leaders
                    won[player] += pots
                    sums.pots[player, slot] += pots / weights[player, slot]
                    sums.beaten[player, slot] += beaten * (leaders == 1) / weights[player, slot]
                    sums.not_lost_to[player, slot] += (beaten + tied) / weights[player, slot]
    return pots_by_board


@bare_helper
def _sweep(
    sums: SweepSums,
    ordering: Ordering,
    groups: int,
    layers: _Layers,
    times: float,
    fixed: tuple[int, int, int],
    won: Floats,
) -> tuple[float, float, float]:
    """Sweep one board, and add to the pots that each of the three has `won` on it.

    `fixed` has the fixed hands' cards, the group of the best, and how many of them are in it. This
    returns the weight of the deals that they beat and that they tie, and the pots that those ties cost.
    """
    (taken, best, leaders), cards, (columns, totals, on_card, on_combo) = fixed, sums.cards, layers
    slots, bounds, masks = ordering.slots, ordering.bounds, ordering.masks
    beaten = tied = shared = 0.0
    for group in range(groups):
        start, end = bounds[group], bounds[group + 1]
        for place in range(start, end):
            if not masks[slots[place]] & taken:
                _add(_NO_STRONGER, slots[place], cards, columns, totals, on_card, on_combo)
        for place in range(start, end):
            slot = slots[place]
            for player in range(0 if masks[slot] & taken else 3):
                if not columns[slot, player]:
                    continue
                neither, one, both = _opposing_pairs(
                    player, slot, cards, columns, totals, on_card, on_combo
                )
                share, own = times * (2 * (neither + both) + one) / 6, columns[slot, player]
                if group < best:
                    beaten += share * own
                    continue
                if group == best:
                    tied += share * own
                    share = neither / (leaders + 1) + (one - 2 * neither) / (leaders + 2)
                    share = times * (share + (both - one + neither) / (leaders + 3))
                    shared, neither = shared + share * own, 0.0
                sums.beaten[player, slot] += times * neither
                sums.not_lost_to[player, slot] += times * both
                sums.pots[player, slot] += POT * share
                won[player] += POT * share * own
        for place in range(start, end):
            if not masks[slots[place]] & taken:
                _add(_WEAKER, slots[place], cards, columns, totals, on_card, on_combo)

    totals[:] = 0
    on_card[:] = 0
    for slot in range(len(cards)):
        high, low = cards[slot, 0], cards[slot, 1]
        for layer in range(2):
            for player in range(3):
                on_combo[layer, player, high, low] = on_combo[layer, player, low, high] = 0
    return beaten, tied, shared


@bare_helper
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


@bare_helper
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
