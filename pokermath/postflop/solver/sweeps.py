"""For each board, where a hand finds the opposing weight that it beats, ties and meets.

The opponent's hands are added up from weak to strong, leaving three running sums after each: of all
the hands so far, and of those with each of its two cards. A hand then needs only to look some up.
Working out which, once, leaves the solver's hottest loops with no branches.
"""

import numpy as np
from numpy.typing import NDArray

from pokermath.cards.combos import COMBO_CARDS, COMBO_COUNT, COMBO_MASKS
from pokermath.cards.deck import BOARD_SIZE
from pokermath.cards.evaluator import rank_hands
from pokermath.kernels.arrays import Integers, Masks
from pokermath.kernels.bits import bit_count
from pokermath.kernels.jit import kernel
from pokermath.postflop.boards import Deck

Places = NDArray[np.uint16]

SUMS_A_HAND = 3
# A hand looks up three sums, by all and by each card, at each of these. Then comes its twin: the
# opponent's hand with the same cards. Sum 0 is zero, and a hand that the board blocks has only that.
WEAKER, NO_STRONGER, EVERYONE, TWIN = 0, 3, 6, 9
_BLOCKED = 2**31 - 1
_HAND_BITS = 11  # to sort hands, each is one number, with its strength above these bits


def sweeps_of(deck: Deck, width: int, last_street: int) -> tuple[Integers, Places, Places]:
    """Each is first by [board, player], for the boards up to the last street that is walked.

    They are: how many of the opponent's hands the board leaves; for each in turn, its place and the
    last sums of its two cards; and for each of the player's own hands, what it looks up.
    """
    walked = [board for board in deck.boards if board.street <= last_street]
    boards = np.array([board.mask for board in walked])
    both = [(hands, np.sort(_strengths(boards, hands))) for hands in deck.hands]
    counts = np.zeros((len(boards), 2), np.int64)
    adding = np.zeros((len(boards), 2, width, SUMS_A_HAND), np.uint16)
    lookups = np.zeros((len(boards), 2, width, TWIN + 1), np.uint16)
    for player in range(2):
        lookups[:, player, :, TWIN] = len(deck.hands[1 - player])  # an empty hand
        _fill(both[player], both[1 - player], player, counts, adding, lookups)
    return counts, adding, lookups


@kernel
def _strengths(boards: Masks, combos: Integers) -> Integers:
    """Return [board, hand] numbers that sort from the weakest. Before the river, all hands tie."""
    found, sevens = np.empty((len(boards), len(combos)), np.int64), np.empty(len(combos), np.int64)
    for board, mask in enumerate(boards):
        for hand, combo in enumerate(combos):
            sevens[hand] = mask | COMBO_MASKS[combo]
        ranks, is_river = rank_hands(sevens), bit_count(mask) == BOARD_SIZE
        for hand, combo in enumerate(combos):
            strength = _BLOCKED if mask & COMBO_MASKS[combo] else ranks[hand] * is_river
            found[board, hand] = strength << _HAND_BITS | hand
    return found


Hands = tuple[Integers, Integers]  # each hand's combo, and the sorted `_strengths`


@kernel
def _fill(
    own: Hands, other: Hands, player: int, counts: Integers, adding: Places, lookups: Places
) -> None:
    (combos, ranked), (their_combos, their_ranked) = own, other
    twins = np.full(COMBO_COUNT, len(their_combos))
    for theirs, combo in enumerate(their_combos):
        twins[combo] = theirs
    for board in range(len(counts)):
        for column in (WEAKER, NO_STRONGER, EVERYONE):
            latest, added = np.zeros(52, np.int64), 0  # each card's last sum
            for each in ranked[board]:
                strength, hand = divmod(each, 1 << _HAND_BITS)
                if strength == _BLOCKED:
                    break
                limit = _BLOCKED if column == EVERYONE else strength + (column > WEAKER)
                while added < len(their_combos):
                    their_strength, theirs = divmod(their_ranked[board, added], 1 << _HAND_BITS)
                    if their_strength >= limit:
                        break
                    adding[board, player, added, 0] = theirs
                    for side in range(2):
                        card = COMBO_CARDS[their_combos[theirs], side]
                        adding[board, player, added, 1 + side] = latest[card]
                        latest[card] = SUMS_A_HAND * added + 2 + side
                    added += 1
                lookups[board, player, hand, column] = max(SUMS_A_HAND * added - 2, 0)
                for side in range(2):
                    card = COMBO_CARDS[combos[hand], side]
                    lookups[board, player, hand, column + 1 + side] = latest[card]
                lookups[board, player, hand, TWIN] = twins[combos[hand]]
            counts[board, player] = added
