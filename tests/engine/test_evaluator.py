import random
from itertools import combinations, pairwise

import numpy as np
import pytest

from pokermath.cards.deck import CARD_MASKS, mask_of, read_cards
from pokermath.cards.evaluator import CATEGORY_SHIFT, category_of, rank_hands, rank_sevens
from pokermath.equity.showdown import (
    BATCH,
    BOARD,
    FIRST_CARD,
    POTS,
    SECOND_CARD,
    clear_winnings,
    empty_deals,
    read_boards,
    settle,
)
from pokermath.equity.tally import POT
from tests.engine.twins import best_five


def test_category_counts_of_all_seven_card_hands():
    # Fours in order of their highest card, so those below any card are a prefix.
    fours = np.array(sorted(combinations(range(52), 4), key=lambda cards: cards[::-1]))
    masks = CARD_MASKS[fours].sum(axis=1)
    halves = np.stack([masks, masks >> 32]).astype(np.int32)
    counts = np.zeros(9, np.int64)
    for three in combinations(range(4, 52), 3):
        strengths = np.empty(np.searchsorted(fours[:, 3], three[0]), np.int32)
        rank_sevens(halves, mask_of(three), strengths)
        counts += np.bincount(strengths >> CATEGORY_SHIFT, minlength=9)
    assert counts.sum() == 133_784_560
    assert counts.tolist() == [
        *(23_294_460, 58_627_800, 31_433_400, 6_461_620, 6_180_020),
        *(4_047_644, 3_473_184, 224_848, 41_584),
    ]


DECKS = {
    "whole": range(52),
    "few ranks": [card for card in range(52) if card // 4 in (0, 1, 2, 3, 12)],
    "two suits": [card for card in range(52) if card % 4 > 1],
    "high and suited": [card for card in range(24, 52) if card % 4 < 2],
}


@pytest.mark.parametrize("deck", DECKS)
def test_hands_are_ordered_as_by_the_best_five(deck):
    shuffler = random.Random(1)
    hands = [frozenset(shuffler.sample(DECKS[deck], 5 + number % 3)) for number in range(3000)]
    strengths = rank_hands(np.array([mask_of(hand) for hand in hands])).tolist()
    ranked = sorted(zip(map(best_five, hands), strengths, strict=True))
    for (twin, strength), (next_twin, next_strength) in pairwise(ranked):
        assert category_of(strength) == twin[0]
        assert strength == next_strength if twin == next_twin else strength < next_strength


@pytest.mark.parametrize(
    ("weaker", "stronger"),
    [
        ("As2d3c4h5s9d9c", "6s2d3c4h5s9d9c"),  # the wheel is the lowest straight
        ("AsAdKsKd2c2d3h", "AsAdKsKdQcQd3h"),  # a third pair is a kicker
        ("AsAdAcQsQdQc2h", "AsAdAcKsKd3c2h"),  # two sets make one full house
        ("AsKs9s5s2s3d4d", "As2s3s4s5sKdKc"),
    ],
)
def test_hands_that_trip_evaluators(weaker, stronger):
    low, high = rank_hands(np.array([mask_of(read_cards(text)) for text in (weaker, stronger)]))
    assert low < high


def test_a_batch_of_deals_is_settled_as_the_strengths_say():
    chance, table = np.random.default_rng(0), empty_deals().table
    rows = [
        *range(BOARD, BOARD + 5),
        *(card + seat for seat in range(6) for card in (FIRST_CARD, SECOND_CARD)),
    ]
    # Short decks make the rare hands and the splits common.
    for deck in (range(52), range(32, 52), [*range(0, 52, 2)], [*range(20), *range(48, 52)]):
        for _ in range(10):
            table[rows] = np.array([chance.permutation(deck)[:17] for _ in range(BATCH)]).T
            clear_winnings(table, 6)
            read_boards(table, BATCH)
            settle(table, 6, BATCH)
            masks = CARD_MASKS[table[rows]]
            strengths = np.array(
                [rank_hands(masks[:5].sum(0) + hand) for hand in masks[5::2] + masks[6::2]]
            )
            best = strengths == strengths.max(axis=0)
            assert np.array_equal(table[POTS : POTS + 6], best * POT // best.sum(axis=0))
