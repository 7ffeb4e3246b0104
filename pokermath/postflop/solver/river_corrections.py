"""What a hand's own two cards add to the value of its cells on the simplified rivers.

Cells know nothing of card removal, or of which of two hands in one bucket wins. So every few
iterations the rivers' strategies are turned into a table of what each bucket wins from each other
bucket. A hand's blockers take known weights out of the opponent's buckets, and the table prices them.
A sweep from the weakest hand to the strongest then settles the showdowns within each bucket.

As in `simple_rivers.py`, the work on hands has one betting line in each lane.
"""

from typing import NamedTuple

from pokermath.kernels.arrays import Integers, Singles
from pokermath.kernels.jit import bare_helper, bare_kernel
from pokermath.kernels.lanes import LANES, Lanes, load, spread, store, transpose
from pokermath.postflop.solver.cfr import Walk, descend
from pokermath.postflop.solver.endings import Memory
from pokermath.postflop.solver.layout import ENDINGS, FIRST_STAKE, Layout
from pokermath.postflop.solver.river_buckets import ANY_CARD, UNRANKED, RiverBuckets

# A table has a row for each bucket, and then these: what a win within one's own bucket adds to the
# tie that the cells count, and what a loss takes from it.
_WIN, _LOSS, EXTRA_ROWS = range(3)


class TableScratch(NamedTuple):
    """One thread's working space. The last five hold a vector of lines for each entry."""

    paths: Singles  # by row: how often each cell plays that far. The rows of the openings hold 1
    tables: Singles  # [line, row, their cell]
    turned: Singles  # [row, their cell]
    table: Singles  # [row, their bucket] for one kind of river, and then each bucket's whole value
    by_card: Singles  # [card or ANY_CARD, their bucket]: the opponent's reach that holds the card
    prices: Singles  # [card or ANY_CARD]: what those hands are worth to one bucket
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
            descend(
                rivers, memory, Walk(walker, walk.is_learning, 0.0, 0.0, 0.0), chunk, chunk - chunk
            )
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
    count, table, zero = buckets.per_lane, scratch.table, spread(0)
    rows = count + EXTRA_ROWS
    for at in range(0, rows * width, LANES):
        transpose(
            scratch.tables,
            first * rows * width + at,
            rows * width,
            scratch.turned,
            at * LANES,
            LANES,
        )
    clear(scratch.gains)
    for kind in range(buckets.kinds[turn]):
        for row in range(rows):
            whole = zero
            for bucket in range(count):
                cell = bucket * LANES + buckets.lanes[turn, kind]
                payoff = load(scratch.turned, (row * width + cell) * LANES)
                store(table, (row * count + bucket) * LANES, payoff)
                whole = whole + payoff * load(opposition.by_cell, cell * LANES)
            store(table, (rows * count + row) * LANES, whole)
        _add_showdowns(buckets, turn, player, kind, opposition.by_hand, scratch)
        _add_blockers(buckets, turn, player, kind, opposition, scratch)


@bare_helper
def _add_showdowns(
    buckets: RiverBuckets,
    turn: int,
    player: int,
    kind: int,
    by_hand: Singles,
    scratch: TableScratch,
) -> None:
    """Sum the opponent's reach into `by_card`, weakest first. Each hand looks at the sums on the way.

    It wins against what has been added before its ties. It avoids a loss against those and the ties.
    """
    other, count, by_card = 1 - player, buckets.per_lane, scratch.by_card
    own, theirs = buckets.ranked[turn, player, kind], buckets.ranked[turn, other, kind]
    clear(by_card)
    place = added = rank = 0
    while rank != UNRANKED:
        rank, start = own[place, 0], place
        for row in (_WIN, _LOSS):
            while theirs[added, 0] < min(rank + row, UNRANKED):
                _, hand, bucket, cards = theirs[added]
                reach = load(by_hand, hand * LANES) * spread(buckets.shares[turn, 0, kind] * cards)
                high, low, _ = buckets.hole_cards[other, hand]
                for card in (high, low, ANY_CARD):
                    add_to(by_card, (card * count + bucket) * LANES, reach)
                added += 1
            place = start
            while own[place, 0] == rank != UNRANKED:
                _, hand, bucket, cards = own[place]
                stake = load(scratch.table, ((count + row) * count + bucket) * LANES) * spread(
                    cards
                )
                add_to(
                    scratch.gains,
                    hand * LANES,
                    stake * _met(buckets, player, hand, bucket, by_card),
                )
                place += 1


@bare_helper
def _add_blockers(
    buckets: RiverBuckets,
    turn: int,
    player: int,
    kind: int,
    opposition: Opposition,
    scratch: TableScratch,
) -> None:
    """Price the hands that each hand blocks, less what its cell's value already allows for them."""
    count, rows = buckets.per_lane, buckets.per_lane + EXTRA_ROWS
    table, by_card, prices = scratch.table, scratch.by_card, scratch.prices
    own, share = buckets.ranked[turn, player, kind], buckets.shares[turn, 0, kind]
    per_total, place = spread(1) / load(opposition.met, opposition.total_at), 0
    for bucket in range(count):
        row, whole = bucket * count * LANES, load(table, (rows * count + bucket) * LANES)
        # The sweep credited the hands that one doesn't lose to, so all of the bucket is charged here.
        loss = load(table, ((count + _LOSS) * count + bucket) * LANES)
        for card in buckets.held_cards[player]:
            if card < 0:
                break
            holding = card * count * LANES
            price = spread(0) - loss * load(by_card, holding + bucket * LANES)
            for at in range(0, count * LANES, LANES):
                price = price + load(table, row + at) * load(by_card, holding + at)
            store(prices, card * LANES, price)
        tie = load(table, row + bucket * LANES) * spread(share)
        while own[place, 0] != UNRANKED and own[place, 2] == bucket:
            _, hand, _, cards = own[place]
            high, low, twin = buckets.hole_cards[player, hand]
            gain = load(prices, ANY_CARD * LANES) - whole * per_total * load(
                opposition.met, hand * LANES
            )
            gain = gain - load(prices, high * LANES) - load(prices, low * LANES)
            # The same two cards in the other range were taken away twice.
            gain = gain + tie * spread(cards) * load(opposition.by_hand, twin * LANES)
            add_to(scratch.gains, hand * LANES, gain * spread(cards))
            place += 1


@bare_helper
def _met(buckets: RiverBuckets, player: int, hand: int, bucket: int, by_card: Singles) -> Lanes:
    """Return the part of a bucket's sums that has neither of this hand's cards."""
    (high, low, _), count = buckets.hole_cards[player, hand], buckets.per_lane
    blocked = load(by_card, (high * count + bucket) * LANES) + load(
        by_card, (low * count + bucket) * LANES
    )
    return load(by_card, (ANY_CARD * count + bucket) * LANES) - blocked


@bare_helper
def add_to(sums: Singles, at: int, more: Lanes) -> None:
    store(sums, at, load(sums, at) + more)


@bare_helper
def clear(sums: Singles) -> None:
    for at in range(0, len(sums), LANES):
        store(sums, at, spread(0))
