"""Exact equity without visiting the pairings of the three widest ranges.

On each board the combos are walked from weakest to strongest. Running sums of each range's weight,
in all and on each card, then give the weight that a combo beats and doesn't block.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from math import comb
from typing import NamedTuple

import numpy as np

from pokermath.cards.combos import COMBO_CARDS, COMBO_CLASS, COMBO_MASKS
from pokermath.cards.deck import BOARD_SIZE, Cards, mask_of
from pokermath.equity.blockers import deal_weights, unblocked_weight
from pokermath.equity.exact.ordering import new_ordering
from pokermath.equity.exact.pairings import Pairings, list_pairings
from pokermath.equity.exact.runouts import Runouts, every_board_from, list_runouts
from pokermath.equity.exact.three_ranges import NO_BOARD, FixedHands, sweep_three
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
from pokermath.kernels.arrays import Floats, Integers, Masks
from pokermath.kernels.jit import kernel
from pokermath.kernels.threads import in_order
from pokermath.progress import Progress

_CHUNK_SECONDS = 0.04
_NO_HANDS = Pairings(np.zeros((1, 0), np.uint16), np.ones(1))


def seats_in_sweep(matchup: Matchup) -> list[int]:
    """List the seats from the widest range. Those after the third have their hands dealt one by one."""
    return sorted(range(len(matchup.players)), key=lambda seat: -matchup.combo_counts[seat])


def seconds_per_runout(matchup: Matchup) -> float:
    """An estimate from counts alone, for one pairing of any hands that are dealt one by one."""
    slots = np.count_nonzero(matchup.weights.any(axis=0))
    if len(matchup.players) == 2:
        return 1e-9 * (200 + 10 * slots)
    return 1e-9 * (300 + 20 * slots + 25 * sum(sorted(matchup.combo_counts)[-3:]))


def sweep(matchup: Matchup, expected_pairings: float = 1) -> Iterator[Progress[EquityResult]]:
    """`expected_pairings` is of the hands that are dealt one by one, for the progress."""
    seats, runouts = seats_in_sweep(matchup), list_runouts(matchup)
    weights, tally, boards = matchup.weights[seats], empty_tally(len(seats)), len(runouts.masks)
    size = max(round(_CHUNK_SECONDS / seconds_per_runout(matchup)), 1)
    blocks = list_pairings(weights[3:], max(size // boards, 1)) if seats[3:] else [_NO_HANDS]
    chunks = (
        _Chunk(block, slice(at, at + size)) for block in blocks for at in range(0, boards, size)
    )
    pairings = swept = 0
    for chunk, found, count in in_order(partial(_sweep_chunk, matchup, weights, runouts), chunks):
        if swept:
            yield Progress(min(swept / boards / expected_pairings, 0.99), None)
        add_to(tally, found)
        pairings += count
        swept += len(chunk.fixed.weights) * len(runouts.masks[chunk.boards])
    tally = Tally._make(each[np.argsort(seats)] for each in tally)
    spread_over_suits(tally, runouts.renamings)
    yield Progress(1.0, summarise(matchup, tally, "sweep", pairings * matchup.runouts))


class _Chunk(NamedTuple):
    fixed: Pairings
    boards: slice  # of the runouts


def _sweep_chunk(
    matchup: Matchup, weights: Floats, runouts: Runouts, chunk: _Chunk
) -> tuple[_Chunk, Tally, int]:
    """The first chunk of each block of fixed hands also weighs their deals, and counts them."""
    masks, found = runouts.masks[chunk.boards], empty_tally(len(weights))
    boards, counts = masks | mask_of(matchup.board), runouts.counts[chunk.boards]
    held, sums, pots_by_runout = _sums_on(weights, chunk.fixed, boards, counts)
    classes = COMBO_CLASS[held]
    for player in range(len(weights) if matchup.board else 0):
        credit_cards(found.pots_by_card[player], masks, pots_by_runout[player])
    np.add.at(found.pots.T, classes, (sums.pots * sums.weights).T)
    found.wins[:] = (sums.beaten * sums.weights).sum(axis=1)
    found.ties[:] = ((sums.not_lost_to - sums.beaten) * sums.weights).sum(axis=1)
    if chunk.boards.start:
        return chunk, found, 0
    dealt = counted = _deals_of(weights, chunk.fixed)
    if not np.array_equal(weights, weights > 0):
        counted = _deals_of(
            np.sign(weights), replace(chunk.fixed, weights=np.sign(chunk.fixed.weights))
        )
    np.add.at(found.dealt.T, classes, dealt.T * matchup.runouts)
    return chunk, found, round(counted[0].sum())


def _deals_of(weights: Floats, fixed: Pairings) -> Floats:
    """Return, by [player, slot], the weight of the deals in which the player holds that combo."""
    if len(weights) == 2:
        return deal_weights(weights)[:, weights.any(axis=0)]
    _, sums, _ = _sums_on(weights, fixed, np.array([NO_BOARD]), np.ones(1, np.int32))
    return np.maximum(sums.not_lost_to * sums.weights, 0)


def _sums_on(
    weights: Floats, fixed: Pairings, boards: Masks, counts: Integers
) -> tuple[Integers, SweepSums, Floats]:
    """Return each slot's combo, the sums, and the pots by [player, board]."""
    held = np.flatnonzero(weights.any(axis=0))
    own = weights.take(held, axis=1)
    sums = SweepSums(COMBO_CARDS.take(held, axis=0), own, *np.zeros((3, *own.shape)))
    swept = sums, new_ordering(COMBO_MASKS[held]), boards, counts
    if len(weights) == 2:
        return held, sums, sweep_two(*swept)
    hands = FixedHands(held.searchsorted(fixed.combos), fixed.weights)
    return held, sums, sweep_three(*swept, hands)


def combo_equities(weights: Floats, board: Cards) -> Floats:
    """[player, combo]: the equity of each combo held against the other of two ranges, on a board."""
    if not weights.any():
        return np.zeros(weights.shape)
    held, sums, _ = _sums_on(weights, _NO_HANDS, *every_board_from(board))
    runouts = comb(48 - len(board), BOARD_SIZE - len(board))
    return _equities(held, sums.pots, unblocked_weight(weights), runouts)


@kernel
def _equities(held: Integers, pots: Floats, unblocked: Floats, runouts: int) -> Floats:
    equities = np.zeros(unblocked.shape)
    for player in range(2):
        for slot, combo in enumerate(held):
            showdowns = max(unblocked[1 - player, combo] * runouts, 1e-9)
            equities[player, combo] = min(max(pots[player, slot] / (POT * showdowns), 0.0), 1.0)
    return equities
