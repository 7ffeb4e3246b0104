"""Settling a batch of complete deals, each with its own hands and board.

A batch is one table of 16-bit numbers, with a column for each deal and the rows named below.
"""

from typing import NamedTuple

import numpy as np

from pokermath.cards.deck import ACE, BOARD_SIZE
from pokermath.cards.evaluator import MAIN_SHIFT, Counts, best_hand
from pokermath.equity.matchup import MOST_PLAYERS
from pokermath.equity.tally import POT, Tally
from pokermath.kernels.arrays import Floats, Integers
from pokermath.kernels.bits import Word, choose
from pokermath.kernels.jit import bare_kernel
from pokermath.kernels.rows import COLUMNS_AT_ONCE, Rows, row_step

BATCH = 480  # it fits the fastest caches, and isn't a power of two, whose rows would collide there
MOST_BOARDS = 16  # for one deal of hands, so that the pots that it wins fit in 16 bits

# These each start a row for every player: their cards, their hand, and what they have won so far.
FIRST_CARD, SECOND_CARD, _MADE, _KICKERS, POTS, WINS, SHARES = range(
    0, 7 * MOST_PLAYERS, MOST_PLAYERS
)
BOARD = 7 * MOST_PLAYERS  # five cards
# What matters of the board: its `Counts`, and the only suit that could make a flush.
ONCE, TWICE, THRICE, QUADS, SUITED, SUITED_COUNT, SUIT = range(BOARD + 5, BOARD + 12)
_BEST_MADE, _BEST_KICKERS, _WINNERS, _PRIZE, _CLASS = range(SUIT + 1, SUIT + 6)
_WORST = -(2**15)


class DealBatch(NamedTuple):
    table: Integers
    weights: Floats  # by deal
    pots: Floats  # room to work


def empty_deals() -> DealBatch:
    table = np.zeros((_CLASS + 1, BATCH), np.int16)
    return DealBatch(table, np.ones(BATCH), np.zeros(BATCH))


def _with_card(counts: Counts, card: Word, suit: Word) -> Counts:
    rank, is_suited = card.like(1) << (card >> 2), (card & 3).equals(suit)
    return counts.adding(rank)._replace(
        suited=counts.suited | choose(is_suited, rank, 0),
        suited_count=counts.suited_count + choose(is_suited, card.like(1), 0),
    )


@row_step(BATCH)
def _read_board(rows: Rows, _: Rows) -> None:
    cards = [rows[BOARD + place] for place in range(BOARD_SIZE)]
    zero = suit = cards[0].like(0)
    # If three cards have one suit, then each of its two bits is in the majority.
    for bit in (1, 2):
        suit = suit | choose(sum((card & bit for card in cards), zero) > 2 * bit, zero | bit, 0)
    counts = Counts(zero, zero, zero, zero, zero, zero)
    for card in cards:
        counts = _with_card(counts, card, suit)
    for row, word in enumerate((*counts, suit), ONCE):
        rows[row] = word


@row_step(BATCH)
def _begin(rows: Rows, _: Rows) -> None:
    rows[_BEST_MADE] = rows[_BEST_KICKERS] = rows[SUIT].like(_WORST)


@row_step(BATCH)
def _rank(rows: Rows, own: Rows) -> None:
    counts = Counts(*(rows[row] for row in range(ONCE, SUIT)))
    for card in (own[FIRST_CARD], own[SECOND_CARD]):
        counts = _with_card(counts, card, rows[SUIT])
    category, main, kickers = best_hand(counts, spare=rows[SUIT].like(2))
    # Three bits are left for nine categories. A high card can share a pair's, as it has no main rank.
    made = (choose(category > 0, category - 1, 0) << MAIN_SHIFT | main) + _WORST
    best_made, best_kickers = rows[_BEST_MADE], rows[_BEST_KICKERS]
    is_better = (made > best_made) | (made.equals(best_made) & (kickers > best_kickers))
    is_equal = made.equals(best_made) & kickers.equals(best_kickers)
    own[_MADE], own[_KICKERS] = made, kickers
    rows[_BEST_MADE] = choose(made > best_made, made, best_made)
    rows[_BEST_KICKERS] = choose(is_better, kickers, best_kickers)
    rows[_WINNERS] = choose(is_better, 1, rows[_WINNERS] + choose(is_equal, made.like(1), 0))


