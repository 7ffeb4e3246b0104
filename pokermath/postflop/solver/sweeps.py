"""For each board, where a hand finds the opposing weight that it beats, ties and meets.

The opponent's hands are added up from weak to strong, leaving three running sums after each: of all
the hands so far, and of those with each of its two cards. A hand then needs only to look some up.
Working out which, once, leaves the solver's hottest loops with no branches.
"""

import numpy as np
from numpy.typing import NDArray

from pokermath.cards.combos import COMBO_CARDS, COMBO_COUNT
from pokermath.cards.evaluator import rank_hands
from pokermath.kernels.arrays import Integers
from pokermath.kernels.jit import kernel
from pokermath.postflop.boards import Deck
from pokermath.postflop.tree.nodes import RIVER

Places = NDArray[np.uint16]

SUMS_A_HAND = 3
# A hand looks up three sums, by all and by each card, at each of these. Then comes its twin: the
# opponent's hand with the same cards. Sum 0 is zero, and a hand that the board blocks has only that.
WEAKER, NO_STRONGER, EVERYONE, TWIN = 0, 3, 6, 9
_BLOCKED = 2**31 - 1


def sweeps_of(deck: Deck, width: int, last_street: int) -> tuple[Integers, Places, Places]:
    """Each is first by [board, player], for the boards up to the last street that is walked.

    They are: how many of the opponent's hands the board leaves; for each in turn, its place and the
    last sums of its two cards; and for each of the player's own hands, what it looks up.
    """
    walked = [board for board in deck.boards if board.street <= last_street]
    boards = np.array([board.mask for board in walked])[:, None]
    is_river = np.array([board.street == RIVER for board in walked])[:, None]
    cards, strengths, orders = [], [], []
    for player, hands in enumerate(deck.hands):
        masks = deck.masks(player)
        ranks = rank_hands((boards | masks).ravel()).reshape(-1, len(hands)) * is_river
        ranks[boards & masks != 0] = _BLOCKED
        cards.append(COMBO_CARDS.take(hands, axis=0).astype(np.int64))
        strengths.append(ranks.astype(np.int64))
        orders.append(np.argsort(ranks, axis=1))
    counts = np.zeros((len(boards), 2), np.int64)
    adding = np.zeros((len(boards), 2, width, SUMS_A_HAND), np.uint16)
    lookups = np.zeros((len(boards), 2, width, TWIN + 1), np.uint16)
    for player, hands in enumerate(deck.hands):
        theirs = deck.hands[1 - player]
        places = np.full(COMBO_COUNT, len(theirs))  # an empty hand
        places[theirs] = np.arange(len(theirs))
        lookups[:, player, :, TWIN] = len(theirs)
        own, other = ((cards[each], strengths[each], orders[each]) for each in (player, 1 - player))
        _fill(own, other, places[hands], player, counts, adding, lookups)
    return counts, adding, lookups


Hands = tuple[
    Integers, Integers, Integers
]  # [hand, 2] cards; [board, hand] strengths; and their order


@kernel
def _fill(
    own: Hands,
    other: Hands,
    twins: Integers,
    player: int,
    counts: Integers,
    adding: Places,
    lookups: Places,
) -> None:
    (cards, strengths, orders), (their_cards, their_strengths, their_orders) = own, other
    for board in range(len(counts)):
        for column in (WEAKER, NO_STRONGER, EVERYONE):
            latest, added = np.zeros(52, np.int64), 0  # each card's last sum
            for hand in orders[board]:
                if strengths[board, hand] == _BLOCKED:
                    break
                limit = (
                    _BLOCKED if column == EVERYONE else strengths[board, hand] + (column > WEAKER)
                )
                while added < len(their_cards):
                    theirs = their_orders[board, added]
                    if their_strengths[board, theirs] >= limit:
                        break
                    adding[board, player, added, 0] = theirs
                    for side in range(2):
                        adding[board, player, added, 1 + side] = latest[their_cards[theirs, side]]
                        latest[their_cards[theirs, side]] = SUMS_A_HAND * added + 2 + side
                    added += 1
                lookups[board, player, hand, column] = max(SUMS_A_HAND * added - 2, 0)
                for side in range(2):
                    lookups[board, player, hand, column + 1 + side] = latest[cards[hand, side]]
                lookups[board, player, hand, TWIN] = twins[hand]
            counts[board, player] = added
