"""The sweep for two ranges. A combo beats the weaker weight, less that on its own two cards."""

import numpy as np

from pokermath.equity.exact.ordering import Ordering, order_on
from pokermath.equity.tally import POT, SweepSums
from pokermath.kernels.arrays import Floats, Integers, Masks
from pokermath.kernels.jit import kernel


@kernel
def sweep_two(sums: SweepSums, ordering: Ordering, boards: Masks, counts: Integers) -> Floats:
    """Add these boards to the sums. Returns the pots won, by [player, board]."""
    cards, weights, beaten, not_lost_to, pots = sums
    slots, bounds = ordering.slots, ordering.bounds
    pots_by_board = np.zeros((2, len(boards)))
    first_weights, second_weights = weights[0], weights[1]
    first_on_card, second_on_card = np.zeros(52), np.zeros(52)
    # What each slot faces on this board. Adding it to the sums afterwards, in order, vectorises.
    weaker, no_stronger = np.zeros(weights.shape), np.zeros(weights.shape)

    for board in range(len(boards)):
        first_on_card[:] = second_on_card[:] = 0
        first_total = second_total = 0.0
        for group in range(order_on(ordering, boards[board])):
            start, end = bounds[group], bounds[group + 1]
            for place in range(start, end):
                slot = slots[place]
                high, low = cards[slot, 0], cards[slot, 1]
                weaker[0, slot] = second_total - second_on_card[high] - second_on_card[low]
                weaker[1, slot] = first_total - first_on_card[high] - first_on_card[low]
            for place in range(start, end):
                slot = slots[place]
                first, second = first_weights[slot], second_weights[slot]
                first_total += first
                second_total += second
                for card in (cards[slot, 0], cards[slot, 1]):
                    first_on_card[card] += first
                    second_on_card[card] += second
            for place in range(start, end):
                slot = slots[place]
                high, low = cards[slot, 0], cards[slot, 1]
                no_stronger[0, slot] = second_total - second_on_card[high] - second_on_card[low]
                no_stronger[1, slot] = first_total - first_on_card[high] - first_on_card[low]

        board_mask, count = boards[board], float(counts[board])
        for player in range(2):
            own, opposing = weights[player], weights[1 - player]
            won = 0.0
            for slot in range(len(own)):
                times = 0.0 if ordering.masks[slot] & board_mask else count
                wins = times * weaker[player, slot]
                # The combo itself is on both of its cards, so it was taken away twice.
                wins_or_ties = times * (no_stronger[player, slot] + opposing[slot])
                beaten[player, slot] += wins
                not_lost_to[player, slot] += wins_or_ties
                won += own[slot] * (wins + wins_or_ties)
            pots_by_board[player, board] = won * (POT / 2)

    for player in range(2):
        for slot in range(len(cards)):
            pots[player, slot] = (beaten[player, slot] + not_lost_to[player, slot]) * (POT / 2)
    return pots_by_board
