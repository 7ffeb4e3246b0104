"""Equity from random deals, with a margin. The same seed always gives the same numbers."""

from collections.abc import Iterator
from itertools import count
from math import comb, sqrt
from typing import NamedTuple

import numpy as np

from pokermath.cards.combos import CLASS_COUNT
from pokermath.cards.deck import BOARD_SIZE
from pokermath.equity.matchup import Matchup
from pokermath.equity.result import Z_95, EquityResult, SamplingError, margin_of, summarise
from pokermath.equity.showdown import (
    BATCH,
    BOARD,
    FIRST_CARD,
    MOST_BOARDS,
    SECOND_CARD,
    DealBatch,
    clear_winnings,
    empty_deals,
    read_boards,
    settle,
    tally_showdowns,
)
from pokermath.equity.simulated.crowding import measure_crowding, ranges_to_draw_in_turn
from pokermath.equity.simulated.dealing import (
    TRIES,
    Drawn,
    Ranges,
    draw_in_turn,
    draw_together,
    empty_pile,
    ranges_to_draw,
)
from pokermath.equity.simulated.deck import LiveCards, deal_cards, new_deck, take_out_ranges
from pokermath.equity.tally import POT, Tally, add_to, empty_tally
from pokermath.kernels.arrays import Floats, Integers
from pokermath.kernels.jit import bare_kernel
from pokermath.kernels.randomness import new_stream
from pokermath.kernels.threads import in_order
from pokermath.progress import Progress

TARGET_MARGIN = 0.0005
_CHUNK_SECONDS, _CHUNKS_BETWEEN_RESULTS = 0.02, 8
_FEWEST_DEALS, _MOST_GROWTH = 100_000, 50
# With fewer clean draws than this, drawing in turn is quicker despite its weights.
_LEAST_CLEAN_SHARE = 0.01
_TRIAL_ROUNDS = 16
# Before the flop, about this share of the variance comes from the hands, and the rest from the board.
_FROM_HANDS = 0.15


class Chunk(NamedTuple):
    number: int  # which picks its stream, so that any thread gives the same
    deals: int


class Simulation:
    def __init__(self, matchup: Matchup, seed: int) -> None:
        self.matchup, self.deals = matchup, 0
        players = len(matchup.players)
        self._seed, self._numbers = seed, count()
        self._tally, self._moments = empty_tally(players), np.zeros((players, CLASS_COUNT, 3))

        self._any_two = [seat for seat in matchup.range_seats if _holds_any_two(matchup, seat)]
        seats = [seat for seat in matchup.range_seats if seat not in self._any_two]
        weights = matchup.weights[seats]
        self._ranges = ranges_to_draw(seats, weights, weights)
        trial, pile = new_stream(0), empty_pile(self._ranges, 0)
        clean = sum(draw_together(self._ranges, trial, pile, 0) for _ in range(_TRIAL_ROUNDS))
        clean_share = clean / (_TRIAL_ROUNDS * TRIES)
        self._efficiency = self._completed = 1.0
        self.is_weighted = clean_share < _LEAST_CLEAN_SHARE
        if self.is_weighted:
            self._ranges = ranges_to_draw_in_turn(seats, weights)
            crowding = measure_crowding(self._ranges)
            self._efficiency = crowding.efficiency / crowding.completed
            self._completed = crowding.completed
            drawing = 40 * len(seats) + 0.15 * self._ranges.sizes.sum()
        else:
            drawing = 1.7 * len(seats) / clean_share

        # Before the flop a board tells more than hands do, and takes less time, so hands get several.
        for_hands, for_a_board = drawing + 2.5 * players + 2 * len(self._any_two), 3 + 1.2 * players
        self._boards = 1
        if not matchup.board:
            self._boards = min(round(sqrt(for_hands / for_a_board / _FROM_HANDS)), MOST_BOARDS)
            self._efficiency /= 1 + (self._boards - 1) * _FROM_HANDS
        self.seconds_per_deal = 1e-9 * float(for_hands / self._boards + for_a_board)

    def expected_deals(self) -> float:
        """About how many deals the target margin takes, at an equity of one half."""
        return (Z_95 / 2 / TARGET_MARGIN) ** 2 / self._efficiency

    def expected_seconds(self, deals: int | None) -> float:
        """With the tries that meet a dead end."""
        return (deals or self.expected_deals()) / self._completed * self.seconds_per_deal

    def run(self, deals: int | None) -> Iterator[Progress[EquityResult]]:
        """Play this many deals, or else until every player's margin is within the target."""
        goal, result = deals or _FEWEST_DEALS, None
        while self.deals < goal:
            for done, played in enumerate(in_order(self._play, self._chunks(goal - self.deals))):
                self._add(*played)
                if self.deals < goal:
                    is_due = self.deals and done % _CHUNKS_BETWEEN_RESULTS == 1
                    result = self.result() if is_due else result
                    yield Progress(self.deals / (deals or max(goal, self.expected_deals())), result)
            if self.deals and not deals:
                # A margin shrinks with the square root of the deals.
                shortfall = min((self._error().margins.max() / TARGET_MARGIN) ** 2, _MOST_GROWTH)
                needed = (
                    self.deals if shortfall <= 1 else int(self.deals * shortfall * 1.002) + BATCH
                )
                goal = max(needed, _FEWEST_DEALS)
        yield Progress(1.0, self.result())

    def play(self, deals: int) -> None:
        """Play about this many more deals, and never more."""
        self._add(*self._play(Chunk(next(self._numbers), deals)))

    def result(self) -> EquityResult:
        if self.is_weighted:
            return summarise(
                self.matchup, self._tally, "weighted simulation", self.deals, self._error()
            )
        return summarise(self.matchup, self._tally, "simulation", self.deals, self._error())

    def _chunks(self, deals: int) -> Iterator[Chunk]:
        size = round(_CHUNK_SECONDS / self.seconds_per_deal / self._boards) * self._boards
        return (
            Chunk(next(self._numbers), min(size, deals - done)) for done in range(0, deals, size)
        )

    def _play(self, chunk: Chunk) -> tuple[int, Tally, Floats]:
        matchup, deals, known = (
            self.matchup,
            empty_deals(),
            [*self.matchup.board, *self.matchup.dead],
        )
        deals.table[BOARD : BOARD + len(matchup.board)] = np.array(matchup.board)[:, None]
        for seat, player in enumerate(matchup.players):
            known += player.hand
            deals.table[_rows_of([seat])[: len(player.hand)]] = np.array(player.hand)[:, None]
        to_come = range(BOARD + len(matchup.board), BOARD + BOARD_SIZE)
        deck = new_deck(
            known, _rows_of(self._ranges.seats.tolist()), [*_rows_of(self._any_two), *to_come]
        )
        tally, moments = empty_tally(len(matchup.players)), np.zeros_like(self._moments)
        boards = self._boards if chunk.deals >= self._boards else 1
        counts = chunk.deals // boards, boards, matchup.cards_to_come
        pile, stream = empty_pile(self._ranges, BATCH), new_stream(self._seed, chunk.number)
        played = _play(
            self._ranges, self.is_weighted, counts, stream, pile, deck, deals, tally, moments
        )
        return played * boards, tally, moments

    def _add(self, deals: int, tally: Tally, moments: Floats) -> None:
        self.deals += deals
        self._moments += moments
        add_to(self._tally, tally)

    def _error(self) -> SamplingError:
        by_hand = self._tally.dealt, self._tally.pots, self._moments
        margins, deals = _margins(*(each.sum(axis=1) for each in by_hand))
        return SamplingError(float(deals[0]), margins, _margins(*by_hand)[0])


