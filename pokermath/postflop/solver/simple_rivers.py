"""Walking one turn over simplified rivers.

The turn is walked combo by combo. At each river line the opponent's reach is summed into cells (see
`river_buckets.py`), the river's betting is walked on the cells, and each hand takes the mean value of
its own cells. `river_corrections.py` adds what the cells can't know.

The mapping works on sixteen lines at a time, one in each lane.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokermath.kernels.arrays import Integers, Singles
from pokermath.kernels.jit import bare_helper, bare_kernel
from pokermath.kernels.lanes import LANES, Lanes, gather_turned, load, spread, store, transpose
from pokermath.postflop.solver.cfr import ascend, descend
from pokermath.postflop.solver.endings import Memory, value_endings
from pokermath.postflop.solver.layout import (
    ENDINGS,
    FIRST_ENDING,
    FIRST_STAKE,
    Layout,
)
from pokermath.postflop.solver.learning import Walk
from pokermath.postflop.solver.river_buckets import RiverBuckets
from pokermath.postflop.solver.river_corrections import (
    Opposition,
    TableScratch,
    add_to,
    clear,
    fill_tables,
    find_gains,
)
from pokermath.postflop.tree.nodes import RIVER

_TURN = RIVER - 1
# A hand sees 46 rivers, and an opposing hand is dealt with 46 of the 48.
_PER_RIVER = 48 / 46**2
_KEPT = 0.3  # of the weight of earlier corrections, when a new one is measured
# A correction is trusted less where a hand meets under this share of the opponent's reach.
_DOUBT = 0.01
_UNMET = 1e-9


class RiverLines(NamedTuple):
    """The betting lines that reach a river, padded to whole vectors."""

    layout: Layout  # their betting on cells. Row n is line n's opening
    reach_rows: Integers  # [walker, line]: where the opponent's reach starts, in the turn's rows
    deal_rows: Integers  # [line]: where its values go, in the turn's rows
    cell_rows: Integers  # [line]: where its row of cells starts
    ending_lines: Integers  # [ending]: the line that it belongs to
    used: int  # how many there are without the padding


class Scratch(NamedTuple):
    """One thread's working space. From `by_hand` to `met`, each entry is a vector of lines."""

    rivers: Memory  # with this turn's regrets
    errors: Singles  # [2, player, lines, hand]: this turn's corrections, and then their weights
    by_hand: Singles
    by_holding: Singles
    by_card: Singles
    by_cell: Singles
    met: Singles  # [lines, hand]: the opposing weight that each hand doesn't block, and then its total
    tables: TableScratch


@bare_helper
def on_turn(spare: Scratch, regrets: NDArray[np.uint16], errors: Singles) -> Scratch:
    """Return the same working space, with what one turn has learned."""
    rivers, _, by_hand, by_holding, by_card, by_cell, met, tables = spare
    rivers = _with(rivers, regrets, rivers.reaches)
    return Scratch(rivers, errors, by_hand, by_holding, by_card, by_cell, met, tables)


@bare_helper
def _with(memory: Memory, regrets: NDArray[np.uint16], reaches: Singles) -> Memory:
    _, averages, is_narrow, _, values, bests, turned_reaches, turned_values, sums = memory
    return Memory(
        regrets, averages, is_narrow, reaches, values, bests, turned_reaches, turned_values, sums
    )


@bare_kernel
def walk_turn(
    layout: Layout,
    memory: Memory,
    walk: Walk,
    turn: int,
    lines: RiverLines,
    buckets: RiverBuckets,
    scratch: Scratch,
    is_correcting: bool,
) -> None:
    """`turn` is a board of `layout`. The flop is board 0, so its place in `buckets` is one less."""
    chunk, player, rivers, zero = (
        layout.street_chunks[_TURN],
        walk.player,
        lines.layout,
        turn - turn,
    )
    descend(layout, memory, walk, chunk, turn)
    value_endings(layout, memory, chunk, turn, player)
    if is_correcting:
        paths = _with(scratch.rivers, scratch.rivers.regrets, scratch.tables.paths)
        fill_tables(
            rivers, paths, walk, lines.ending_lines, buckets.per_lane, scratch.tables.tables
        )
    for first in range(0, lines.used, LANES):
        _into_cells(layout, memory, player, turn - 1, first, lines, buckets, scratch)
        if is_correcting:
            _correct(layout, player, turn - 1, first, lines, buckets, scratch)
    for each in range(len(rivers.chunks)):
        descend(rivers, scratch.rivers, walk, each, zero)
        _value_endings(rivers, scratch.rivers, each, player)
        ascend(rivers, scratch.rivers, walk, each, zero)
    for first in range(0, lines.used, LANES):
        _out_of_cells(layout, memory, player, turn - 1, first, lines, buckets, scratch)
    ascend(layout, memory, walk, chunk, turn)


