"""Exact equity of two or three ranges without visiting their pairings.

On each board the combos are walked from weakest to strongest. Running sums of each range's weight,
in all and on each card, then give the weight that a combo beats and doesn't block.
"""

from collections.abc import Iterator
from itertools import combinations
from math import comb

import numpy as np

from pokermath.cards.combos import COMBO_CARDS, COMBO_CLASS, COMBO_MASKS, sum_by_class
from pokermath.cards.deck import CARD_MASKS, Cards, mask_of
from pokermath.equity.blockers import count_pairings, deal_weights, unblocked_weight
from pokermath.equity.exact.ordering import new_ordering
from pokermath.equity.exact.runouts import list_runouts
from pokermath.equity.exact.three_ranges import sweep_three
from pokermath.equity.exact.two_ranges import sweep_two
from pokermath.equity.matchup import Matchup
from pokermath.equity.result import EquityResult, summarise
from pokermath.equity.tally import (
    POT,
    SweepSums,
    Tally,
    add_to,
    credit_cards,
    empty_tally,
    spread_over_suits,
)
from pokermath.kernels.arrays import Floats
from pokermath.kernels.threads import in_order
from pokermath.progress import Progress

_CHUNK_SECONDS = 0.04


def seconds_per_runout(matchup: Matchup) -> float:
    """An estimate from counts alone."""
    slots = np.count_nonzero(matchup.weights.any(axis=0))
    if len(matchup.players) == 2:
        return 1e-9 * (200 + 10 * slots)
    return 1e-9 * (300 + 20 * slots + 25 * sum(matchup.combo_counts))


def sweep(matchup: Matchup) -> Iterator[Progress[EquityResult]]:
    players = len(matchup.players)
    held = np.flatnonzero(matchup.weights.any(axis=0))
    weights = np.ascontiguousarray(matchup.weights[:, held])
    runouts, tally = list_runouts(matchup), empty_tally(players)
    size = round(_CHUNK_SECONDS / seconds_per_runout(matchup))

    def sweep_chunk(start: int) -> Tally:
        sums = SweepSums(COMBO_CARDS[held], weights, *(np.zeros_like(weights) for _ in range(3)))
        masks, counts = runouts.masks[start : start + size], runouts.counts[start : start + size]
        ordering, found = new_ordering(COMBO_MASKS[held]), empty_tally(players)
        sweep_boards = sweep_two if players == 2 else sweep_three
        pots_by_runout = sweep_boards(sums, ordering, masks | mask_of(matchup.board), counts)
        for player in range(players if matchup.board else 0):
            credit_cards(found.pots_by_card[player], masks, pots_by_runout[player])
        np.add.at(found.pots.T, COMBO_CLASS[held], (sums.pots * weights).T)
        found.wins[:] = (sums.beaten * weights).sum(axis=1)
        found.ties[:] = ((sums.not_lost_to - sums.beaten) * weights).sum(axis=1)
        return found

    starts = range(0, len(runouts.masks), size)
    for done, found in enumerate(in_order(sweep_chunk, starts), 1):
        add_to(tally, found)
        if done < len(starts):
            yield Progress(done / len(starts), None)

    tally.dealt[:] = [sum_by_class(row) * matchup.runouts for row in deal_weights(matchup.weights)]
    spread_over_suits(tally, runouts.renamings)
    showdowns = count_pairings(matchup.weights) * matchup.runouts
    yield Progress(1.0, summarise(matchup, tally, "sweep", showdowns))


def combo_equities(weights: Floats, board: Cards) -> Floats:
    """[player, combo]: the equity of each combo held against the other of two ranges, on a board."""
    held = np.flatnonzero(weights.any(axis=0))
    own = np.ascontiguousarray(weights[:, held])
    sums = SweepSums(COMBO_CARDS[held], own, *(np.zeros_like(own) for _ in range(3)))
    stub = [int(CARD_MASKS[card]) for card in range(52) if card not in board]
    runouts = np.array([sum(cards) for cards in combinations(stub, 5 - len(board))], np.int64)
    if len(held):
        sweep_two(
            sums,
            new_ordering(COMBO_MASKS[held]),
            runouts | mask_of(board),
            np.ones(len(runouts), np.int32),
        )
    showdowns = np.array([unblocked_weight(row)[held] for row in weights[::-1]]) * comb(
        48 - len(board), 5 - len(board)
    )
    equities = np.zeros_like(weights)
    equities[:, held] = np.clip(sums.pots / POT / np.maximum(showdowns, 1e-9), 0, 1)
    return equities
