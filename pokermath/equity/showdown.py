"""Settling a batch of complete deals, each with its own hands and board."""

from typing import NamedTuple

import numpy as np

from pokermath.cards.combos import COMBO_CARDS, COMBO_OF
from pokermath.cards.deck import CARD_AT, CARD_MASKS
from pokermath.cards.evaluator import rank_sevens
from pokermath.equity.tally import POT, Tally, credit_cards
from pokermath.kernels.arrays import Floats, Integers, Masks, frozen
from pokermath.kernels.bits import lowest_position
from pokermath.kernels.jit import helper, kernel

BATCH = 512  # small enough that a batch's arrays stay in the first-level cache


# In a batch a hand is a code: the places of its two cards in a mask, six bits each. Unlike a combo's
# number, that turns into a mask and back without a table, so those loops vectorise.
_PLACES = np.log2(CARD_MASKS).astype(np.uint16)[COMBO_CARDS]
HAND_CODES = frozen(_PLACES.min(axis=1) << 6 | _PLACES.max(axis=1))
_COMBO_OF_CODE = COMBO_OF[np.ix_(CARD_AT, CARD_AT)].ravel()


class DealBatch(NamedTuple):
    hands: Integers  # codes, by [player, deal]
    runouts: Masks  # the cards that finish the board
    weights: Floats


def empty_deals(players: int) -> DealBatch:
    return DealBatch(
        np.zeros((players, BATCH), np.uint16), np.zeros(BATCH, np.int64), np.ones(BATCH)
    )


@helper
def mask_of_code(code: int) -> int:
    return 1 << (code >> 6 & 63) | 1 << (code & 63)


@helper
def code_of_mask(hand: int) -> int:
    return lowest_position(hand) << 6 | lowest_position(hand & hand - 1)


@kernel
def tally_showdowns(
    deals: DealBatch, count: int, board: int, tally: Tally, moments: Floats
) -> None:
    """Add the first `count` deals to the tally.

    `moments[player, n]` sums weight squared times pot share to the power n, for the margin.
    """
    players = len(deals.hands)
    runouts, weights = deals.runouts[:count], deals.weights[:count]
    halves, strengths = np.empty((2, BATCH), np.int32), np.empty((players, BATCH), np.int32)
    best, winners, prizes = np.zeros((3, BATCH), np.int32)
    pots = np.empty(BATCH)

    for player in range(players):
        hands, strength = deals.hands[player], strengths[player]
        for deal in range(count):
            cards = mask_of_code(hands[deal]) | runouts[deal]
            halves[0, deal], halves[1, deal] = np.int32(cards), np.int32(cards >> 32)
        rank_sevens(halves, board, strength[:count])
        for deal in range(count):
            best[deal] = max(best[deal], strength[deal])
    for player in range(players):
        for deal in range(count):
            winners[deal] += strengths[player, deal] == best[deal]
    for deal in range(count):
        prizes[deal] = np.int32(np.float32(POT) / np.float32(winners[deal]))

    for player in range(players):
        wins = wins_or_ties = plain = linear = square = 0.0
        for deal in range(count):
            weight = weights[deal]
            prize = prizes[deal] if strengths[player, deal] == best[deal] else np.int32(0)
            pots[deal] = pot = weight * prize
            wins += weight if prize == POT else 0.0
            wins_or_ties += weight if prize else 0.0
            plain += weight * weight
            linear += weight * pot
            square += pot * pot
        tally.wins[player] += wins
        tally.ties[player] += wins_or_ties - wins
        moments[player, 0] += plain
        moments[player, 1] += linear
        moments[player, 2] += square

        hands, dealt, won = deals.hands[player], tally.dealt[player], tally.pots[player]
        for deal in range(count):
            combo = _COMBO_OF_CODE[hands[deal]]
            dealt[combo] += weights[deal]
            won[combo] += pots[deal]
        if board:
            credit_cards(tally.pots_by_card[player], runouts, pots)