@bare_kernel
def _into_cells(
    layout: Layout,
    memory: Memory,
    player: int,
    turn: int,
    first: int,
    lines: RiverLines,
    buckets: RiverBuckets,
    scratch: Scratch,
) -> None:
    """Sum the opponent's reach into cells, and find how much of it each of the walker's hands meets."""
    other, zero, stride = 1 - player, spread(0), layout.widths[2]
    by_hand, by_card, by_cell = scratch.by_hand, scratch.by_card, scratch.by_cell
    for hand in range(0, layout.widths[other], LANES):
        gather_turned(memory.reaches, hand, lines.reach_rows[player, first:], by_hand, hand * LANES)
    holdings, width = buckets.holdings[turn], lines.layout.widths[0]
    by_holding, total = scratch.by_holding, zero
    clear(by_card)
    clear(by_cell)
    clear(by_holding[: buckets.holding_counts[turn, other] * LANES])
    for hand in range(layout.widths[other]):
        reach = load(by_hand, hand * LANES) if holdings[other, hand] else zero
        store(by_hand, hand * LANES, reach)
        total = total + reach
        add_to(by_holding, holdings[other, hand] * LANES, reach)
        for side in range(2):
            add_to(by_card, buckets.hole_cards[other, hand, side] * LANES, reach)
    kinds = buckets.kinds[turn]
    for holding in range(1, buckets.holding_counts[turn, other]):
        cells, cards = buckets.cells[turn, other, holding], buckets.cards[turn, other, holding]
        reach = load(by_holding, holding * LANES)
        for kind in range(kinds):
            add_to(by_cell, cells[kind] * LANES, reach * spread(cards[kind]))
    for cell in range(width):
        share = spread(buckets.lane_shares[turn, cell % LANES])
        store(by_cell, cell * LANES, load(by_cell, cell * LANES) * share)
    start = first * (stride + 1)
    store(scratch.met, start + stride * LANES, total + spread(_UNMET))
    for hand in range(layout.widths[player]):
        high, low, twin = buckets.hole_cards[player, hand]
        blocked = load(by_card, high * LANES) + load(by_card, low * LANES)
        met = total - blocked + load(by_hand, twin * LANES)
        store(scratch.met, start + hand * LANES, met if holdings[player, hand] else zero)
    for cell in range(0, width, LANES):
        transpose(by_cell, cell * LANES, LANES, scratch.rivers.reaches, first * width + cell, width)
        for line in range(first, first + LANES):
            store(scratch.rivers.values, line * width + cell, zero)


@bare_kernel
def _correct(
    layout: Layout,
    player: int,
    turn: int,
    first: int,
    lines: RiverLines,
    buckets: RiverBuckets,
    scratch: Scratch,
) -> None:
    """Measure what each hand's cards add to its cells, and blend that into the earlier measurements."""
    stride, keep = layout.widths[2], spread(_KEPT)
    met = scratch.met[first * (stride + 1) :]
    opposition = Opposition(scratch.by_hand, scratch.by_cell, met, stride * LANES)
    find_gains(buckets, turn, player, first, lines.layout.widths[0], opposition, scratch.tables)
    errors = scratch.errors[(player * len(lines.deal_rows) + first) * stride :]
    weights = errors[len(scratch.errors) // 2 :]
    doubt = load(met, stride * LANES) * spread(_DOUBT) + spread(_UNMET)
    for at in range(0, layout.widths[player] * LANES, LANES):
        kept = keep * load(weights, at)
        error = kept * load(errors, at) + load(scratch.tables.gains, at) * spread(_PER_RIVER)
        store(weights, at, kept + load(met, at) + doubt)
        store(errors, at, error / load(weights, at))


@bare_kernel
def _out_of_cells(
    layout: Layout,
    memory: Memory,
    player: int,
    turn: int,
    first: int,
    lines: RiverLines,
    buckets: RiverBuckets,
    scratch: Scratch,
) -> None:
    """Give each of the walker's hands its value at these lines' deal rows."""
    by_hand, by_cell, stride = scratch.by_hand, scratch.by_cell, layout.widths[2]
    for cell in range(0, lines.layout.widths[0], LANES):
        gather_turned(scratch.rivers.values, cell, lines.cell_rows[first:], by_cell, cell * LANES)
    start = first * (stride + 1)
    errors = (player * len(lines.deal_rows) + first) * stride
    scale = spread(_PER_RIVER) / load(scratch.met, start + stride * LANES)
    for holding in range(buckets.holding_counts[turn, player]):
        value = _sum_of_cells(by_cell, buckets, turn, player, holding) * scale
        store(scratch.by_holding, holding * LANES, value)
    for hands in range(0, layout.widths[player], LANES):
        for hand in range(hands, hands + LANES):
            value = load(scratch.by_holding, buckets.holdings[turn, player, hand] * LANES)
            value = value + load(scratch.errors, errors + hand * LANES)
            store(by_hand, (hand - hands) * LANES, value * load(scratch.met, start + hand * LANES))
        transpose(by_hand, 0, LANES, scratch.by_card, 0, LANES)
        for line in range(min(LANES, lines.used - first)):
            store(
                memory.values,
                lines.deal_rows[first + line] + hands,
                load(scratch.by_card, line * LANES),
            )


@bare_helper
def _sum_of_cells(
    by_cell: Singles, buckets: RiverBuckets, turn: int, player: int, holding: int
) -> Lanes:
    cells, cards = buckets.cells[turn, player, holding], buckets.cards[turn, player, holding]
    total = spread(0)
    for kind in range(buckets.kinds[turn]):
        total = total + load(by_cell, cells[kind] * LANES) * spread(cards[kind])
    return total


@bare_kernel
def _value_endings(rivers: Layout, memory: Memory, chunk: int, player: int) -> None:
    """Each bucket is one vector of rivers, and they lie from the weakest. Equal buckets tie."""
    width = rivers.widths[0]
    for done in range(rivers.chunks[chunk, ENDINGS]):
        ending = rivers.chunks[chunk, FIRST_STAKE] + done
        source = rivers.ending_reaches[player, ending]
        row = (rivers.chunks[chunk, FIRST_ENDING] + done) * width
        flat, showdown, split = rivers.stakes[player, :, ending]
        total = spread(0)
        for at in range(0, width, LANES):
            total = total + load(memory.reaches, source + at)
        value, for_a_tie = spread(flat) * total, spread(showdown + split)
        for at in range(0, width, LANES):
            tied = load(memory.reaches, source + at)
            store(memory.values, row + at, value + for_a_tie * tied)
            value = value + spread(2 * showdown) * tied
