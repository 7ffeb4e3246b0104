"""The rivers under each turn, made simple: alike cards are one kind, and alike hands one bucket.

The rivers of a turn are walked side by side, as the sixteen lanes of a vector. A rank that makes no
flush has a lane to itself, and the cards that may make one share three: those that pair the
board, low ones and high ones. A cell is one bucket of hand strength in one lane. A turn's cells lie
bucket by bucket, from the weakest, so the kernels walk all of its rivers as if they were one board
whose hands are the cells.

Hands that differ only in suits that can't make a flush are one holding, and share all their cells.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokermath.cards.combos import COMBO_CARDS, COMBO_COUNT, HOLDS_CARD
from pokermath.cards.deck import mask_of
from pokermath.cards.evaluator import rank_hands
from pokermath.kernels.arrays import Floats, Integers, Singles
from pokermath.kernels.jit import bare_helper, kernel
from pokermath.kernels.lanes import LANES
from pokermath.postflop.boards import Deck
from pokermath.postflop.game import PostflopGame
from pokermath.postflop.solver.sweeps import NO_STRONGER, SUMS_A_HAND, WEAKER, Places

_RANKS = 13
MOST_KINDS = 35  # on a turn with two flush draws
_DEEP = 10  # pots behind
_BUCKETS, _DEEP_BUCKETS = 8, 16
# [n]: the weakest of n buckets' share of their weight. Strong hands play the big pots, so they get
# narrower buckets.
_WIDTHS = np.sqrt(np.arange(_DEEP_BUCKETS + 1))
_SHARES = _WIDTHS / _WIDTHS.cumsum().clip(1)
CARDS_AT_ONCE = 4  # that the corrections price side by side
_ANY_CARD = 52
_CARD_MASKS = np.array([mask_of([card]) for card in range(52)])
HAND, BUCKET, FREE_CARDS = range(2 * SUMS_A_HAND, 2 * SUMS_A_HAND + 3)


class RiverBuckets(NamedTuple):
    """Hands are padded to the stride of a row."""

    per_lane: int  # how many buckets each lane has
    # [player, hand, 3]: its two cards, and its place in the other range. The cards that are in both
    # ranges are numbered first, since only they can block.
    hole_cards: Places
    blocking_cards: int  # how many those are, rounded up to whole steps of CARDS_AT_ONCE
    kinds: Integers  # [turn]: how many kinds of river card it has
    lanes: Integers  # [turn, kind]
    kind_shares: Singles  # [turn, kind]: one over its number of cards
    lane_shares: Singles  # [turn, lane]: the same
    # [turn, player, hand]: its holding. Holding 0 is for the padding and for hands that the turn blocks.
    holdings: Places
    holding_counts: Integers  # [turn, player]
    cells: Places  # [turn, player, holding, kind]
    cards: Singles  # [turn, player, holding, kind]: the kind's cards that it doesn't hold
    # [turn, player, kind, place, 9]: the hands that can see that river, from the weakest. Each has
    # the lookups WEAKER and NO_STRONGER of sweeps.py, in sums that start again with each bucket.
    # Then come its HAND, its BUCKET and its `cards`.
    ranked: Places
    ranked_counts: Integers  # [turn, player, kind]


def is_deep(game: PostflopGame) -> bool:
    """A deep pot has more raises, which need finer buckets and more iterations."""
    return game.stack > _DEEP * game.pot


def buckets_for(game: PostflopGame) -> int:
    return _DEEP_BUCKETS if is_deep(game) else _BUCKETS


def river_buckets(deck: Deck, stride: int) -> RiverBuckets:
    turns = [deck.boards[turn].mask for turn in deck.boards[0].children]
    shape = len(turns), 2, stride, MOST_KINDS
    found = RiverBuckets(
        buckets_for(deck.game),
        *_cards_held(deck, stride),
        kinds=np.zeros(len(turns), np.int64),
        lanes=np.zeros((len(turns), MOST_KINDS), np.int64),
        kind_shares=np.zeros((len(turns), MOST_KINDS), np.float32),
        lane_shares=np.zeros((len(turns), LANES), np.float32),
        holdings=np.zeros(shape[:3], np.uint16),
        holding_counts=np.zeros(shape[:2], np.int64),
        cells=np.zeros(shape, np.uint16),
        cards=np.zeros(shape, np.float32),
        ranked=np.zeros((len(turns), 2, MOST_KINDS, stride, FREE_CARDS + 1), np.uint16),
        ranked_counts=np.zeros((len(turns), 2, MOST_KINDS), np.int64),
    )
    masks = np.concatenate([deck.masks(player) for player in range(2)])
    weights = np.concatenate([row[row > 0] / row.sum() for row in deck.scaled])
    for turn, board in enumerate(turns):
        by_card = kinds_of_cards(board)
        named = np.unique(by_card[by_card >= 0])
        kinds, lanes = (named[:, None] == by_card) @ _CARD_MASKS, _lanes_of(named, board)
        sizes = np.bitwise_count(kinds)
        found.kinds[turn], found.lanes[turn, : len(kinds)] = len(kinds), lanes
        found.kind_shares[turn, : len(kinds)] = 1 / sizes
        found.lane_shares[turn] = 1 / np.bincount(lanes, sizes, LANES).clip(1)
        for player, hands in enumerate(deck.hands):
            holdings = _holdings(by_card[COMBO_CARDS[hands]])
            found.holdings[turn, player, : len(hands)] = holdings
            found.holding_counts[turn, player] = holdings.max() + 1
        free = kinds[:, None] & ~masks * (masks & board == 0)  # [kind, hand]
        ranks = rank_hands((board | masks | free & -free).ravel()).reshape(free.shape)
        _fill_turn(
            found,
            turn,
            np.argsort(ranks),
            ranks,
            np.bitwise_count(free),
            weights,
            len(deck.hands[0]),
        )
    return found


def kinds_of_cards(board: int) -> Integers:
    """Name each card's kind by a number, or by -1 if it is on the board.

    A suit matters only if the turn shows two or more of it. Any other card is named by its rank.
    """
    is_dealt = _CARD_MASKS & board != 0
    is_drawing = is_dealt.reshape(_RANKS, 4).sum(axis=0) >= 2
    kinds = np.arange(_RANKS)[:, None] + _RANKS * is_drawing * np.arange(1, 5)
    return np.where(is_dealt, -1, kinds.ravel())


def _lanes_of(kinds: Integers, board: int) -> Integers:
    is_pairing = (_CARD_MASKS & board != 0).reshape(_RANKS, 4).any(axis=1)
    places = np.cumsum(~is_pairing)
    shared = _RANKS + np.where(is_pairing, 0, 1 + (places > places[-1] / 2))
    return np.where(kinds < _RANKS, kinds, shared[kinds % _RANKS])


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
    """Cut each kind's hands into buckets by weight. Hands that tie share a bucket.

    The hands are both players', one range after the other. `order[kind]` lists them from the weakest,
    and `ranks` and `cards` are [kind, hand].
    """
    latest = np.zeros((2, _ANY_CARD + 1), np.uint16)  # by player: each card's last running sum
    for kind in range(len(order)):
        hands = order[kind]
        left, buckets_left = (weights * cards[kind]).sum(), found.per_lane
        held, start = 0.0, 0
        latest[:] = 0
        while start < len(hands):
            end, tied = start, 0.0
            while end < len(hands) and ranks[kind, hands[end]] == ranks[kind, hands[start]]:
                tied, end = tied + weights[hands[end]] * cards[kind, hands[end]], end + 1
            # Each bucket aims at its share of what is left, so a large tie wastes none.
            if held and buckets_left > 1 and held + tied / 2 > left * _SHARES[buckets_left]:
                left, buckets_left, held = left - held, buckets_left - 1, 0.0
                latest[:] = 0
            held, bucket = held + tied, found.per_lane - buckets_left
            firsts = found.ranked_counts[turn, 0, kind], found.ranked_counts[turn, 1, kind]
            for at in range(start, end):
                free, player = cards[kind, hands[at]], int(hands[at] >= first_hands)
                if free:
                    _rank(found, turn, player, kind, hands[at] - player * first_hands, bucket, free)
            _link_tie(found, turn, kind, firsts, latest)
            start = end


@bare_helper
def _rank(
    found: RiverBuckets, turn: int, player: int, kind: int, hand: int, bucket: int, free: int
) -> None:
    holding, place = found.holdings[turn, player, hand], found.ranked_counts[turn, player, kind]
    found.cells[turn, player, holding, kind] = bucket * LANES + found.lanes[turn, kind]
    found.cards[turn, player, holding, kind] = free
    row = found.ranked[turn, player, kind, place]
    row[HAND], row[BUCKET], row[FREE_CARDS] = hand, bucket, free
    found.ranked_counts[turn, player, kind] += 1


@bare_helper
def _link_tie(
    found: RiverBuckets, turn: int, kind: int, firsts: tuple[int, int], latest: Places
) -> None:
    """The hands from each player's first place on tie. They look up the sums before and after that."""
    for step in range(3):
        for player in range(2):
            for place in range(firsts[player], found.ranked_counts[turn, player, kind]):
                row = found.ranked[turn, player, kind, place]
                for side in range(SUMS_A_HAND):
                    card = found.hole_cards[player, row[HAND], side - 1] if side else _ANY_CARD
                    if step == 1:
                        latest[player, card] = SUMS_A_HAND * place + 1 + side
                    else:
                        row[(NO_STRONGER if step else WEAKER) + side] = latest[1 - player, card]


def _cards_held(deck: Deck, stride: int) -> tuple[Places, int]:
    """Return the `hole_cards` and the number of `blocking_cards`."""
    is_blocking = HOLDS_CARD[deck.hands[0]].any(axis=0) & HOLDS_CARD[deck.hands[1]].any(axis=0)
    numbers = np.argsort(np.argsort(~is_blocking, kind="stable"))
    hole_cards = np.zeros((2, stride, 3), np.uint16)
    for player, hands in enumerate(deck.hands):
        theirs = deck.hands[1 - player]
        places = np.full(COMBO_COUNT, len(theirs))  # the empty hand that ends each row
        places[theirs] = np.arange(len(theirs))
        hole_cards[player, :, 2] = len(theirs)
        hole_cards[player, : len(hands)] = np.column_stack(
            [numbers[COMBO_CARDS[hands]], places[hands]]
        )
    return hole_cards, -(-int(is_blocking.sum()) // CARDS_AT_ONCE) * CARDS_AT_ONCE
