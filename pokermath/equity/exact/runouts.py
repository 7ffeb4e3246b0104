"""Every way to finish the board, with runouts that must end alike merged into one."""

from dataclasses import dataclass
from functools import cache
from itertools import combinations_with_replacement
from math import comb

import numpy as np

from pokermath.cards.deck import BOARD_SIZE, CARD_MASKS, DECK_MASK, SUIT_MASK
from pokermath.cards.suits import RENAMED_SUITS, symmetries
from pokermath.equity.matchup import Matchup
from pokermath.kernels.arrays import Integers, Masks
from pokermath.kernels.bits import bit_count, lowest_position
from pokermath.kernels.jit import helper, kernel

_DEUCES = 0x0001000100010001
_CHOOSE = np.array([[comb(cards, taken) for taken in range(6)] for cards in range(5)])
# One board for each set of ranks, and for each suit one for each way to hold three or more of it.
MOST_MERGED_BOARDS = comb(17, 5) + 4 * (comb(13, 3) * comb(14, 2) + comb(13, 4) * 13 + comb(13, 5))


@dataclass(frozen=True, eq=False)
class Runouts:
    masks: Masks  # the cards to come
    counts: Integers  # how many runouts each stands for
    renamings: Integers  # the suit symmetries that were used to merge them


def count_runouts(matchup: Matchup) -> int:
    """About how many `list_runouts` gives, without listing them."""
    every = comb(52 - matchup.known_mask.bit_count(), matchup.cards_to_come)
    if _merges_by_flush(matchup):
        return min(every, MOST_MERGED_BOARDS)
    # Runouts that a renaming leaves as they are keep the saving under the number of renamings.
    return max(1, round(every / len(_symmetries(matchup)) ** 0.93))


def list_runouts(matchup: Matchup) -> Runouts:
    deck = DECK_MASK & ~matchup.known_mask
    if _merges_by_flush(matchup):
        suits = np.array([[card % 4 for card in player.hand] for player in matchup.players])
        most_held = (suits[:, :, None] == np.arange(4)).sum(axis=1).max(axis=0)
        masks, counts = _merge_by_flush(deck, BOARD_SIZE - most_held, _rank_sets())
        return Runouts(masks, counts, np.zeros(1, np.int64))
    renamings = _symmetries(matchup)
    cards = np.sort(CARD_MASKS[CARD_MASKS & deck != 0])
    room = comb(len(cards), matchup.cards_to_come)
    masks, counts = _merge_by_symmetry(cards, matchup.cards_to_come, RENAMED_SUITS[renamings], room)
    return Runouts(masks, counts, renamings)


def _merges_by_flush(matchup: Matchup) -> bool:
    # Against a range a card's suit always matters, since it decides which combos are blocked.
    return not matchup.board and not matchup.range_seats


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


@cache
def _rank_sets() -> Integers:
    return np.array(list(combinations_with_replacement(range(13), BOARD_SIZE)))


@kernel
def _merge_by_flush(
    deck: int, flush_needs: Integers, rank_sets: Integers
) -> tuple[Masks, Integers]:
    """Five-card boards, told apart only by their ranks and by cards that give someone a flush.

    `flush_needs` is how many of each suit the board must hold for that.
    """
    masks, counts = np.empty(MOST_MERGED_BOARDS, np.int64), np.empty(MOST_MERGED_BOARDS, np.int32)
    copies = np.zeros(13, np.int64)
    kept = 0
    for ranks in rank_sets:
        copies[:] = 0
        present = 0
        for rank in ranks:
            copies[rank] += 1
            present |= 1 << rank
        _, plain_boards = _fill(deck, copies, present, 0)
        for suit in range(4):
            other_suits = deck & ~(SUIT_MASK << 16 * suit)
            suited = offered = present & (deck >> 16 * suit)
            while suited:
                if bit_count(suited) >= flush_needs[suit]:
                    rest, ways = _fill(other_suits, copies, present, suited)
                    if ways:
                        masks[kept], counts[kept] = suited << 16 * suit | rest, ways
                        kept += 1
                        plain_boards -= ways
                suited = (suited - 1) & offered
        if plain_boards:
            masks[kept], counts[kept] = _plain_board(deck, ranks, flush_needs), plain_boards
            kept += 1
    return masks[:kept], counts[:kept]


@helper
def _fill(deck: int, copies: Integers, present: int, placed: int) -> tuple[int, int]:
    """One way to take the ranks' copies that aren't yet placed, and how many ways there are."""
    mask, ways = 0, 1
    while present:
        rank = lowest_position(present)
        present &= present - 1
        offered, wanted = deck & _DEUCES << rank, copies[rank] - (placed >> rank & 1)
        ways *= _CHOOSE[bit_count(offered), wanted]
        first = offered & -offered
        second = (offered ^ first) & -(offered ^ first)
        mask |= first * (wanted > 0) | second * (wanted > 1)  # a flush leaves at most two to place
    return mask, ways


@helper
def _plain_board(deck: int, ranks: Integers, flush_needs: Integers) -> int:
    """Cards of these ranks that give nobody a flush, found by backtracking. There are some."""
    mask = place = tried = 0  # `tried` holds three bits a place: how many suits were tried there
    while place < BOARD_SIZE:
        attempt = tried >> 3 * place & 7
        if attempt == 4:
            tried &= ~(7 << 3 * place)
            place -= 1
            suit = (place + (tried >> 3 * place & 7) - 1) & 3
            mask ^= 1 << (16 * suit + ranks[place])
            continue
        tried += 1 << 3 * place
        suit = (place + attempt) & 3
        card = 1 << (16 * suit + ranks[place])
        if card & deck & ~mask and bit_count(mask >> 16 * suit & SUIT_MASK) + 1 < flush_needs[suit]:
            mask |= card
            place += 1
    return mask
