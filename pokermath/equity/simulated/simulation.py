"""Equity from random deals, with a margin. The same seed always gives the same numbers."""

from collections.abc import Iterator
from math import comb

import numpy as np

from pokermath.cards.combos import COMBO_OF
from pokermath.cards.deck import mask_of
from pokermath.equity.matchup import Matchup
from pokermath.equity.result import Z_95, EquityResult, SamplingError, margin_of, summarise
from pokermath.equity.showdown import (
    BATCH,
    HAND_CODES,
    DealBatch,
    code_of_mask,
    empty_deals,
    tally_showdowns,
)
from pokermath.equity.simulated.crowding import measure_crowding, ranges_to_draw_in_turn
from pokermath.equity.simulated.dealing import (
    Ranges,
    draw_from_deck,
    draw_in_turn,
    draw_together,
    ranges_to_draw,
)
from pokermath.equity.tally import POT, Tally, empty_tally
from pokermath.kernels.arrays import Floats, Integers
from pokermath.kernels.jit import kernel
from pokermath.kernels.randomness import new_stream
from pokermath.progress import Progress

TARGET_MARGIN = 0.0005
_CHUNK_SECONDS = 0.04
_FEWEST_DEALS = 100_000
# With fewer clean draws than this, drawing in turn is quicker despite its weights.
_LEAST_CLEAN_SHARE = 0.01


class Simulation:
    def __init__(self, matchup: Matchup, seed: int) -> None:
        self.matchup = matchup
        self.deals = 0
        players = len(matchup.players)
        self._stream = new_stream(seed)
        self._tally = empty_tally(players)
        self._moments = np.zeros((players, 3))
        self._batch = empty_deals(players)
        for seat, player in enumerate(matchup.players):
            if player.hand:
                self._batch.hands[seat] = HAND_CODES[COMBO_OF[player.hand]]

        any_two = [seat for seat in matchup.range_seats if _holds_any_two(matchup, seat)]
        seats = [seat for seat in matchup.range_seats if seat not in any_two]
        weights = matchup.weights[seats]
        self._any_two = np.array(any_two, np.int64)
        self._ranges = ranges_to_draw(seats, weights, weights)

        used = np.zeros(BATCH, np.int64)
        trial = new_stream(0)
        clean_share = (
            np.mean([draw_together(self._ranges, trial, self._batch, used) for _ in range(16)])
            / BATCH
        )
        self.is_weighted = bool(clean_share < _LEAST_CLEAN_SHARE)
        self._efficiency = 1.0
        if self.is_weighted:
            self._ranges = ranges_to_draw_in_turn(seats, weights)
            self._efficiency = measure_crowding(self._ranges, players).efficiency
            drawing = 40 * len(seats) + 0.15 * self._ranges.sizes.sum()
        else:
            drawing = 1.7 * len(seats) / clean_share
        dealing = 40 * (2 * len(any_two) + matchup.cards_to_come) / (matchup.stub_size + 2)
        self.seconds_per_deal = 1e-9 * float(2 + drawing + dealing + 3 * players)

    def expected_deals(self) -> float:
        """About how many deals the target margin takes, at an equity of one half."""
        return (Z_95 / 2 / TARGET_MARGIN) ** 2 / self._efficiency

    def run(self, deals: int | None) -> Iterator[Progress[EquityResult]]:
        """Play this many deals, or else until every player's margin is within the target."""
        goal = deals or _FEWEST_DEALS
        while self.deals < goal:
            self.play(min(goal - self.deals, round(_CHUNK_SECONDS / self.seconds_per_deal)))
            result = self.result() if self.deals else None
            if result and not deals:
                # A margin shrinks with the square root of the deals.
                shortfall = (result.margin / TARGET_MARGIN) ** 2
                needed = (
                    self.deals if shortfall <= 1 else int(self.deals * shortfall * 1.002) + BATCH
                )
                goal = max(needed, _FEWEST_DEALS)
            yield Progress(self.deals / goal, result)

    def play(self, deals: int) -> None:
        """Play about this many more deals, and never more."""
        matchup = self.matchup
        self.deals += _play(
            self._ranges,
            self.is_weighted,
            self._any_two,
            (matchup.known_mask, mask_of(matchup.board), matchup.cards_to_come),
            deals,
            self._stream,
            self._batch,
            self._tally,
            self._moments,
        )

    def result(self) -> EquityResult:
        weight = self._tally.dealt[0].sum()
        equity = self._tally.pots.sum(axis=1) / POT / weight
        plain, linear, square = self._moments.T / np.array([[1], [POT], [POT**2]])
        # The delta method's variance for a weighted mean; with equal weights it is the usual one.
        variance = np.maximum(square - 2 * equity * linear + equity**2 * plain, 0) / plain
        effective_deals = float(weight**2 / plain[0])
        error = SamplingError(effective_deals, margin_of(equity, variance, effective_deals))
        if self.is_weighted:
            return summarise(self.matchup, self._tally, "weighted simulation", self.deals, error)
        return summarise(self.matchup, self._tally, "simulation", self.deals, error)


def _holds_any_two(matchup: Matchup, seat: int) -> bool:
    """Such a player has as many hands whatever the others hold, so they can be dealt in last."""
    weights = matchup.weights[seat]
    return bool((weights == weights.max()).sum() == comb(52 - matchup.known_mask.bit_count(), 2))


@kernel
def _play(
    ranges: Ranges,
    in_turn: bool,
    any_two: Integers,
    cards: tuple[int, int, int],
    wanted: int,
    stream: Integers,
    deals: DealBatch,
    tally: Tally,
    moments: Floats,
) -> int:
    known, board, cards_to_come = cards
    used, drawn = np.zeros(BATCH, np.int64), np.zeros(BATCH, np.int64)
    played = tries = 0
    # Drawing in turn can meet dead ends, so it is the tries that keep its chunks short.
    while played < wanted and not (in_turn and tries >= wanted):
        if in_turn:
            count = draw_in_turn(ranges, stream, deals, used)
        else:
            count = draw_together(ranges, stream, deals, used)
        count = min(count, wanted - played)
        for seat in any_two:
            draw_from_deck(2, known, stream, used[:count], drawn)
            hands = deals.hands[seat]
            for deal in range(count):
                hands[deal] = code_of_mask(drawn[deal])
        draw_from_deck(cards_to_come, known, stream, used[:count], deals.runouts)
        tally_showdowns(deals, count, board, tally, moments)
        played += count
        tries += BATCH
    return played
