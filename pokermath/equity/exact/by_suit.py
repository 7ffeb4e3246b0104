"""Exact equity before the flop, on about 43,000 shapes of board in place of 1.7 million boards.

Leaving flushes aside, a board is only its ranks. Only one suit can make a flush, and then what
matters is which cards have that suit. So a pairing's result is the mean of four views of it, one
from each suit, in which a card is its rank and whether it has the suit. Many pairings share a view.

A view counts each board with three or more of its suit four times over. Then it counts every set of
ranks without flushes, less what it has counted of those ranks already.
"""

from collections.abc import Iterator
from functools import cache, partial
from itertools import chain, combinations, combinations_with_replacement
from math import comb, prod, sqrt
from typing import NamedTuple

import numpy as np

from pokermath.cards.combos import COMBO_CARDS, COMBO_CLASS
from pokermath.cards.deck import BOARD_SIZE, Cards
from pokermath.equity.exact.pairings import Pairings, list_pairings
from pokermath.equity.matchup import Matchup
from pokermath.equity.result import EquityResult, summarise
from pokermath.equity.showdown import (
    BATCH,
    FIRST_CARD,
    ONCE,
    POTS,
    SECOND_CARD,
    SHARES,
    SUIT,
    SUITED,
    WINS,
    clear_winnings,
    empty_deals,
    settle,
)
from pokermath.equity.tally import Tally, empty_tally
from pokermath.kernels.arrays import Floats, Integers
from pokermath.kernels.jit import bare_helper, kernel
from pokermath.kernels.threads import in_order
from pokermath.progress import Progress

