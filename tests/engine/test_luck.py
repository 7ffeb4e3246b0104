"""What an all-in in a real hand was expected to win."""

from itertools import combinations

import numpy as np
import pytest

from pokermath.analysis.luck import expected_winnings
from pokermath.cards.deck import mask_of
from pokermath.cards.evaluator import rank_hands
from pokermath.equity.calculator import calculate_equity
from pokermath.table.pots import Stakes, settle
from tests.engine.hands import CHECKED_DOWN, read_one
from tests.engine.rooms import printed


def test_expected_winnings_are_the_mean_over_every_runout():
    checked = 0
    for seed in range(400):
        made, hand = printed("ignition", seed)[0].hand, read_one(printed("ignition", seed)[1])
        dealt = max(player.board_at_last_turn for player in hand.players)
        last_in = [seat for seat in made.live if hand.players[seat].board_at_last_turn == dealt]
        if dealt not in (3, 4) or len(made.live) < 3 or checked == 5:
            continue
        board, count = made.board[:dealt], len(made.names)
        deck = set(range(52)) - {*board, *(card for seat in made.live for card in made.cards[seat])}
        stakes, wins = Stakes((0,) * count, tuple(player.invested for player in hand.players)), []
        for runout in combinations(deck, 5 - len(board)):
            masks = [mask_of([*made.cards[seat], *board, *runout]) for seat in made.live]
            ranks = dict(zip(made.live, rank_hands(np.array(masks)).tolist(), strict=True))
            wins.append(settle(stakes, ranks).stacks)
        found = [expected_winnings(hand, seat) for seat in last_in]
        assert found == pytest.approx(np.mean(wins, axis=0)[last_in])
        checked += 1
    assert checked == 5


def test_an_all_in_is_valued_when_its_chips_went_in_though_others_play_on():
    hand = read_one(CHECKED_DOWN)
    aces = calculate_equity(["AhAd", "KhKs", "QhQs"]).players[0].equity
    assert expected_winnings(hand, 0) == pytest.approx(3000 * aces)
    assert expected_winnings(hand, 1) is None  # it could still have folded on the river
