"""What a hand's own two cards add to the value of its cells on the simplified rivers.

Cells know nothing of card removal, or of which of two hands in one bucket wins. So every few
iterations the rivers' strategies are turned into a table of what each bucket wins from each other
bucket. A hand's blockers take known weights out of the opponent's buckets, and the table prices them.
Running sums from the weakest hand to the strongest settle the showdowns within each bucket.

As in `simple_rivers.py`, the work on hands has one betting line in each lane.
"""

from typing import NamedTuple

import numpy as np

from pokermath.kernels.arrays import Integers, Singles
from pokermath.kernels.jit import bare_helper, bare_kernel
from pokermath.kernels.lanes import LANES, Lanes, load, spread, store, transpose
from pokermath.postflop.solver.cfr import descend
from pokermath.postflop.solver.endings import Memory, unblocked
from pokermath.postflop.solver.layout import ENDINGS, FIRST_STAKE, Layout
from pokermath.postflop.solver.learning import Walk, watching
from pokermath.postflop.solver.river_buckets import (
    BUCKET,
    CARDS_AT_ONCE,
    FREE_CARDS,
    HAND,
    RiverBuckets,
)
from pokermath.postflop.solver.sweeps import NO_STRONGER, SUMS_A_HAND, WEAKER

# A table has a row for each bucket, and then these: what a win within one's own bucket adds to the
# tie that the cells count, and what a loss takes from it.
_WIN, _LOSS, EXTRA_ROWS = range(3)


class TableScratch(NamedTuple):
    """One thread's working space. From `turned` on, each entry is a vector of lines."""

    paths: Singles  # by row: how often each cell plays that far. The rows of the openings hold 1
    tables: Singles  # [line, row, their cell]
    turned: Singles  # [row, their cell]
    table: Singles  # [row, their bucket] for one kind of river
    by_card: Singles  # [card, their bucket]: the opponent's reach that holds the card
    prices: (
        Singles  # [card, own bucket]: what those hands are worth. Zero if the card blocks nothing
    )
    by_bucket: Singles  # [their bucket]: all of the opponent's reach
    sums: Singles  # the running sums that `RiverBuckets.ranked` looks up
    whole: Singles  # [2, own bucket]: its value with no blockers, and its cell's for each hand met
    gains: Singles  # [hand]: the result, summed over the river cards


@bare_kernel
def fill_tables(
    rivers: Layout, memory: Memory, walk: Walk, ending_lines: Integers, count: int, tables: Singles
) -> None:
    """Fill `TableScratch.tables` for `count` buckets. The reaches in `memory` are its `paths`."""
    width, player, paths = rivers.widths[0], walk.player, memory.reaches
    size = (count + EXTRA_ROWS) * width
    clear(tables)
    for chunk in range(len(rivers.chunks)):
        for walker in range(2):
            descend(rivers, memory, watching(walker, walk.is_learning), chunk, chunk - chunk)
        first = rivers.chunks[chunk, FIRST_STAKE]
        for ending in range(first, first + rivers.chunks[chunk, ENDINGS]):
            flat, showdown, split = rivers.stakes[player, :, ending]
            own, theirs = (
                rivers.ending_reaches[1 - player, ending],
                rivers.ending_reaches[player, ending],
            )
            table = ending_lines[ending] * size
            for bucket in range(count):
                row = table + bucket * width
                tied = bucket * LANES
                played = load(paths, own + tied)
                loss = played * spread(flat)
                tie = loss + played * spread(showdown + split)
                win = loss + played * spread(2 * showdown)
                for cell in range(0, width, LANES):
                    payoff = win if cell < tied else loss if cell > tied else tie
                    add_to(tables, row + cell, payoff * load(paths, theirs + cell))
                met, extra = load(paths, theirs + tied), table + count * width + tied
                add_to(tables, extra + _WIN * width, (win - tie) * met)
                add_to(tables, extra + _LOSS * width, (tie - loss) * met)


class Opposition(NamedTuple):
    """The opponent's reach on sixteen lines."""

    by_hand: Singles
    by_cell: Singles
    met: Singles  # [own hand]: how much of it the hand doesn't block
    total_at: int  # where `met` has the whole of it


@bare_kernel
def find_gains(
    buckets: RiverBuckets,
    turn: int,
    player: int,
    first: int,
    width: int,
    opposition: Opposition,
    scratch: TableScratch,
) -> None:
    """Fill `scratch.gains` for the sixteen lines from `first`. A turn has `width` cells."""
    size = (buckets.per_lane + EXTRA_ROWS) * width
    for at in range(0, size, LANES):
        transpose(scratch.tables, first * size + at, size, scratch.turned, at * LANES, LANES)
    clear(scratch.gains)
    for kind in range(buckets.kinds[turn]):
        _sum_opposition(buckets, turn, 1 - player, kind, opposition.by_hand, scratch)
        _price_buckets(buckets, buckets.lanes[turn, kind], width, opposition, scratch)
        _price_blockers(buckets, scratch)
        _add_gains(buckets, turn, player, kind, opposition, scratch)


