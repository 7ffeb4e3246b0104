"""One player's walk of the tree: the opponent's reach goes down, and values come back up.

To learn, both play their current strategies and the walker's regrets are updated, as in discounted
CFR. To measure, both play their average strategies, and a best response is valued alongside.

A flop's slots are far larger than the caches, and are read in runs too short for the processor to
foresee. So each read also asks for the same slot of the next board, which halves an iteration's time.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokermath.kernels.jit import bare_helper, bare_kernel
from pokermath.kernels.lanes import (
    LANES,
    Lanes,
    if_greater,
    load,
    load_fractions,
    load_regrets,
    prefetch,
    spread,
    store,
    store_fractions,
    store_regrets,
)
from pokermath.postflop.solver.endings import Memory, value_endings
from pokermath.postflop.solver.layout import (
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
    LOCK,
    PARENT_ROW,
    PLAYER,
    REACH_ROW,
    ROW,
    SLOT,
    SLOTS,
    STREET,
    Layout,
    Singles,
)
from pokermath.postflop.tree.nodes import RIVER

# Added to every weight, it makes a hand with no regrets play evenly. It also keeps discounted
# numbers clear of denormal floats, which are very slow.
TINY = 1e-15


class Walk(NamedTuple):
    player: int
    is_learning: bool
    keep_gains: float  # the discounts on positive regrets,
    keep_losses: float  # and on negative ones
    step: float  # this iteration's share of the average strategy, or 0 if none is kept


@bare_kernel
def learning(player: int, iteration: int) -> Walk:
    """In the average, iteration n counts n^5. The step is that over the sum of fifth powers so far."""
    past, now = (iteration - 1.0) ** 1.3, float(iteration)
    step = 12 * now**3 / ((now + 1) ** 2 * (2 * now**2 + 2 * now - 1))
    return Walk(player, True, past / (past + 1), 0.4, step)


@bare_kernel
def begin(layout: Layout, memory: Memory, player: int) -> None:
    """Row 0 has the opponent's range, and takes the game's values."""
    for hand in range(0, layout.widths[2], LANES):
        store(memory.reaches, hand, load(layout.ranges, (1 - player) * layout.widths[2] + hand))
        store(memory.values, hand, spread(0))
        store(memory.bests, hand, spread(0))


@bare_kernel
def learn_boards(layout: Layout, memory: Memory, first: int, end: int) -> None:
    """These iterations of a game that starts on the turn or the river."""
    for iteration in range(first, end):
        for player in range(2):
            begin(layout, memory, player)
            # The first board, as a variable: a literal would compile the walk again.
            walk_board(layout, memory, learning(player, iteration), first - first)


@bare_kernel
def walk_board(layout: Layout, memory: Memory, walk: Walk, board: int) -> None:
    """A turn with all its rivers, or one river. A flop is too long for one call."""
    if layout.boards[board, STREET] == RIVER:
        walk_rivers(layout, memory, walk, board, board + 1)
        return
    chunk = layout.street_chunks[RIVER - 1]
    descend(layout, memory, walk, chunk, board)
    value_endings(layout, memory, chunk, board, walk.player)
    walk_rivers(
        layout, memory, walk, layout.boards[board, FIRST_CHILD], layout.boards[board, END_CHILD]
    )
    ascend(layout, memory, walk, chunk, board)


@bare_kernel
def walk_rivers(layout: Layout, memory: Memory, walk: Walk, first: int, end: int) -> None:
    """Walk these river boards, each of which adds its values to the rows that it was dealt from."""
    for river in range(first, end):
        for chunk in range(layout.street_chunks[RIVER], layout.street_chunks[RIVER + 1]):
            descend(layout, memory, walk, chunk, river)
            value_endings(layout, memory, chunk, river, walk.player)
            ascend(layout, memory, walk, chunk, river)


@bare_kernel
def descend(layout: Layout, memory: Memory, walk: Walk, chunk: int, board: int) -> None:
    nodes, child_rows, reaches = layout.nodes, layout.child_rows, memory.reaches
    other, stride = 1 - walk.player, layout.widths[2]
    width, zero, tiny = layout.widths[other], spread(0), spread(TINY)
    weights = memory.regrets if walk.is_learning else memory.averages
    ahead = layout.boards[board, SLOTS]

    for node in range(layout.chunks[chunk, FIRST_NODE], layout.chunks[chunk, END_NODE]):
        row, first, count = (
            nodes[node, ROW] * stride,
            nodes[node, FIRST_CHILD_ROW],
            nodes[node, CHILDREN],
        )
        source = nodes[node, REACH_ROW + walk.player] * stride
        if nodes[node, PLAYER] == other and walk.is_learning and _lock(layout, node, board) >= 0:
            _play_locked(layout, memory, walk, node, board)
        elif nodes[node, PLAYER] == other:
            slot = layout.boards[board, FIRST_SLOT] + nodes[node, SLOT]
            for hand in range(0, width, LANES):
                total = zero
                for action in range(count):
                    _fetch(memory, weights, slot + action * LANES + ahead)
                    weight = _weight(memory, walk, slot + action * LANES)
                    total = total + if_greater(weight, tiny, weight, tiny)
                reach = load(reaches, source + hand) / total
                for action in range(count):
                    weight = _weight(memory, walk, slot + action * LANES)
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


@bare_kernel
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
        actor = nodes[node, PLAYER]
        if actor == ENDING and not walk.is_learning:
            _copy(values, row, bests, row, width)
        if actor == player and _lock(layout, node, board) >= 0:
            _play_locked(layout, memory, walk, node, board)
        elif actor == player and walk.is_learning:
            # With the usual counts written out, the compiler unrolls the loops over actions.
            if count == 2:
                _learn(layout, memory, walk, node, board, 2)
            elif count == 3:
                _learn(layout, memory, walk, node, board, 3)
            else:
                _learn(layout, memory, walk, node, board, count)
        elif actor == player:
            _measure(layout, memory, player, node, board)
        for layer in range(1 if walk.is_learning else 2):
            rows = bests if layer else values
            if actor == 1 - player:
                for hand in range(0, width, LANES):
                    total = zero
                    for child in range(first, first + count):
                        total = total + load(rows, child_rows[child] * stride + hand)
                    store(rows, row + hand, total)
            elif actor >= ENDING and is_symmetric:
                _share_among_twins(layout, memory, rows, row, board, player)
            if nodes[node, PARENT_ROW] >= 0:
                parent = nodes[node, PARENT_ROW] * stride
                for hand in range(0, width, LANES):
                    store(
                        rows,
                        parent + hand,
                        load(rows, parent + hand) + chance * load(rows, row + hand),
                    )


@bare_helper
def _learn(layout: Layout, memory: Memory, walk: Walk, node: int, board: int, count: int) -> None:
    nodes, stride, regrets, values = layout.nodes, layout.widths[2], memory.regrets, memory.values
    row, first = nodes[node, ROW] * stride, nodes[node, FIRST_CHILD_ROW]
    slot, ahead = layout.boards[board, FIRST_SLOT] + nodes[node, SLOT], layout.boards[board, SLOTS]
    zero, one, tiny = spread(0), spread(1), spread(TINY)
    for hand in range(0, layout.widths[walk.player], LANES):
        total = value = zero
        for action in range(count):
            regret = load_regrets(regrets, slot + action * LANES, memory.is_narrow)
            weight = if_greater(regret, tiny, regret, tiny)
            total = total + weight
            value = value + weight * load(values, layout.child_rows[first + action] * stride + hand)
        scale = one / total
        value = value * scale
        store(values, row + hand, value)
        for action in range(count):
            _fetch(memory, regrets, slot + ahead)
            if walk.step:
                _fetch(memory, memory.averages, slot + ahead)
            regret = load_regrets(regrets, slot, memory.is_narrow)
            gain = load(values, layout.child_rows[first + action] * stride + hand) - value
            _update(
                memory, walk, slot, regret, if_greater(regret, tiny, regret, tiny) * scale, gain
            )
            slot += LANES


@bare_helper
def _update(
    memory: Memory, walk: Walk, slot: int, regret: Lanes, played: Lanes, gain: Lanes
) -> None:
    tiny = spread(TINY)
    if walk.step:
        average = load_fractions(memory.averages, slot, memory.is_narrow)
        average = average + spread(walk.step) * (played - average) + tiny
        store_fractions(memory.averages, slot, memory.is_narrow, average)
    keep = if_greater(regret, spread(0), spread(walk.keep_gains), spread(walk.keep_losses))
    store_regrets(memory.regrets, slot, memory.is_narrow, regret * keep + gain - tiny)


@bare_helper
def _fetch(memory: Memory, kept: NDArray[np.uint16], slot: int) -> None:
    prefetch(kept, slot if memory.is_narrow else 2 * slot)


@bare_helper
def _weight(memory: Memory, walk: Walk, slot: int) -> Lanes:
    if walk.is_learning:
        return load_regrets(memory.regrets, slot, memory.is_narrow)
    return load_fractions(memory.averages, slot, memory.is_narrow)


@bare_helper
def _lock(layout: Layout, node: int, board: int) -> int:
    """Where its weights start in `Layout.locks`, or -1."""
    lock = layout.nodes[node, LOCK]
    return -1 if lock < 0 else int(layout.lock_starts[lock, board])


@bare_kernel
def _play_locked(layout: Layout, memory: Memory, walk: Walk, node: int, board: int) -> None:
    """A decision with locks, on the way down for the opponent or up for the walker.

    What the locks leave of each hand is shared among the free actions, as at any other decision.
    """
    nodes, stride, locks, values = layout.nodes, layout.widths[2], layout.locks, memory.values
    row, first, count = (
        nodes[node, ROW] * stride,
        nodes[node, FIRST_CHILD_ROW],
        nodes[node, CHILDREN],
    )
    slot, lock = layout.boards[board, FIRST_SLOT] + nodes[node, SLOT], _lock(layout, node, board)
    zero, tiny, is_own = spread(0), spread(TINY), nodes[node, PLAYER] == walk.player
    if is_own and not walk.is_learning:
        _measure(layout, memory, walk.player, node, board)
    for hand in range(0, layout.widths[nodes[node, PLAYER]], LANES):
        # Of the free actions: their weights, their mean value, and the best. And of the locked ones.
        total, free_value, free_best = spread(TINY**2), zero, spread(-1e30)
        left, locked_value, locked_best = spread(1), zero, zero
        for action in range(count):
            at = layout.child_rows[first + action] * stride + hand
            fixed, best = load(locks, lock + action * LANES), load(memory.bests, at)
            weight = _weight(memory, walk, slot + action * LANES)
            weight = if_greater(zero, fixed, if_greater(weight, tiny, weight, tiny), zero)
            total, free_value = total + weight, free_value + weight * load(values, at)
            free_best = if_greater(
                zero, fixed, if_greater(best, free_best, best, free_best), free_best
            )
            fixed = if_greater(fixed, zero, fixed, zero)
            left, locked_value = left - fixed, locked_value + fixed * load(values, at)
            locked_best = locked_best + fixed * best
        left, free_value = if_greater(left, spread(1e-5), left, zero), free_value / total
        if not walk.is_learning:
            store(memory.bests, row + hand, locked_best + left * free_best)
        elif is_own:
            store(values, row + hand, locked_value + left * free_value)
        for action in range(count if walk.is_learning else 0):
            at, own = layout.child_rows[first + action] * stride + hand, slot + action * LANES
            fixed, regret = load(locks, lock + action * LANES), _weight(memory, walk, own)
            played = if_greater(
                zero, fixed, left * if_greater(regret, tiny, regret, tiny) / total, fixed
            )
            if is_own:
                _update(memory, walk, own, regret, played, load(values, at) - free_value)
            else:
                reach = played * load(
                    memory.reaches, nodes[node, REACH_ROW + walk.player] * stride + hand
                )
                store(memory.reaches, at, if_greater(reach, tiny, reach, zero))
        slot, lock = slot + count * LANES, lock + count * LANES


@bare_helper
def _measure(layout: Layout, memory: Memory, player: int, node: int, board: int) -> None:
    nodes, stride = layout.nodes, layout.widths[2]
    slot = layout.boards[board, FIRST_SLOT] + nodes[node, SLOT]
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
                load_fractions(memory.averages, slot, memory.is_narrow),
            )
            _fetch(memory, memory.averages, slot + layout.boards[board, SLOTS])
            total, value = total + weight, value + weight * load(memory.values, at)
            best = if_greater(load(memory.bests, at), best, load(memory.bests, at), best)
            slot += LANES
        store(memory.values, row + hand, value / total)
        store(memory.bests, row + hand, best)


@bare_helper
def _copy(source: Singles, start: int, target: Singles, to: int, width: int) -> None:
    for hand in range(0, width, LANES):
        store(target, to + hand, load(source, start + hand))


@bare_helper
def _share_among_twins(
    layout: Layout, memory: Memory, rows: Singles, row: int, board: int, player: int
) -> None:
    """One card stood for all that are like it, so hands that are alike take their mean."""
    width = layout.widths[player]
    sums, counts = memory.turned_reaches, memory.turned_values  # free between endings
    for hand in range(width):
        sums[hand] = counts[hand] = 0
    for hand in range(width):
        sums[layout.orbits[board, player, hand]] += rows[row + hand]
        counts[layout.orbits[board, player, hand]] += 1
    for hand in range(width):
        twin = layout.orbits[board, player, hand]
        rows[row + hand] = sums[twin] / counts[twin]
