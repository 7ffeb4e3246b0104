"""One player's walk of the tree: the opponent's reach goes down, and values come back up.

To learn, both play their current strategies and the walker's regrets are updated, as in discounted
CFR. To measure, both play their average strategies, and a best response is valued alongside.

A flop's slots are far larger than the caches, and are read in runs too short for the processor to
foresee. So each read also asks for the same slot of the next board, which halves an iteration's time.
"""

from pokermath.kernels.jit import bare_helper, bare_kernel
from pokermath.kernels.lanes import (
    LANES,
    if_greater,
    load,
    spread,
    store,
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
    PARENT_ROW,
    PLAYER,
    REACH_ROW,
    ROW,
    SLOT,
    SLOTS,
    STREET,
    Layout,
    Singles,
    child_row,
)
from pokermath.postflop.solver.regrets import (
    TINY,
    Walk,
    fetch_slot,
    learn_decision,
    learning,
    lock_at,
    measure_decision,
    play_locked,
    weight_at,
)
from pokermath.postflop.tree.nodes import RIVER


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
            walk_game(layout, memory, learning(player, iteration))


@bare_kernel
def walk_game(layout: Layout, memory: Memory, walk: Walk) -> None:
    """One walk of a game that starts on the turn or the river."""
    begin(layout, memory, walk.player)
    # The first board, as a variable: a literal would compile the walk again.
    walk_board(layout, memory, walk, walk.player - walk.player)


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
    nodes, reaches = layout.nodes, memory.reaches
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
        if nodes[node, PLAYER] == other and walk.is_learning and lock_at(layout, node, board) >= 0:
            play_locked(layout, memory, walk, node, board)
        elif nodes[node, PLAYER] == other:
            slot = layout.boards[board, FIRST_SLOT] + nodes[node, SLOT]
            for hand in range(0, width, LANES):
                total = zero
                for action in range(count):
                    fetch_slot(memory, weights, slot + action * LANES + ahead)
                    weight = weight_at(memory, walk, slot + action * LANES)
                    total = total + if_greater(weight, tiny, weight, tiny)
                reach = load(reaches, source + hand) / total
                for action in range(count):
                    weight = weight_at(memory, walk, slot + action * LANES)
                    played = reach * if_greater(weight, tiny, weight, tiny)
                    store(
                        reaches,
                        child_row(layout, first + action, stride) + hand,
                        if_greater(played, tiny, played, zero),
                    )
                slot += count * LANES
        elif nodes[node, PLAYER] == DEAL:
            for hand in range(0, stride, LANES):
                store(memory.values, row + hand, zero)
                store(memory.bests, row + hand, zero)


@bare_kernel
def ascend(layout: Layout, memory: Memory, walk: Walk, chunk: int, board: int) -> None:
    nodes, values, bests = layout.nodes, memory.values, memory.bests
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
        if actor == player and lock_at(layout, node, board) >= 0:
            play_locked(layout, memory, walk, node, board)
        elif actor == player and walk.is_learning:
            # With the usual counts written out, the compiler unrolls the loops over actions.
            if count == 2:
                learn_decision(layout, memory, walk, node, board, 2)
            elif count == 3:
                learn_decision(layout, memory, walk, node, board, 3)
            else:
                learn_decision(layout, memory, walk, node, board, count)
        elif actor == player:
            measure_decision(layout, memory, player, node, board)
        for layer in range(1 if walk.is_learning else 2):
            rows = bests if layer else values
            if actor == 1 - player:
                for hand in range(0, width, LANES):
                    total = zero
                    for child in range(first, first + count):
                        total = total + load(rows, child_row(layout, child, stride) + hand)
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
