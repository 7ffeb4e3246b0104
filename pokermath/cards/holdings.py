"""What each combo has on a board: one made hand, and any draws.

A hand is named for what its own cards add. On K-K-7, A-Q is ace high and A-7 is second pair.
"""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from pokermath.cards.combos import COMBO_CARDS, COMBO_MASKS, unblocked
from pokermath.cards.deck import ACE, SUIT_MASK, Cards, mask_of
from pokermath.cards.evaluator import CATEGORY_SHIFT, MAIN_SHIFT, Category, rank_hands
from pokermath.kernels.arrays import Flags, Floats, Integers

_HIGH_RANK, _LOW_RANK = COMBO_CARDS.T.astype(np.int64) // 4
_HOLE_RANKS = 1 << _HIGH_RANK | 1 << _LOW_RANK
_IS_POCKET_PAIR = _HIGH_RANK == _LOW_RANK
_STRAIGHTS = [1 << ACE | 0b1111, *(0b11111 << low for low in range(9))]


@dataclass(frozen=True, eq=False)
class Holdings:
    """Which combos have each holding, strongest first. Combos that the board blocks have none."""

    made: dict[str, Flags]  # every combo has exactly one
    draws: dict[str, Flags]  # these overlap, and a river has none


@lru_cache(maxsize=64)
def holdings_on(board: Cards) -> Holdings:
    live = unblocked(mask_of(board))
    strengths = rank_hands(COMBO_MASKS | mask_of(board)).astype(np.int64)
    made, unnamed = {}, live
    for name, has in _made_hands(board, strengths).items():
        made[name], unnamed = unnamed & has, unnamed & ~has
    draws = _draws(board, strengths >> CATEGORY_SHIFT) if len(board) < 5 else {}
    if draws:
        unpaired = made["Ace high"] | made["No made hand"]
        draws["Two overcards"] = unpaired & (max(board) // 4 < _LOW_RANK)
    return Holdings(made, {name: has & live for name, has in draws.items()})


def shares_holding(weights: Floats, holdings: dict[str, Flags]) -> dict[str, Floats]:
    """For each holding, the share of each row of combo weights that has it."""
    return {name: weights @ has / weights.sum(axis=1) for name, has in holdings.items()}


def _made_hands(board: Cards, strengths: Integers) -> dict[str, Flags]:
    """A combo takes the first name that fits it."""
    category = strengths >> CATEGORY_SHIFT
    own_ranks = strengths >> MAIN_SHIFT & SUIT_MASK & _HOLE_RANKS  # those in a pair, trips or quads
    top, second, *_ = [*sorted({card // 4 for card in board}, reverse=True), 0]
    paired = (category < Category.THREE_OF_A_KIND) & (own_ranks > 0)
    trips = (category == Category.THREE_OF_A_KIND) & (own_ranks > 0)
    improved = np.ones(len(strengths), bool)
    if len(board) == 5:
        alone = rank_hands(np.array([mask_of(board)]))[0]
        improved = (strengths > alone) | (alone >> CATEGORY_SHIFT < Category.STRAIGHT)
    return {
        "Straight flush": improved & (category == Category.STRAIGHT_FLUSH),
        "Four of a kind": (category == Category.FOUR_OF_A_KIND) & (own_ranks > 0),
        "Full house": improved & (category == Category.FULL_HOUSE),
        "Flush": improved & (category == Category.FLUSH),
        "Straight": improved & (category == Category.STRAIGHT),
        "Set": trips & _IS_POCKET_PAIR,
        "Trips": trips,
        "Two pair": paired & ~_IS_POCKET_PAIR & (own_ranks == _HOLE_RANKS),
        "Overpair": paired & _IS_POCKET_PAIR & (top < _HIGH_RANK),
        "Top pair": paired & (own_ranks == 1 << top),
        "Pocket pair under the top card": paired & _IS_POCKET_PAIR & (second < _HIGH_RANK),
        "Second pair": paired & (own_ranks == 1 << second),
        "Lower pair": paired,
        "The board plays": ~improved,
        "Ace high": _HIGH_RANK == ACE,
        "No made hand": np.ones(len(strengths), bool),
    }


def _draws(board: Cards, category: Integers) -> dict[str, Flags]:
    flush = nut_flush = backdoor = np.zeros(len(category), bool)
    for suit in range(4):
        on_board = mask_of(board) >> 16 * suit & SUIT_MASK
        in_hand = COMBO_MASKS >> 16 * suit & SUIT_MASK
        cards = np.bitwise_count(in_hand | on_board) * (in_hand > 0) * (category < Category.FLUSH)
        best_missing = 1 << (SUIT_MASK ^ on_board).bit_length() - 1
        flush = flush | (cards == 4)
        nut_flush = nut_flush | ((cards == 4) & (in_hand & best_missing > 0))
        backdoor = backdoor | ((cards == 3) & (len(board) == 3))

    board_ranks = sum({1 << card // 4 for card in board})
    with_card = board_ranks | 1 << np.arange(13)
    completes = _best_straight(_HOLE_RANKS[:, None] | with_card) > _best_straight(with_card)
    straight_ranks = completes.sum(axis=1) * (category < Category.STRAIGHT)
    return {
        "Flush and straight draw": flush & (straight_ranks > 0),
        "Flush draw": flush,
        "Nut flush draw": nut_flush,
        "Open-ender or double gutshot": straight_ranks > 1,
        "Gutshot": straight_ranks == 1,
        "Backdoor flush draw": backdoor,
    }


def _best_straight(ranks: Integers) -> Integers:
    """From 1 for a wheel to 10 for Broadway, or 0 for none."""
    heights = [(ranks & run == run) * height for height, run in enumerate(_STRAIGHTS, 1)]
    return np.asarray(np.max(heights, axis=0))
