"""Playing one hand against a solution.

The opponent holds no cards until they are shown. Each of their actions, and each card that comes,
is drawn from the hands that they could still have, which gives every hand its true chance.
"""

from random import Random

import numpy as np

from pokermath.cards.combos import COMBO_COUNT, COMBO_MASKS, HOLDS_CARD, unblocked
from pokermath.cards.deck import Cards, mask_of
from pokermath.cards.evaluator import rank_hands
from pokermath.kernels.arrays import Floats
from pokermath.postflop.browse.streets import Point, Solving


def play_on(point: Point, seat: int, combo: int, solving: Solving, chance: Random) -> Point:
    """Play on to the seat's next choice, or else to the end of the betting."""
    while (here := point.here).node.player != seat or len(here.node.children) == 1:
        theirs = _their_hands(point, seat, combo)
        cards = [card for card in here.coming_cards if not HOLDS_CARD[combo, card]]
        if not (here.is_reached and theirs.any()):
            break
        if len(here.node.children) == 1:
            point = point.after(here.node.actions[0])
        elif here.decision:
            shares = (here.decision.frequencies @ theirs).tolist()
            point = point.after(chance.choices(here.node.actions, shares)[0])
        elif cards:
            shares = (theirs @ (1 - HOLDS_CARD[:, cards])).tolist()
            point = point.deal(chance.choices(cards, shares)[0], solving).at()
        else:
            break
    return point


def show_down(point: Point, seat: int, combo: int, chance: Random) -> tuple[int, Cards, float]:
    """Draw the opponent's combo and the whole board, and give the seat's share of the pot."""
    (other,) = chance.choices(range(COMBO_COUNT), _their_hands(point, seat, combo).tolist())
    board, is_held = point.here.game.board, HOLDS_CARD[[combo, other]].any(axis=0)
    left = [card for card in range(52) if not is_held[card] and card not in board]
    board += tuple(chance.sample(left, 5 - len(board)))
    own, theirs = rank_hands(COMBO_MASKS[[combo, other]] + mask_of(board)).tolist()
    return other, board, (own > theirs) + (own == theirs) / 2


def _their_hands(point: Point, seat: int, combo: int) -> Floats:
    return np.asarray(point.here.reaches[1 - seat] * unblocked(int(COMBO_MASKS[combo])))