def _margins(weight: Floats, pots: Floats, moments: Floats) -> tuple[Floats, Floats]:
    """Also return how many equally weighted deals would be as precise. Both are NaN with no deals."""
    plain, linear, square = np.moveaxis(moments / [1, POT, POT**2], -1, 0)
    with np.errstate(invalid="ignore", divide="ignore"):
        equity, deals = pots / POT / weight, weight**2 / plain
        # The delta method's variance for a weighted mean; with equal weights it is the usual one.
        variance = np.maximum(square - 2 * equity * linear + equity**2 * plain, 0) / plain
        return margin_of(equity, variance, deals), deals


def _rows_of(seats: list[int]) -> list[int]:
    return [card + seat for seat in seats for card in (FIRST_CARD, SECOND_CARD)]


def _holds_any_two(matchup: Matchup, seat: int) -> bool:
    """Such a player has as many hands whatever the others hold, so they can be dealt in last."""
    weights = matchup.weights[seat]
    return bool((weights == weights.max()).sum() == comb(52 - matchup.known_mask.bit_count(), 2))


@bare_kernel
def _play(
    ranges: Ranges,
    in_turn: bool,
    counts: tuple[int, int, int],
    stream: Integers,
    pile: Drawn,
    deck: LiveCards,
    deals: DealBatch,
    tally: Tally,
    moments: Floats,
) -> int:
    """`counts` are the deals of hands that are wanted, the boards for each, and a board's new cards."""
    (wanted, boards, cards_to_come), table, players = counts, deals.table, len(moments)
    board_starts = len(deck.dealt) - cards_to_come
    played = held = tries = 0
    while played < wanted:
        # Drawing in turn can meet dead ends, so it is the tries that keep its chunks short.
        while held < min(BATCH, wanted - played) and not (in_turn and tries >= wanted):
            tries += TRIES
            if in_turn:
                held = draw_in_turn(ranges, stream, pile, held)
            else:
                held = draw_together(ranges, stream, pile, held)
        taken = min(min(held, BATCH), wanted - played)
        if not taken:
            break
        held, played = held - taken, played + taken
        for row in range(len(ranges.seats)):
            seat = ranges.seats[row]
            codes, first, second = (
                pile.hands[row, held:],
                table[FIRST_CARD + seat],
                table[SECOND_CARD + seat],
            )
            for deal in range(taken):
                first[deal], second[deal] = codes[deal] >> 6, codes[deal] & 63
        for deal in range(taken if in_turn else 0):
            deals.weights[deal] = pile.weights[held + deal]

        take_out_ranges(deck, table)
        clear_winnings(table, players)
        for board in range(boards):
            deal_cards(deck, board_starts if board else 0, len(deck.dealt), stream, table)
            read_boards(table, taken)
            settle(table, players, taken)
        tally_showdowns(deals, taken, boards, cards_to_come, tally, moments)
    return played
