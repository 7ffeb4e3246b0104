import random

import pytest

from pokermath.cards.combos import COMBO_CARDS, COMBO_OF
from pokermath.cards.deck import read_cards
from pokermath.cards.holdings import holdings_on
from tests.engine.twins import STRAIGHT, best_five


@pytest.mark.parametrize(
    ("hand", "board", "names"),
    [
        ("7s7h", "Ah7d2c", "Set"),
        ("As7h", "Kh7d7c", "Trips"),
        ("As7s", "Ah7d2c", "Two pair"),
        ("AsQc", "KhKd7s", "Ace high"),
        ("As7c", "KhKd7s", "Second pair"),
        ("AsAc", "KhKd7s", "Overpair"),
        ("9s9c", "Kh7d2s", "Pocket pair under the top card"),
        ("3s3c", "KhKd7s7d9c", "No made hand"),
        ("2s2c", "7h7d7s", "Full house"),
        ("AsKc", "7h7d7s7c", "Ace high, Two overcards"),
        ("2s2c", "AhKdQsJcTc", "The board plays"),
        ("Ah2h", "Kh7h2c", "Lower pair, Flush draw, Nut flush draw"),
        ("Kh3d", "Ah7h2h", "No made hand, Flush draw, Nut flush draw"),
        ("Ks4s", "Kh3s2c", "Top pair, Backdoor flush draw"),
        ("As4d", "Kh3s2c", "Ace high, Gutshot"),
        ("2s2d", "9h8s7c6d", "Lower pair"),
        (
            "JhTh",
            "9h8c2h",
            "No made hand, Flush and straight draw, Flush draw, Open-ender or double gutshot, "
            "Two overcards",
        ),
    ],
)
def test_what_a_hand_holds(hand, board, names):
    holdings, combo = holdings_on(read_cards(board)), COMBO_OF[read_cards(hand)]
    held = [name for name, has in (holdings.made | holdings.draws).items() if has[combo]]
    assert ", ".join(held) == names


@pytest.mark.parametrize("seed", range(6))
def test_each_combo_has_one_made_hand_and_its_straight_draws_are_real(seed):
    chance = random.Random(seed)
    board = tuple(4 * rank + suit for suit, rank in enumerate(chance.sample(range(3, 13), 3)))
    holdings = holdings_on(board)
    for combo in chance.sample(range(1326), 150):
        hand = tuple(COMBO_CARDS[combo].tolist())
        is_live = not set(hand) & set(board)
        assert sum(has[combo] for has in holdings.made.values()) == is_live
        if is_live and best_five(frozenset(hand + board))[0] < STRAIGHT:
            unseen = set(range(52)) - {*hand, *board}
            outs = {
                c // 4 for c in unseen if best_five(frozenset((*hand, *board, c)))[0] == STRAIGHT
            }
            assert holdings.draws["Gutshot"][combo] == (len(outs) == 1)
            assert holdings.draws["Open-ender or double gutshot"][combo] == (len(outs) > 1)
