"""The rivers under each turn, made simple: alike cards are one kind, and alike hands one bucket.

The rivers of a turn are walked side by side, as the sixteen lanes of a vector. A rank that makes no
flush has a lane to itself, and the cards that may make one share three: low, middle and high. A cell
is one bucket of hand strength in one lane. A turn's cells lie bucket by bucket, from the weakest, so
the kernels walk all of its rivers as if they were one board whose hands are the cells.

Hands that differ only in suits that can't make a flush are one holding, and share all their cells.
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

_RANKS = 13
MOST_KINDS = 35  # on a turn with two flush draws
_DEEP = 10  # pots behind. Deeper rivers have more raises, which need finer buckets
_BUCKETS, _DEEP_BUCKETS = 8, 14
UNRANKED, ANY_CARD = 2**16 - 1, 52
_CARD_MASKS = np.array([mask_of([card]) for card in range(52)])


class RiverBuckets(NamedTuple):
    """Hands are padded to the stride of a row."""

    per_lane: int  # how many buckets each lane has
    hole_cards: Integers  # [player, hand, 3]: its two cards, and its place in the other range
    held_cards: Integers  # [player, place]: ANY_CARD and each card in the range. -1 ends the list
    kinds: Integers  # [turn]: how many kinds of river card it has
    lanes: Integers  # [turn, kind]
    shares: Singles  # [turn, 2, kind]: one over the cards of the kind, and then of its lane
    # [turn, player, hand]: its holding. Holding 0 is for the padding and for hands that the turn blocks.
    holdings: NDArray[np.uint16]
    holding_counts: Integers  # [turn, player]
    cells: NDArray[np.uint16]  # [turn, player, holding, kind]
    cards: NDArray[np.uint8]  # [turn, player, holding, kind]: the kind's cards that it doesn't hold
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
        *_cards_held(deck, stride),
        kinds=np.zeros(len(turns), np.int64),
        lanes=np.zeros((len(turns), MOST_KINDS), np.int64),
        shares=np.zeros((len(turns), 2, MOST_KINDS), np.float32),
        holdings=np.zeros(shape[:3], np.uint16),
        holding_counts=np.zeros(shape[:2], np.int64),
        cells=np.zeros(shape, np.uint16),
        cards=np.zeros(shape, np.uint8),
        ranked=np.zeros((len(turns), 2, MOST_KINDS, stride, 4), np.uint16),
    )
    masks = np.concatenate([deck.masks(player) for player in range(2)])
    weights = np.concatenate([row[row > 0] / row.sum() for row in deck.scaled])
    for turn, board in enumerate(turns):
        by_card = kinds_of_cards(board)
        named = np.unique(by_card[by_card >= 0])
        kinds, lanes = (named[:, None] == by_card) @ _CARD_MASKS, _lanes_of(named)
        sizes = np.bitwise_count(kinds)
        found.kinds[turn], found.lanes[turn, : len(kinds)] = len(kinds), lanes
        found.shares[turn, :, : len(kinds)] = 1 / sizes, 1 / np.bincount(lanes, sizes)[lanes]
        for player, hands in enumerate(deck.hands):
            holdings = _holdings(by_card[COMBO_CARDS[hands]])
            found.holdings[turn, player, : len(hands)] = holdings
            found.holding_counts[turn, player] = holdings.max() + 1
        free = kinds & ~masks[:, None] * (masks & board == 0)[:, None]  # [hand, kind]
        ranks = rank_hands((board | masks[:, None] | free & -free).ravel()).reshape(free.shape)
        order = np.argsort(ranks.T).copy()
        _fill_turn(found, turn, order, ranks, np.bitwise_count(free), weights, len(deck.hands[0]))
    return found


def kinds_of_cards(board: int) -> Integers:
    """Name each card's kind by a number, or by -1 if it is on the board.

    A suit matters only if the turn shows two or more of it. Any other card is named by its rank.
    """
    is_dealt = _CARD_MASKS & board != 0
    is_drawing = is_dealt.reshape(_RANKS, 4).sum(axis=0) >= 2
    kinds = np.arange(_RANKS)[:, None] + _RANKS * is_drawing * np.arange(1, 5)
    return np.where(is_dealt, -1, kinds.ravel())


def _lanes_of(kinds: Integers) -> Integers:
    return np.where(kinds < _RANKS, kinds, _RANKS + kinds % _RANKS * (LANES - _RANKS) // _RANKS)


def _holdings(kinds: Integers) -> Integers:
    """Number each hand's holding from 1, given the [hand, 2] kinds of its cards."""
    low, high = np.sort(kinds).T
    names = np.where(low < 0, -1, low * 5 * _RANKS + high)
    return np.asarray(np.unique(np.append(names, -1), return_inverse=True)[1][:-1])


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
    for kind, hands in enumerate(order):
        left, buckets_left = (weights * cards[:, kind]).sum(), found.per_lane
        held, places, start = 0.0, [0, 0], 0
        while start < len(hands):
            end, tied = start, 0.0
            while end < len(hands) and ranks[hands[end], kind] == ranks[hands[start], kind]:
                tied, end = tied + weights[hands[end]] * cards[hands[end], kind], end + 1
            # Each bucket aims at an equal share of what is left, so a large tie wastes none.
            if held and buckets_left > 1 and held + tied / 2 > left / buckets_left:
                left, buckets_left, held = left - held, buckets_left - 1, 0.0
            held, bucket = held + tied, found.per_lane - buckets_left
            for either in hands[start:end]:
                player, free = int(either >= first_hands), cards[either, kind]
                hand = either - player * first_hands
                holding = found.holdings[turn, player, hand]
                found.cells[turn, player, holding, kind] = bucket * LANES + found.lanes[turn, kind]
                found.cards[turn, player, holding, kind] = free
                for column, figure in enumerate((start, hand, bucket, np.int64(free))):
                    found.ranked[turn, player, kind, places[player], column] = figure
                places[player] += free > 0
            start = end
        for player in range(2):
            found.ranked[turn, player, kind, places[player], 0] = UNRANKED


def _cards_held(deck: Deck, stride: int) -> tuple[Integers, Integers]:
    """Return the `hole_cards` and the `held_cards`."""
    hole_cards, held_cards = np.zeros((2, stride, 3), np.int64), np.full((2, ANY_CARD), -1)
    for player, hands in enumerate(deck.hands):
        theirs, held = deck.hands[1 - player], np.unique(COMBO_CARDS[hands])
        places = np.full(COMBO_COUNT, len(theirs))  # the empty hand that ends each row
        places[theirs] = np.arange(len(theirs))
        hole_cards[player, :, 2] = len(theirs)
        hole_cards[player, : len(hands)] = np.column_stack([COMBO_CARDS[hands], places[hands]])
        held_cards[player, : 1 + len(held)] = ANY_CARD, *held
    return hole_cards, held_cards
