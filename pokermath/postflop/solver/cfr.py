"""One player's walk of the tree: the opponent's reach goes down, and values come back up.

To learn, both play their current strategies and the walker's regrets are updated, by the rule in
`learning.py`. To measure, both play their average strategies, and a best response is valued alongside.

A flop's slots are far larger than the caches, and are read in runs too short for the processor to
foresee. So each read also asks for the same slot of the next board, which halves an iteration's time.
"""

from pokermath.kernels.arrays import Integers, Singles
from pokermath.kernels.jit import bare_helper, bare_kernel
from pokermath.kernels.lanes import (
    LANES,
    load,
    spread,
    store,
)
from pokermath.postflop.solver.endings import Memory, value_endings
from pokermath.postflop.solver.layout import (
    DEAL,
    END_CHILD,
    END_NODE,
    ENDING,
    FIRST_CHILD,
    FIRST_NODE,
    IS_SYMMETRIC,
    PARENT_ROW,
    PLAYER,
    ROW,
    STREET,
    Layout,
    children_of,
)
from pokermath.postflop.solver.learning import Walk, learning
from pokermath.postflop.solver.regrets import (
    learn_decision,
    lock_at,
    measure_decision,
    play_locked,
    split_reach,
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
def best_gain(ranges: Singles, player: int, bests: Singles, values: Singles) -> float:
    """After measuring, return what the player's range would gain by a best response."""
    gained = 0.0
    for hand, weight in enumerate(ranges[player]):
        gained += weight * (bests[hand] - values[hand]) if weight else 0.0
    return gained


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
    nodes, other, stride = layout.nodes, 1 - walk.player, layout.widths[2]
    for node in range(layout.chunks[chunk, FIRST_NODE], layout.chunks[chunk, END_NODE]):
        if nodes[node, PLAYER] == other and walk.is_learning and lock_at(layout, node, board) >= 0:
            play_locked(layout, memory, walk, node, board)
        elif nodes[node, PLAYER] == other:
            split_reach(layout, memory, walk, node, board)
        elif nodes[node, PLAYER] == DEAL:
            row = nodes[node, ROW] * stride
            for hand in range(0, stride, LANES):
                store(memory.values, row + hand, spread(0))
                store(memory.bests, row + hand, spread(0))


@bare_kernel
def ascend(layout: Layout, memory: Memory, walk: Walk, chunk: int, board: int) -> None:
    nodes, values, bests = layout.nodes, memory.values, memory.bests
    player, stride = walk.player, layout.widths[2]
    width, chance = layout.widths[player], spread(layout.chances[board])
    is_symmetric = layout.boards[board, IS_SYMMETRIC] and layout.boards[board, STREET] < RIVER

    for node in range(layout.chunks[chunk, END_NODE] - 1, layout.chunks[chunk, FIRST_NODE] - 1, -1):
        row, actor = nodes[node, ROW] * stride, nodes[node, PLAYER]
        if actor == ENDING and not walk.is_learning:
            _copy(values, row, bests, row, width)
        if actor == player and lock_at(layout, node, board) >= 0:
            play_locked(layout, memory, walk, node, board)
        elif actor == player and walk.is_learning:
            learn_decision(layout, memory, walk, node, board)
        elif actor == player:
            measure_decision(layout, memory, player, node, board)
        for layer in range(1 if walk.is_learning else 2):
            rows = bests if layer else values
            if actor == 1 - player:
                _add_up(rows, layout.child_rows[children_of(layout, node)], row, width)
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
def _add_up(rows: Singles, children: Integers, row: int, width: int) -> None:
    """An opponent's decision is worth the sum of its children, which each have a share of the reach."""
    total = children[0]
    if len(children) == 1:
        _copy(rows, total, rows, row, width)
    for child in children[1:]:
        for hand in range(0, width, LANES):
            store(rows, row + hand, load(rows, total + hand) + load(rows, child + hand))
        total = row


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
