"""One player's walk of the tree: the opponent's reach goes down, and values come back up.

To learn, both play their current strategies and the walker's regrets are updated, as in discounted
CFR. To measure, both play their average strategies, and a best response is valued alongside.
"""

from typing import NamedTuple

import numpy as np

from pokermath.kernels.jit import helper, kernel
from pokermath.kernels.lanes import LANES, if_greater, load, spread, store
from pokermath.postflop.endings import Memory, value_endings
from pokermath.postflop.layout import (
    CHILDREN,
    DEAL,
    END_CHILD,
    END_NODE,
    ENDING,
    FIRST_CHILD,
    FIRST_CHILD_ROW,
    FIRST_NODE,
    FIRST_SLOT,
    IS_SYMMETRIC,
    PARENT_ROW,
    PLAYER,
    ROW,
    SLOT,
    STREET,
    Layout,
    Singles,
)
from pokermath.postflop.tree import RIVER

# Added to every weight, it makes a hand with no regrets play evenly. It also keeps discounted
# numbers clear of denormal floats, which are very slow.
TINY = 1e-15


class Walk(NamedTuple):
    player: int
    is_learning: bool
    keep_gains: float  # the discounts on positive regrets,
    keep_losses: float  # on negative ones,
    keep_average: float  # and on the average strategy


@kernel
def walk_board(layout: Layout, memory: Memory, walk: Walk, board: int) -> None:
    """A turn with all its rivers, or one river. A flop is too long for one call."""
    boards = layout.boards
    is_river = boards[board, STREET] == RIVER
    if not is_river:
        descend(layout, memory, walk, layout.street_chunks[RIVER - 1], board)
    first, end = (
        (board, board + 1) if is_river else (boards[board, FIRST_CHILD], boards[board, END_CHILD])
    )
    for river in range(first, end):
        for chunk in range(layout.street_chunks[RIVER], layout.street_chunks[RIVER + 1]):
            descend(layout, memory, walk, chunk, river)
            ascend(layout, memory, walk, chunk, river)
    if not is_river:
        ascend(layout, memory, walk, layout.street_chunks[RIVER - 1], board)


@kernel
def descend(layout: Layout, memory: Memory, walk: Walk, chunk: int, board: int) -> None:
    nodes, child_rows, reaches = layout.nodes, layout.child_rows, memory.reaches
    other, stride = 1 - walk.player, layout.widths[2]
    width, zero, tiny = layout.widths[other], spread(0), spread(TINY)
    weights = memory.regrets if walk.is_learning else memory.averages

    for node in range(layout.chunks[chunk, FIRST_NODE], layout.chunks[chunk, END_NODE]):
        row, first, count = (
            nodes[node, ROW] * stride,
            nodes[node, FIRST_CHILD_ROW],
            nodes[node, CHILDREN],
        )
        if nodes[node, PARENT_ROW] >= 0:
            _copy(reaches, nodes[node, PARENT_ROW] * stride, reaches, row, width)
        if nodes[node, PLAYER] == walk.player:
            for child in range(first, first + count):
                _copy(reaches, row, reaches, child_rows[child] * stride, width)
        elif nodes[node, PLAYER] == other:
            slot = layout.boards[board, FIRST_SLOT] + nodes[node, SLOT]
            for hand in range(0, width, LANES):
                total = zero
                for action in range(count):
                    weight = load(weights, slot + action * LANES)
                    total = total + if_greater(weight, tiny, weight, tiny)
                reach = load(reaches, row + hand) / total
                for action in range(count):
                    weight = load(weights, slot + action * LANES)
                    played = reach * if_greater(weight, tiny, weight, tiny)
                    store(
                        reaches,
                        child_rows[first + action] * stride + hand,
                        if_greater(played, tiny, played, zero),
                    )
                slot += count * LANES
        elif nodes[node, PLAYER] == DEAL:
            for hand in range(0, stride, LANES):
                store(memory.values, row + hand, zero)
                store(memory.bests, row + hand, zero)
    value_endings(layout, memory, chunk, board, walk.player)


