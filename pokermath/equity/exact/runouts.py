"""Every way to finish the board, with runouts that must end alike merged into one."""

from dataclasses import dataclass
from math import comb

import numpy as np

from pokermath.cards.deck import BOARD_SIZE, CARD_MASKS, DECK_MASK, SUIT_MASK, Cards, mask_of
from pokermath.cards.suits import RENAMED_SUITS, symmetries
from pokermath.equity.matchup import Matchup
from pokermath.kernels.arrays import Integers, Masks
from pokermath.kernels.jit import kernel

_NO_RENAMING = RENAMED_SUITS[[0]]


@dataclass(frozen=True, eq=False)
class Runouts:
    masks: Masks  # the cards to come
    counts: Integers  # how many runouts each stands for
    renamings: Integers  # the suit symmetries that were used to merge them


def count_runouts(matchup: Matchup) -> int:
    """About how many `list_runouts` gives, without listing them."""
    every = comb(52 - matchup.known_mask.bit_count(), matchup.cards_to_come)
    # Runouts that a renaming leaves as they are keep the saving under the number of renamings.
    return max(1, round(every / len(_symmetries(matchup)) ** 0.93))


def list_runouts(matchup: Matchup) -> Runouts:
    deck = DECK_MASK & ~matchup.known_mask
    renamings = _symmetries(matchup)
    cards = np.sort(CARD_MASKS[CARD_MASKS & deck != 0])
    room = comb(len(cards), matchup.cards_to_come)
    masks, counts = _merge_by_symmetry(cards, matchup.cards_to_come, RENAMED_SUITS[renamings], room)
    return Runouts(masks, counts, renamings)


def every_board_from(board: Cards) -> tuple[Masks, Integers]:
    """List the five-card boards that this one can become, with a count of 1 for each."""
    known, to_come = mask_of(board), BOARD_SIZE - len(board)
    cards = CARD_MASKS[CARD_MASKS & known == 0]
    masks, counts = _merge_by_symmetry(cards, to_come, _NO_RENAMING, comb(len(cards), to_come))
    return masks | known, counts


def _symmetries(matchup: Matchup) -> Integers:
    return symmetries(matchup.weights, matchup.board, matchup.dead)


@kernel
def _merge_by_symmetry(
    cards: Masks, size: int, renamings: Integers, room: int
) -> tuple[Masks, Integers]:
    """Keep each set of `size` cards that no renaming of suits turns into a smaller mask."""
    masks, counts = np.empty(room, np.int64), np.empty(room, np.int32)
    chosen = np.arange(size + 1)
    chosen[size] = -1
    kept = 0
    for _ in range(room):
        mask = 0
        for place in range(size):
            mask |= cards[chosen[place]]
        unchanged = 1
        for renaming in range(1, len(renamings)):
            renamed = 0
            for suit in range(4):
                renamed |= (mask >> 16 * suit & SUIT_MASK) << 16 * renamings[renaming, suit]
            unchanged += renamed == mask
            if renamed < mask:
                break
        else:
            masks[kept], counts[kept] = mask, len(renamings) // unchanged
            kept += 1
        place = 0
        while place < size and chosen[place] + 1 == chosen[place + 1]:
            chosen[place] = place
            place += 1
        chosen[place] += 1
    return masks[:kept], counts[:kept]
