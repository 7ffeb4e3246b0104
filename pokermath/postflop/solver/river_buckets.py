"""The rivers under each turn, made simple: alike cards are one kind, and alike hands one bucket.

A cell is one bucket of hand strength on one kind of river. A turn's cells lie bucket by bucket, from
the weakest, with the kinds side by side. So the kernels walk all of its rivers as if they were one
board whose hands are the cells.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokermath.cards.combos import COMBO_CARDS, COMBO_COUNT
from pokermath.cards.deck import mask_of
from pokermath.cards.evaluator import rank_hands
from pokermath.kernels.arrays import Floats, Integers, Singles
from pokermath.kernels.lanes import LANES
from pokermath.postflop.boards import Deck

MOST_KINDS, MOST_LANES = 35, 3 * LANES  # on a turn with two flush draws
_CARD_MASKS = np.array([mask_of([card]) for card in range(52)])


class RiverBuckets(NamedTuple):
    """Each array is first by turn. Hands are padded to the stride of a row."""

    kinds: Integers  # [turn]: how many kinds of river card it has
    cells: NDArray[np.uint16]  # [turn, player, hand, kind]: the hand's cell
    cards: NDArray[np.uint8]  # [turn, player, hand, kind]: the kind's cards that it doesn't hold
    shares: Singles  # [turn, kind]: one over the cards of the kind
    holdings: Integers  # [player, hand, 3]: its two cards, and its place in the other range


def river_buckets(deck: Deck, stride: int, buckets: int) -> RiverBuckets:
    turns = [deck.boards[turn].mask for turn in deck.boards[0].children]
    shape = len(turns), 2, stride, MOST_KINDS
    found = RiverBuckets(
        np.zeros(len(turns), np.int64),
        np.zeros(shape, np.uint16),
        np.zeros(shape, np.uint8),
        np.zeros((len(turns), MOST_KINDS), np.float32),
        _holdings(deck, stride),
    )
    masks = np.concatenate([deck.masks(player) for player in range(2)])
    weights = np.concatenate([row[row > 0] / row.sum() for row in deck.scaled])
    for turn, board in enumerate(turns):
        kinds = np.array(_kinds_of_river(board))
        free = kinds & ~masks[:, None] * (masks & board == 0)[:, None]  # [hand, kind]
        cards = np.bitwise_count(free)
        ranks = rank_hands((board | masks[:, None] | free & -free).ravel()).reshape(free.shape)
        cells = _cells(ranks, weights[:, None] * cards, buckets)
        found.kinds[turn], found.shares[turn, : len(kinds)] = (
            len(kinds),
            1 / np.bitwise_count(kinds),
        )
        for player, own in enumerate(np.split(np.arange(len(masks)), [len(deck.hands[0])])):
            found.cells[turn, player, : len(own), : len(kinds)] = cells[own]
            found.cards[turn, player, : len(own), : len(kinds)] = cards[own]
    return found


def _kinds_of_river(board: int) -> list[int]:
    """Return a mask of each kind's cards. A suit matters only if the turn shows two or more of it."""
    is_dealt = _CARD_MASKS & board != 0
    by_suit = is_dealt.reshape(13, 4).sum(axis=0)
    kinds: dict[tuple[int, int], int] = {}
    for card in np.flatnonzero(~is_dealt).tolist():
        kind = card // 4, card % 4 if by_suit[card % 4] >= 2 else -1
        kinds[kind] = kinds.get(kind, 0) | mask_of([card])
    return list(kinds.values())


def _cells(ranks: Integers, weights: Floats, buckets: int) -> Integers:
    """Both arrays are [hand, kind]. Buckets hold equal weight, but hands that tie share one."""
    hands, kinds = ranks.shape
    lanes = -(-kinds // LANES) * LANES
    keys = (np.arange(kinds, dtype=np.int64) << 32) + ranks
    distinct, places = np.unique(keys.ravel(), return_inverse=True)
    tied = np.bincount(places, weights.ravel())
    totals = weights.sum(axis=0)
    below = np.cumsum(tied) - tied / 2 - (np.cumsum(totals) - totals)[distinct >> 32]
    strength = np.clip(below / np.maximum(totals[distinct >> 32], 1e-12), 0, 1 - 1e-9)
    bucket = (strength * buckets).astype(np.int64)[places].reshape(hands, kinds)
    return np.asarray(bucket * lanes + np.arange(kinds))


def _holdings(deck: Deck, stride: int) -> Integers:
    holdings = np.zeros((2, stride, 3), np.int64)
    for player, hands in enumerate(deck.hands):
        theirs = deck.hands[1 - player]
        places = np.full(COMBO_COUNT, len(theirs))  # the empty hand that ends each row
        places[theirs] = np.arange(len(theirs))
        holdings[player, :, 2] = len(theirs)
        holdings[player, : len(hands)] = np.column_stack([COMBO_CARDS[hands], places[hands]])
    return holdings