@kernel
def ascend(layout: Layout, memory: Memory, walk: Walk, chunk: int, board: int) -> None:
    nodes, child_rows, values, bests = layout.nodes, layout.child_rows, memory.values, memory.bests
    player, stride = walk.player, layout.widths[2]
    width, zero, chance = layout.widths[player], spread(0), spread(layout.chances[board])
    is_symmetric = layout.boards[board, IS_SYMMETRIC] and layout.boards[board, STREET] < RIVER

    for node in range(layout.chunks[chunk, END_NODE] - 1, layout.chunks[chunk, FIRST_NODE] - 1, -1):
        row, first, count = (
            nodes[node, ROW] * stride,
            nodes[node, FIRST_CHILD_ROW],
            nodes[node, CHILDREN],
        )
        actor, slot = nodes[node, PLAYER], layout.boards[board, FIRST_SLOT] + nodes[node, SLOT]
        if actor == ENDING and not walk.is_learning:
            _copy(values, row, bests, row, width)
        if actor == player and walk.is_learning:
            _learn(layout, memory, walk, node, slot)
        elif actor == player:
            _measure(layout, memory, player, node, slot)
        for layer in range(1 if walk.is_learning else 2):
            rows = bests if layer else values
            if actor == 1 - player:
                for hand in range(0, width, LANES):
                    total = zero
                    for child in range(first, first + count):
                        total = total + load(rows, child_rows[child] * stride + hand)
                    store(rows, row + hand, total)
            elif actor >= ENDING and is_symmetric:
                _share_among_twins(layout, rows, row, board, player)
            if nodes[node, PARENT_ROW] >= 0:
                parent = nodes[node, PARENT_ROW] * stride
                for hand in range(0, width, LANES):
                    store(
                        rows,
                        parent + hand,
                        load(rows, parent + hand) + chance * load(rows, row + hand),
                    )


@helper
def _learn(layout: Layout, memory: Memory, walk: Walk, node: int, slot: int) -> None:
    nodes, stride, regrets, values = layout.nodes, layout.widths[2], memory.regrets, memory.values
    row, first, count = (
        nodes[node, ROW] * stride,
        nodes[node, FIRST_CHILD_ROW],
        nodes[node, CHILDREN],
    )
    gains, losses, keep = (
        spread(walk.keep_gains),
        spread(walk.keep_losses),
        spread(walk.keep_average),
    )
    zero, one, tiny = spread(0), spread(1), spread(TINY)
    for hand in range(0, layout.widths[walk.player], LANES):
        total = value = zero
        for action in range(count):
            regret = load(regrets, slot + action * LANES)
            weight = if_greater(regret, tiny, regret, tiny)
            total = total + weight
            value = value + weight * load(values, layout.child_rows[first + action] * stride + hand)
        scale = one / total
        value = value * scale
        store(values, row + hand, value)
        for action in range(count):
            regret = load(regrets, slot)
            played = if_greater(regret, tiny, regret, tiny) * scale
            store(memory.averages, slot, load(memory.averages, slot) * keep + played + tiny)
            gain = load(values, layout.child_rows[first + action] * stride + hand) - value
            store(regrets, slot, regret * if_greater(regret, zero, gains, losses) + gain - tiny)
            slot += LANES


@helper
def _measure(layout: Layout, memory: Memory, player: int, node: int, slot: int) -> None:
    nodes, stride = layout.nodes, layout.widths[2]
    row, first, count = (
        nodes[node, ROW] * stride,
        nodes[node, FIRST_CHILD_ROW],
        nodes[node, CHILDREN],
    )
    for hand in range(0, layout.widths[player], LANES):
        total, value, best = spread(0), spread(0), spread(-np.inf)
        for action in range(count):
            at, weight = (
                layout.child_rows[first + action] * stride + hand,
                load(memory.averages, slot),
            )
            total, value = total + weight, value + weight * load(memory.values, at)
            best = if_greater(load(memory.bests, at), best, load(memory.bests, at), best)
            slot += LANES
        store(memory.values, row + hand, value / total)
        store(memory.bests, row + hand, best)


@helper
def _copy(source: Singles, start: int, target: Singles, to: int, width: int) -> None:
    for hand in range(0, width, LANES):
        store(target, to + hand, load(source, start + hand))


@helper
def _share_among_twins(layout: Layout, rows: Singles, row: int, board: int, player: int) -> None:
    """One card stood for all that are like it, so hands that are alike take their mean."""
    width = layout.widths[player]
    sums, counts = np.zeros(width), np.zeros(width)
    for hand in range(width):
        sums[layout.orbits[board, player, hand]] += rows[row + hand]
        counts[layout.orbits[board, player, hand]] += 1
    for hand in range(width):
        twin = layout.orbits[board, player, hand]
        rows[row + hand] = sums[twin] / counts[twin]
