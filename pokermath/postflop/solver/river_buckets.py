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
from pokermath.kernels.jit import kernel
from pokermath.kernels.lanes import LANES
from pokermath.postflop.boards import Deck
from pokermath.postflop.game import PostflopGame

MOST_KINDS, MOST_LANES = 35, 3 * LANES  # on a turn with two flush draws
_DEEP = 10  # pots behind. Deeper rivers have more raises, which need finer buckets
_BUCKETS, _DEEP_BUCKETS = 8, 14
UNRANKED = 2**16 - 1
_CARD_MASKS = np.array([mask_of([card]) for card in range(52)])


class RiverBuckets(NamedTuple):
    """Each array is first by turn. Hands are padded to the stride of a row."""

    per_kind: int  # how many buckets each kind of river has
    kinds: Integers  # [turn]: how many kinds of river card it has
    cells: NDArray[np.uint16]  # [turn, player, hand, kind]: the hand's cell
    cards: NDArray[np.uint8]  # [turn, player, hand, kind]: the kind's cards that it doesn't hold
    shares: Singles  # [turn, kind]: one over the cards of the kind
    holdings: Integers  # [player, hand, 3]: its two cards, and its place in the other range
    # [turn, player, kind, place, 4]: the hands that can see that river, from the weakest. Each has
    # its rank, its place in the range, its bucket and its `cards`. UNRANKED ends the list.
    ranked: NDArray[np.uint16]


def buckets_for(game: PostflopGame) -> int:
    return _DEEP_BUCKETS if game.stack > _DEEP * game.pot else _BUCKETS


def river_buckets(deck: Deck, stride: int) -> RiverBuckets:
    turns = [deck.boards[turn].mask for turn in deck.boards[0].children]
    shape = len(turns), 2, stride, MOST_KINDS
    found = RiverBuckets(
        buckets_for(deck.game),
        np.zeros(len(turns), np.int64),
        np.zeros(shape, np.uint16),
        np.zeros(shape, np.uint8),
        np.zeros((len(turns), MOST_KINDS), np.float32),
        _holdings(deck, stride),
        np.zeros((len(turns), 2, MOST_KINDS, stride, 4), np.uint16),
    )
    masks = np.concatenate([deck.masks(player) for player in range(2)])
    weights = np.concatenate([row[row > 0] / row.sum() for row in deck.scaled])
    for turn, board in enumerate(turns):
        kinds = np.array(_kinds_of_river(board))
        free = kinds & ~masks[:, None] * (masks & board == 0)[:, None]  # [hand, kind]
        cards = np.bitwise_count(free)
        ranks = rank_hands((board | masks[:, None] | free & -free).ravel()).reshape(free.shape)
        found.kinds[turn], found.shares[turn, : len(kinds)] = (
            len(kinds),
            1 / np.bitwise_count(kinds),
        )
        order = np.argsort(ranks.T).copy()
        _fill_turn(found, turn, order, ranks, cards, weights, len(deck.hands[0]))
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


@kernel
def _fill_turn(
    found: RiverBuckets,
    turn: int,
    order: Integers,
    ranks: Integers,
    cards: NDArray[np.uint8],
    weights: Floats,
    first_hands: int,
) -> None:
    """Cut each kind's hands into buckets of equal weight. Hands that tie share a bucket.

    The hands are both players', one range after the other. `order[kind]` lists them from the weakest,
    and `ranks` and `cards` are [hand, kind].
    """
    lanes = -(-len(order) // LANES) * LANES
    for kind, hands in enumerate(order):
        left, buckets_left = (weights * cards[:, kind]).sum(), found.per_kind
        held, places, start = 0.0, [0, 0], 0
        while start < len(hands):
            end, tied = start, 0.0
            while end < len(hands) and ranks[hands[end], kind] == ranks[hands[start], kind]:
                tied, end = tied + weights[hands[end]] * cards[hands[end], kind], end + 1
            # Each bucket aims at an equal share of what is left, so a large tie wastes none.
            if held and buckets_left > 1 and held + tied / 2 > left / buckets_left:
                left, buckets_left, held = left - held, buckets_left - 1, 0.0
            held, bucket = held + tied, found.per_kind - buckets_left
            for either in hands[start:end]:
                player, free = int(either >= first_hands), cards[either, kind]
                hand = either - player * first_hands
                found.cells[turn, player, hand, kind] = bucket * lanes + kind
                found.cards[turn, player, hand, kind] = free
                for column, figure in enumerate((start, hand, bucket, np.int64(free))):
                    found.ranked[turn, player, kind, places[player], column] = figure
                places[player] += free > 0
            start = end
        for player in range(2):
            found.ranked[turn, player, kind, places[player], 0] = UNRANKED


def _holdings(deck: Deck, stride: int) -> Integers:
    holdings = np.zeros((2, stride, 3), np.int64)
    for player, hands in enumerate(deck.hands):
        theirs = deck.hands[1 - player]
        places = np.full(COMBO_COUNT, len(theirs))  # the empty hand that ends each row
        places[theirs] = np.arange(len(theirs))
        holdings[player, :, 2] = len(theirs)
        holdings[player, : len(hands)] = np.column_stack([COMBO_CARDS[hands], places[hands]])
    return holdings