@bare_helper
def _sum_opposition(
    buckets: RiverBuckets, turn: int, other: int, kind: int, by_hand: Singles, scratch: TableScratch
) -> None:
    """Fill `by_card`, `by_bucket` and `sums` for one kind of river."""
    count, by_card, sums = buckets.per_lane, scratch.by_card, scratch.sums
    ranked, hole_cards = buckets.ranked[turn, other, kind], buckets.hole_cards[other]
    clear(by_card)
    clear(scratch.by_bucket)
    total, last, share = spread(0), 0, buckets.kind_shares[turn, kind]
    for place in range(buckets.ranked_counts[turn, other, kind]):
        hand, bucket, at = (
            ranked[place, HAND],
            ranked[place, BUCKET],
            (SUMS_A_HAND * place + 1) * LANES,
        )
        reach = load(by_hand, hand * LANES) * spread(share * np.float32(ranked[place, FREE_CARDS]))
        total, last = total * spread(bucket == last) + reach, bucket
        store(sums, at, total)
        store(scratch.by_bucket, bucket * LANES, total)
        for side in range(2):
            held = (hole_cards[hand, side] * count + bucket) * LANES
            summed = load(by_card, held) + reach
            store(by_card, held, summed)
            store(sums, at + (1 + side) * LANES, summed)


@bare_helper
def _price_buckets(
    buckets: RiverBuckets, lane: int, width: int, opposition: Opposition, scratch: TableScratch
) -> None:
    """Fill `table` and `whole` for one kind of river, which the cells have in this lane."""
    count, table = buckets.per_lane, scratch.table
    per_total = spread(1) / load(opposition.met, opposition.total_at)
    for own in range(count):
        for row in (count + _WIN, count + _LOSS):
            stake = load(scratch.turned, (row * width + own * LANES + lane) * LANES)
            store(table, (row * count + own) * LANES, stake)
        true = counted = spread(0)
        for bucket in range(count):
            cell = bucket * LANES + lane
            payoff = load(scratch.turned, (own * width + cell) * LANES)
            counted = counted + payoff * load(opposition.by_cell, cell * LANES)
            # All of one's own bucket is charged as a loss. The running sums give the rest back.
            payoff = payoff - stake if bucket == own else payoff
            store(table, (own * count + bucket) * LANES, payoff)
            true = true + payoff * load(scratch.by_bucket, bucket * LANES)
        store(scratch.whole, own * LANES, true)
        store(scratch.whole, (count + own) * LANES, counted * per_total)


@bare_helper
def _price_blockers(buckets: RiverBuckets, scratch: TableScratch) -> None:
    """Fill `prices`. Four sums at once keep the processor busy, where one would wait on itself."""
    size, by_card = buckets.per_lane * LANES, scratch.by_card
    for card in range(0, buckets.blocking_cards * size, CARDS_AT_ONCE * size):
        for own in range(buckets.per_lane):
            first = second = third = fourth = spread(0)
            for at in range(0, size, LANES):
                payoff = load(scratch.table, own * size + at)
                first = first + payoff * load(by_card, card + at)
                second = second + payoff * load(by_card, card + size + at)
                third = third + payoff * load(by_card, card + 2 * size + at)
                fourth = fourth + payoff * load(by_card, card + 3 * size + at)
            for step, price in enumerate((first, second, third, fourth)):
                store(scratch.prices, card + step * size + own * LANES, price)


@bare_helper
def _add_gains(
    buckets: RiverBuckets,
    turn: int,
    player: int,
    kind: int,
    opposition: Opposition,
    scratch: TableScratch,
) -> None:
    """Add what each hand earns on one kind of river, less what its cell's value gives it."""
    count, table, prices = buckets.per_lane, scratch.table, scratch.prices
    ranked, hole_cards = buckets.ranked[turn, player, kind], buckets.hole_cards[player]
    size, share = count * LANES, buckets.kind_shares[turn, kind]
    for place in range(buckets.ranked_counts[turn, player, kind]):
        hand, bucket = ranked[place, HAND], ranked[place, BUCKET] * LANES
        cards, loss = (
            np.float32(ranked[place, FREE_CARDS]),
            load(table, (count + _LOSS) * size + bucket),
        )
        gain = load(scratch.whole, bucket) - load(scratch.whole, size + bucket) * load(
            opposition.met, hand * LANES
        )
        for side in range(2):
            gain = gain - load(prices, hole_cards[hand, side] * size + bucket)
        # The same two cards in the other range were taken away twice.
        twin = load(opposition.by_hand, hole_cards[hand, 2] * LANES) * spread(share * cards)
        gain = gain + (load(table, bucket * count + bucket) + loss) * twin
        win = load(table, (count + _WIN) * size + bucket)
        gain = gain + win * unblocked(scratch.sums, ranked[place], WEAKER)
        gain = gain + loss * unblocked(scratch.sums, ranked[place], NO_STRONGER)
        add_to(scratch.gains, hand * LANES, gain * spread(cards))


@bare_helper
def add_to(sums: Singles, at: int, more: Lanes) -> None:
    store(sums, at, load(sums, at) + more)


@bare_helper
def clear(sums: Singles) -> None:
    for at in range(0, len(sums), LANES):
        store(sums, at, spread(0))
