"""Exact equity after the flop, by playing every pairing of hands against every runout."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from pokermath.cards.combos import COMBO_CARDS, COMBO_CLASS, COMBO_COUNT, COMBO_MASKS
from pokermath.cards.deck import BOARD_SIZE, mask_of
from pokermath.cards.evaluator import rank_sevens, split_masks
from pokermath.equity.exact.pairings import Pairings, list_pairings
from pokermath.equity.exact.runouts import Runouts, list_runouts
from pokermath.equity.matchup import Matchup
from pokermath.equity.result import EquityResult, summarise
from pokermath.equity.showdown import (
    BATCH,
    BOARD,
    FIRST_CARD,
    SECOND_CARD,
    DealBatch,
    clear_winnings,
    empty_deals,
    read_boards,
    settle,
    tally_showdowns,
)
from pokermath.equity.tally import POT, Tally, add_to, credit_cards, empty_tally, spread_over_suits
from pokermath.kernels.arrays import Floats, Integers, Masks
from pokermath.kernels.jit import kernel
from pokermath.kernels.threads import in_order
from pokermath.progress import Progress

_CHUNK_SECONDS = 0.04
_MOST_PAIRINGS = 2**16  # at a time
_LANES = 256  # runouts at a time; times POT and the largest count, it must fit in 32 bits
_VECTOR = 16
_BLOCKED = np.iinfo(np.int32).max  # above every strength, so it shows in the best hand


def seconds_per_pairing(matchup: Matchup, runouts: int) -> float:
    """An estimate from counts alone."""
    per_player = 20.0 if runouts == 1 else 30 + 0.35 * runouts
    return 1e-9 * per_player * len(matchup.players)


def enumerate_deals(matchup: Matchup, expected_pairings: float) -> Iterator[Progress[EquityResult]]:
    runouts, tally, pairings = list_runouts(matchup), empty_tally(len(matchup.players)), 0
    size = min(
        round(_CHUNK_SECONDS / seconds_per_pairing(matchup, len(runouts.masks))), _MOST_PAIRINGS
    )
    blocks = list_pairings(matchup.weights, size)
    for count, found in in_order(partial(_play, matchup, runouts), blocks):
        pairings += count
        add_to(tally, found)
        yield Progress(min(pairings / expected_pairings, 0.99), None)
    spread_over_suits(tally, runouts.renamings)
    yield Progress(1.0, summarise(matchup, tally, "enumeration", pairings * matchup.runouts))


def _play(matchup: Matchup, runouts: Runouts, block: Pairings) -> tuple[int, Tally]:
    tally, board = empty_tally(len(matchup.players)), mask_of(matchup.board)
    if matchup.cards_to_come:
        _play_runouts(block.combos, block.weights, board, runouts.masks, runouts.counts, tally)
    else:
        deals = empty_deals()
        deals.table[BOARD : BOARD + BOARD_SIZE] = np.array(matchup.board)[:, None]
        _play_river(block.combos, block.weights, deals, tally)
    return len(block.weights), tally


@kernel
def _play_river(combos: Integers, weights: Floats, deals: DealBatch, tally: Tally) -> None:
    """With one runout, it is the pairings that fill the vector lanes."""
    table, players = deals.table, combos.shape[1]
    boards = players // players  # one, as a variable: a literal would compile the tally again
    no_moments = np.zeros((0, 0, 0))
    read_boards(table, len(deals.weights))
    for start in range(0, len(weights), BATCH):
        count = min(BATCH, len(weights) - start)
        for deal in range(count):
            deals.weights[deal] = weights[start + deal]
            for player in range(players):
                combo = combos[start + deal, player]
                table[FIRST_CARD + player, deal] = COMBO_CARDS[combo, 0]
                table[SECOND_CARD + player, deal] = COMBO_CARDS[combo, 1]
        clear_winnings(table, players)
        settle(table, players, count)
        tally_showdowns(deals, count, boards, boards - 1, tally, no_moments)


@kernel
def _play_runouts(
    combos: Integers, weights: Floats, board: int, masks: Masks, counts: Integers, tally: Tally
) -> None:
    """Rank each combo once on a batch of runouts; a pairing then only compares rows."""
    players = combos.shape[1]
    in_play = np.zeros(COMBO_COUNT, np.bool_)
    for dealt in combos.ravel():
        in_play[dealt] = True
    halves, strengths = np.zeros((2, _LANES), np.int32), np.empty((COMBO_COUNT, _LANES), np.int32)
    boards, best, winners, prizes = np.zeros((4, _LANES), np.int32)
    pots_by_runout = np.zeros((players, _LANES))

    for start in range(0, len(masks), _LANES):
        runouts = masks[start : start + _LANES]
        lanes = -(-len(runouts) // _VECTOR) * _VECTOR  # the padding counts for no boards
        split_masks(runouts, halves)
        for lane in range(lanes):
            boards[lane] = counts[start + lane] if lane < len(runouts) else 0
        for combo in range(COMBO_COUNT):
            if in_play[combo]:
                hand = COMBO_MASKS[combo]
                rank_sevens(halves, board | hand, strengths[combo, :lanes])
                for lane in range(lanes):
                    clash = np.int32(halves[0, lane] & hand | halves[1, lane] & hand >> 32)
                    strengths[combo, lane] = _BLOCKED if clash else strengths[combo, lane]

        for pairing in range(len(weights)):
            weight = weights[pairing]
            for lane in range(lanes):
                best[lane] = winners[lane] = 0
            for player in range(players):
                combo = combos[pairing, player]
                for lane in range(lanes):
                    strength, leader = strengths[combo, lane], best[lane]
                    winners[lane] = 1 if strength > leader else winners[lane] + (strength == leader)
                    best[lane] = max(strength, leader)
            played = np.int32(0)
            for lane in range(lanes):
                share = np.int32(np.float32(POT) / np.float32(winners[lane]))
                counted = np.int32(0 if best[lane] == _BLOCKED else boards[lane])
                prizes[lane] = counted * share
                played = np.int32(played + counted)

            for player in range(players):
                combo = combos[pairing, player]
                pots = wins = ties = np.int32(0)
                for lane in range(lanes):
                    prize = np.int32(prizes[lane] * (strengths[combo, lane] == best[lane]))
                    counted = np.int32(boards[lane] * (prize != 0))
                    pots = np.int32(pots + prize)
                    wins = np.int32(wins + counted * (winners[lane] == 1))
                    ties = np.int32(ties + counted * (winners[lane] != 1))
                tally.dealt[player, COMBO_CLASS[combo]] += weight * played
                tally.pots[player, COMBO_CLASS[combo]] += weight * pots
                tally.wins[player] += weight * wins
                tally.ties[player] += weight * ties
                for lane in range(lanes):
                    prize = np.int32(prizes[lane] * (strengths[combo, lane] == best[lane]))
                    pots_by_runout[player, lane] += weight * prize

        for player in range(players):
            credit_cards(tally.pots_by_card[player], runouts, pots_by_runout[player])
            for lane in range(lanes):
                pots_by_runout[player, lane] = 0