@row_step(BATCH)
def _split_pot(rows: Rows, _: Rows) -> None:
    winners = rows[_WINNERS]
    prize = winners.like(POT)
    for count in range(2, MOST_PLAYERS + 1):
        prize = prize - choose(
            winners > count - 1, prize.like(POT // (count - 1) - POT // count), 0
        )
    rows[_PRIZE] = prize


@row_step(BATCH)
def _award(rows: Rows, own: Rows) -> None:
    has_won = own[_MADE].equals(rows[_BEST_MADE]) & own[_KICKERS].equals(rows[_BEST_KICKERS])
    prize, one = choose(has_won, rows[_PRIZE], 0), rows[_PRIZE].like(1)
    own[POTS] = own[POTS] + prize
    own[WINS] = own[WINS] + choose(prize.equals(POT), one, 0)
    own[SHARES] = own[SHARES] + choose(has_won, one, 0)


@row_step(BATCH)
def _find_class(rows: Rows, own: Rows) -> None:
    """The grid runs down from the ace, and has suited hands above its diagonal."""
    first, second = own[FIRST_CARD], own[SECOND_CARD]
    is_turned = (first > second) ^ (first & 3).equals(second & 3)
    row, column = (
        first.like(ACE) - (choose(is_turned, *pair) >> 2)
        for pair in ((second, first), (first, second))
    )
    rows[_CLASS] = row * 13 + column


@bare_kernel
def read_boards(table: Integers, count: int) -> None:
    """Fill the rows from ONCE to SUIT, from the boards' cards."""
    for column in range(0, count, COLUMNS_AT_ONCE):
        _read_board(table, column, 0, 0)


@bare_kernel
def clear_winnings(table: Integers, players: int) -> None:
    for player in range(players):
        for row in (POTS, WINS, SHARES):
            won = table[row + player]
            for deal in range(BATCH):
                won[deal] = 0


@bare_kernel
def settle(table: Integers, players: int, count: int) -> None:
    """Add to each player's POTS, to their WINS if alone, and to their SHARES if alone or not."""
    for column in range(0, count, COLUMNS_AT_ONCE):
        _begin(table, column, 0, 0)
        for player in range(players):
            _rank(table, column, 0, player)
        _split_pot(table, column, 0, 0)
        for player in range(players):
            _award(table, column, 0, player)


@bare_kernel
def tally_showdowns(
    deals: DealBatch, count: int, boards: int, cards_to_come: int, tally: Tally, moments: Floats
) -> None:
    """Add the first `count` deals to the tally, once each has been settled on this many boards.

    `moments[player, class, n]` sums weight squared times pot share to the power n, for the margins,
    unless it is empty. A deal's boards count there as one, since they aren't independent.
    """
    table, weights, pots = deals
    for player in range(len(tally.wins)):
        won, alone, shared = table[POTS + player], table[WINS + player], table[SHARES + player]
        wins = shares = 0.0
        for deal in range(count):
            weight = weights[deal]
            pots[deal] = weight * np.int32(np.uint16(won[deal]))
            wins += weight * np.int32(alone[deal])
            shares += weight * np.int32(shared[deal])
        tally.wins[player] += wins
        tally.ties[player] += shares - wins

        for column in range(0, count, COLUMNS_AT_ONCE):
            _find_class(table, column, 0, player)
        classes, dealt, by_class = table[_CLASS], tally.dealt[player], tally.pots[player]
        for deal in range(count):
            hand, weight, pot = np.uint16(classes[deal]), weights[deal] * boards, pots[deal]
            dealt[hand] += weight
            by_class[hand] += pot
            if len(moments):
                powers = moments[player, hand]
                powers[0] += weight * weight
                powers[1] += weight * pot
                powers[2] += pot * pot
        for place in range(BOARD_SIZE - cards_to_come, BOARD_SIZE if cards_to_come <= 2 else 0):
            cards, by_card = table[BOARD + place], tally.pots_by_card[player]
            for deal in range(count):
                by_card[np.uint16(cards[deal])] += pots[deal]