_BLOCK = 4096  # pairings at a time
_HANDS_A_CHUNK = 300  # over all of its views
_MOST_REMEMBERED = 100_000  # views
_SECONDS_PER_HAND, _SECONDS_PER_PAIRING = 4e-5, 5e-6
_LONGEST_RUN = 91  # the pairs of ranks, which also divide the sets of five evenly
_IN_SUIT = 1  # a card in a view is 4 times its rank, plus this if it has the suit
_SEEN = np.array(  # [suit, card]
    [[card // 4 * 4 + (card % 4 == suit) * _IN_SUIT for card in range(52)] for suit in range(4)],
    np.uint8,
)
_CHOOSE = np.array([[comb(cards, taken) for taken in range(BOARD_SIZE + 1)] for cards in range(5)])


class Shapes(NamedTuple):
    """Boards as a view tells them apart. Those that matter only to more suited hands come first."""

    rows: Integers  # [row, shape]: the showdown table's, from ONCE to SUIT
    rests: Integers  # which of `rest_ranks` the cards without the suit are
    ranks: Integers  # and which all five are
    rest_ranks: Integers  # [rest, card], in order, and -1 for none. Five may have any suits
    runs: Integers  # where each run of shapes with the same suited cards starts, and then the end
    starts: Integers  # by the most suited cards in any hand: the first run that matters


def seconds_by_suit(matchup: Matchup, pairings: float) -> float:
    """An estimate from counts alone."""
    hands = [_seen_from_suits(COMBO_CARDS[row > 0]) for row in matchup.weights]
    dead = _seen_from_suits(np.array([matchup.dead], np.uint8))
    # Suits from which the ranges and the dead cards look alike share their views.
    suits = {
        tuple(frozenset(map(bytes, seen[suit])) for seen in (*hands, dead)) for suit in range(4)
    }
    views: float = sum(prod(map(len, seen)) for seen in suits)
    # Clashes rule out fewer views than pairings. Those that are forgotten are counted again.
    views *= sqrt(pairings / prod(matchup.combo_counts))
    views = min(views * sqrt(max(views / _MOST_REMEMBERED, 1)), 4 * pairings)
    return float(
        views * (len(matchup.players) + 1) * _SECONDS_PER_HAND + pairings * _SECONDS_PER_PAIRING
    )


def count_by_suit(matchup: Matchup, expected_pairings: float) -> Iterator[Progress[EquityResult]]:
    players, pairings = len(matchup.players), 0
    tally, size = empty_tally(players), _HANDS_A_CHUNK // players
    counted: dict[bytes, Floats] = {}
    for block in list_pairings(matchup.weights, _BLOCK):
        if len(counted) > _MOST_REMEMBERED:
            counted.clear()
        views, places = _views_of(block, matchup.dead)
        new = [view for view in views if view not in counted]
        chunks = [new[start : start + size] for start in range(0, len(new), size)]
        for done, found in enumerate(in_order(partial(_count, players), chunks)):
            counted.update(zip(chunks[done], found, strict=True))
            if len(chunks) > 1:
                reached = pairings + len(block.weights) * done / len(chunks)
                yield Progress(min(reached / expected_pairings, 0.99), None)
        if views:
            by_pairing = np.array([counted[view] for view in views])[places].mean(axis=0)
            _add(tally, block, by_pairing, matchup.runouts)
        pairings += len(block.weights)
        yield Progress(min(pairings / expected_pairings, 0.99), None)
    yield Progress(1.0, summarise(matchup, tally, "enumeration", pairings * matchup.runouts))


def _seen_from_suits(cards: Integers) -> Integers:
    """[suit, ...], with the last axis in order."""
    return np.sort(_SEEN.take(cards, axis=1))


def _views_of(block: Pairings, dead: Cards) -> tuple[list[bytes], Integers]:
    """Each is the players' cards and then the dead ones. Also which is each [suit, pairing]'s."""
    count, players = block.combos.shape
    hands = _seen_from_suits(COMBO_CARDS[block.combos]).reshape(4, count, 2 * players)
    others = _seen_from_suits(np.array(dead, np.uint8))[:, None].repeat(count, axis=1)
    cards = np.concatenate([hands, others], axis=2)
    views, places = np.unique(cards.view(f"V{cards.shape[2]}").ravel(), return_inverse=True)
    return views.tolist(), places.reshape(4, count)


def _add(tally: Tally, block: Pairings, by_pairing: Floats, runouts: int) -> None:
    pots, wins, shares = (by_pairing * block.weights[:, None, None]).transpose(1, 2, 0)
    for player, hands in enumerate(COMBO_CLASS[block.combos.T]):
        np.add.at(tally.dealt[player], hands, block.weights * runouts)
        np.add.at(tally.pots[player], hands, pots[player])
    tally.wins[:] += wins.sum(axis=1)
    tally.ties[:] += (shares - wins).sum(axis=1)


def _count(players: int, views: list[bytes]) -> Floats:
    cards = np.frombuffer(b"".join(views), np.uint8).reshape(len(views), -1).astype(np.int64)
    return _count_views(_shapes(), cards, players, empty_deals().table)


@cache
def _shapes() -> Shapes:
    every = [
        each for size in (5, 0, 1, 2) for each in combinations_with_replacement(range(13), size)
    ]
    rest_ranks = np.array([each + (-1,) * (BOARD_SIZE - len(each)) for each in every])
    copies = (rest_ranks[:, :, None] == np.arange(13)).sum(axis=1)
    bits, parts, lengths = 1 << np.arange(13), [], []
    keys = copies @ 6 ** np.arange(13)
    by_key = np.argsort(keys)
    for size in (3, 4, 5, 0):
        suits = np.array([sum(each) for each in combinations(bits.tolist(), size)])
        own = np.flatnonzero(copies.sum(axis=1) == BOARD_SIZE - size)
        suited, rests = suits.repeat(len(own)), np.tile(own, len(suits))
        held = copies[rests] + (suited[:, None] & bits > 0)
        ranks = by_key[np.searchsorted(keys, held @ 6 ** np.arange(13), sorter=by_key)]
        counts = [(held > count) @ bits for count in range(4)]
        rows = np.broadcast_arrays(*counts, suited, size, _IN_SUIT, rests, ranks)
        parts.append(np.array(rows, np.int16))
        length = min(len(own), _LONGEST_RUN)
        lengths.append([length] * (len(rests) // length))
    table, runs = np.concatenate(parts, axis=1), np.cumsum([0, *chain(*lengths)])
    rests, ranks = table[-2:].astype(np.uint16)
    starts = np.array([len(lengths[0]) + len(lengths[1]), len(lengths[0]), 0])
    return Shapes(table[:-2], rests, ranks, rest_ranks, runs, starts)


@kernel
def _count_views(shapes: Shapes, views: Integers, players: int, table: Integers) -> Floats:
    """From [view, card] to [view, POTS or WINS or SHARES, player], over every board."""
    totals = np.zeros((len(views), 3, players))
    ways, counts = np.zeros(len(shapes.rest_ranks), np.int16), np.zeros(BATCH, np.int16)
    left = np.zeros((2, 13), np.int64)
    for view, cards in enumerate(views):
        taken = _count_ways(shapes.rest_ranks, cards, left, ways)
        most = 0
        for player in range(players):
            first, second = table[FIRST_CARD + player], table[SECOND_CARD + player]
            for shape in range(BATCH):
                first[shape], second[shape] = cards[2 * player], cards[2 * player + 1]
            most = max(most, cards[2 * player] % 4 + cards[2 * player + 1] % 4)
        run = shapes.starts[most]
        while run < len(shapes.runs) - 1:
            run, filled = _fill_batch(shapes, run, taken, ways, table, counts)
            clear_winnings(table, players)
            settle(table, players, filled)
            for figure, row in enumerate((POTS, WINS, SHARES)):
                for player in range(players):
                    won, total = table[row + player], np.int32(0)
                    for shape in range(BATCH):
                        total = np.int32(total + np.int32(counts[shape]) * np.int32(won[shape]))
                    totals[view, figure, player] += total
    return totals


@bare_helper
def _fill_batch(
    shapes: Shapes, run: int, taken: int, ways: Integers, table: Integers, counts: Integers
) -> tuple[int, int]:
    """Take runs from this one on, but none with a suited card that is `taken`.

    Return the next run, and how many columns were filled. The others have a count of 0.
    """
    filled = 0
    while run < len(shapes.runs) - 1 and filled + shapes.runs[run + 1] - shapes.runs[run] <= BATCH:
        start, length = shapes.runs[run], shapes.runs[run + 1] - shapes.runs[run]
        run, suited = run + 1, shapes.rows[SUITED - ONCE, start]
        if suited & taken:
            continue
        for row in range(ONCE, SUIT + 1):
            source, target = shapes.rows[row - ONCE, start:], table[row, filled:]
            for shape in range(length):
                target[shape] = source[shape]
        rests, ranks, own = shapes.rests[start:], shapes.ranks[start:], counts[filled:]
        for shape in range(length):
            own[shape] = count = ways[rests[shape]] * (4 if suited else 1)
            ways[ranks[shape]] -= count
        filled += length
    for shape in range(filled, BATCH):
        counts[shape] = 0
    return run, filled


@bare_helper
def _count_ways(rest_ranks: Integers, cards: Integers, left: Integers, ways: Integers) -> int:
    """Of dealing each rest from the cards left. Returns the ranks of the suit that are gone."""
    taken = 0
    for rank in range(13):
        left[0, rank], left[1, rank] = 3, 4  # of the other suits, and of all
    for card in cards:
        taken |= card % 4 << card // 4
        left[0, card // 4] -= 1 - card % 4
        left[1, card // 4] -= 1
    for rest, ranks in enumerate(rest_ranks):
        own, product, run = left[int(ranks[-1] >= 0)], 1, 0
        for place in range(BOARD_SIZE):
            run += 1
            if ranks[place] >= 0 and (place == BOARD_SIZE - 1 or ranks[place + 1] != ranks[place]):
                product, run = product * _CHOOSE[own[ranks[place]], run], 0
        ways[rest] = product
    return taken
