"""What a walk does at one decision: splitting a reach, learning, measuring, or playing its locks."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from pokermath.kernels.arrays import Integers
from pokermath.kernels.jit import bare_helper, bare_kernel
from pokermath.kernels.lanes import (
    LANES,
    WHOLE_FRACTION,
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
from pokermath.postflop.solver.endings import Memory, with_width
from pokermath.postflop.solver.layout import (
    FIRST_SLOT,
    LOCK,
    PLAYER,
    REACH_ROW,
    ROW,
    SLOT,
    SLOTS,
    Layout,
    children_of,
)
from pokermath.postflop.solver.learning import Lesson, Walk, lesson_from

# Added to every weight, it makes a hand with no regrets play evenly. It also keeps discounted
# numbers clear of denormal floats, which are very slow.
TINY = 1e-15

Rows = Sequence[int] | Integers  # where each child's row starts
_Step = Callable[[Layout, Memory, Walk, int, int], None]


def _for_each_shape(step: Callable[[Layout, Memory, Walk, int, int, Rows], None]) -> _Step:
    """Compile a step apart for two actions and for three, and for each width of slot.

    Its loops then have no branches, and its rows stay in registers.
    """
    inlined = bare_helper(step)

    @bare_helper
    def by_width(
        layout: Layout, memory: Memory, walk: Walk, node: int, board: int, rows: Rows
    ) -> None:
        if memory.is_narrow:
            inlined(layout, with_width(memory, np.bool_(True)), walk, node, board, rows)
        else:
            inlined(layout, with_width(memory, np.bool_(False)), walk, node, board, rows)

    @bare_helper
    def by_count(layout: Layout, memory: Memory, walk: Walk, node: int, board: int) -> None:
        rows = layout.child_rows[children_of(layout, node)]
        if len(rows) == 2:
            by_width(layout, memory, walk, node, board, (rows[0], rows[1]))
        elif len(rows) == 3:
            by_width(layout, memory, walk, node, board, (rows[0], rows[1], rows[2]))
        else:
            by_width(layout, memory, walk, node, board, rows)

    return by_count


@_for_each_shape
def learn_decision(
    layout: Layout, memory: Memory, walk: Walk, node: int, board: int, rows: Rows
) -> None:
    """At one of the walker's decisions, find each hand's value and update its regrets."""
    regrets, values = memory.regrets, memory.values
    row = layout.nodes[node, ROW] * layout.widths[2]
    slot = layout.boards[board, FIRST_SLOT] + layout.nodes[node, SLOT]
    ahead, zero, one, tiny = layout.boards[board, SLOTS], spread(0), spread(1), spread(TINY)
    for hand in range(0, layout.widths[walk.player], LANES):
        total, value, best = zero, zero, load(values, rows[0] + hand)
        for action, child in enumerate(rows):
            regret = load_regrets(regrets, slot + action * LANES, memory.is_narrow)
            weight = if_greater(regret, tiny, regret, tiny)
            worth = load(values, child + hand)
            total, value = total + weight, value + weight * worth
            best = if_greater(worth, best, worth, best)
        scale = one / total
        lesson = lesson_from(walk, value * scale, best, total)
        store(values, row + hand, lesson.worth)
        for child in rows:
            fetch_slot(memory, regrets, slot + ahead)
            regret = load_regrets(regrets, slot, memory.is_narrow)
            played = if_greater(regret, tiny, regret, tiny) * scale
            if walk.step > 0:
                fetch_slot(memory, memory.averages, slot + ahead)
            _update(memory, walk, slot, regret, played, load(values, child + hand), lesson)
            slot += LANES


@_for_each_shape
def split_reach(
    layout: Layout, memory: Memory, walk: Walk, node: int, board: int, rows: Rows
) -> None:
    """At one of the opponent's decisions, share each hand's reach among the actions."""
    weights = memory.regrets if walk.is_learning else memory.averages
    source = layout.nodes[node, REACH_ROW + walk.player] * layout.widths[2]
    slot = layout.boards[board, FIRST_SLOT] + layout.nodes[node, SLOT]
    ahead, zero, tiny = layout.boards[board, SLOTS], spread(0), spread(TINY)
    for hand in range(0, layout.widths[1 - walk.player], LANES):
        total = zero
        for action in range(len(rows)):
            fetch_slot(memory, weights, slot + action * LANES + ahead)
            weight = weight_at(memory, walk, slot + action * LANES)
            total = total + if_greater(weight, tiny, weight, tiny)
        reach = load(memory.reaches, source + hand) / total
        for child in rows:
            weight = weight_at(memory, walk, slot)
            played = reach * if_greater(weight, tiny, weight, tiny)
            store(memory.reaches, child + hand, if_greater(played, tiny, played, zero))
            slot += LANES


@bare_helper
def _update(
    memory: Memory,
    walk: Walk,
    slot: int,
    regret: Lanes,
    played: Lanes,
    worth: Lanes,
    lesson: Lesson,
) -> None:
    if walk.step > 0:
        whole, nudge = (WHOLE_FRACTION, walk.dither) if memory.is_narrow else (1, TINY)
        added = played * spread(walk.step * whole) + spread(nudge)
        average = load_fractions(memory.averages, slot, memory.is_narrow)
        average = average * spread(1 - walk.step) + added
        store_fractions(memory.averages, slot, memory.is_narrow, average)
    keep = if_greater(regret, spread(0), lesson.keep_gains, spread(walk.keep_losses))
    gain = (worth - lesson.baseline) * lesson.pace - spread(TINY)
    store_regrets(memory.regrets, slot, memory.is_narrow, regret * keep + gain)


@bare_helper
def fetch_slot(memory: Memory, kept: NDArray[np.uint16], slot: int) -> None:
    prefetch(kept, slot if memory.is_narrow else 2 * slot)


@bare_helper
def weight_at(memory: Memory, walk: Walk, slot: int) -> Lanes:
    if walk.is_learning:
        return load_regrets(memory.regrets, slot, memory.is_narrow)
    return load_fractions(memory.averages, slot, memory.is_narrow)


@bare_helper
def lock_at(layout: Layout, node: int, board: int) -> int:
    """Where its weights start in `Layout.locks`, or -1."""
    lock = layout.nodes[node, LOCK]
    return -1 if lock < 0 else int(layout.lock_starts[lock, board])


@bare_kernel
def play_locked(layout: Layout, memory: Memory, walk: Walk, node: int, board: int) -> None:
    """A decision with locks, on the way down for the opponent or up for the walker.

    What the locks leave of each hand is shared among the free actions, as at any other decision.
    """
    nodes, stride, locks, values = layout.nodes, layout.widths[2], layout.locks, memory.values
    row, rows = nodes[node, ROW] * stride, layout.child_rows[children_of(layout, node)]
    count = len(rows)
    slot, lock = layout.boards[board, FIRST_SLOT] + nodes[node, SLOT], lock_at(layout, node, board)
    zero, tiny, is_own = spread(0), spread(TINY), nodes[node, PLAYER] == walk.player
    bests = values if walk.is_learning else memory.bests
    if is_own and not walk.is_learning:
        measure_decision(layout, memory, walk.player, node, board)
    for hand in range(0, layout.widths[nodes[node, PLAYER]], LANES):
        # Of the free actions: their weights, their mean value, and the best. And of the locked ones.
        total, free_value, free_best = spread(TINY**2), zero, spread(-1e30)
        left, locked_value, locked_best = spread(1), zero, zero
        for action in range(count):
            at = rows[action] + hand
            fixed, best = load(locks, lock + action * LANES), load(bests, at)
            weight = weight_at(memory, walk, slot + action * LANES)
            weight = if_greater(zero, fixed, if_greater(weight, tiny, weight, tiny), zero)
            total, free_value = total + weight, free_value + weight * load(values, at)
            free_best = if_greater(
                zero, fixed, if_greater(best, free_best, best, free_best), free_best
            )
            fixed = if_greater(fixed, zero, fixed, zero)
            left, locked_value = left - fixed, locked_value + fixed * load(values, at)
            locked_best = locked_best + fixed * best
        left = if_greater(left, spread(1e-5), left, zero)
        lesson = lesson_from(walk, free_value / total, free_best, total)
        if not walk.is_learning:
            store(memory.bests, row + hand, locked_best + left * free_best)
        elif is_own:
            store(values, row + hand, locked_value + left * lesson.worth)
        for action in range(count if walk.is_learning else 0):
            at, own = rows[action] + hand, slot + action * LANES
            fixed, regret = load(locks, lock + action * LANES), weight_at(memory, walk, own)
            played = if_greater(
                zero, fixed, left * if_greater(regret, tiny, regret, tiny) / total, fixed
            )
            if is_own:
                _update(memory, walk, own, regret, played, load(values, at), lesson)
            else:
                reach = played * load(
                    memory.reaches, nodes[node, REACH_ROW + walk.player] * stride + hand
                )
                store(memory.reaches, at, if_greater(reach, tiny, reach, zero))
        slot, lock = slot + count * LANES, lock + count * LANES


@bare_helper
def measure_decision(layout: Layout, memory: Memory, player: int, node: int, board: int) -> None:
    nodes, stride = layout.nodes, layout.widths[2]
    slot = layout.boards[board, FIRST_SLOT] + nodes[node, SLOT]
    row, rows = nodes[node, ROW] * stride, layout.child_rows[children_of(layout, node)]
    count = len(rows)
    for hand in range(0, layout.widths[player], LANES):
        total, value, best = spread(0), spread(0), spread(-np.inf)
        for action in range(count):
            at, weight = (
                rows[action] + hand,
                load_fractions(memory.averages, slot, memory.is_narrow),
            )
            fetch_slot(memory, memory.averages, slot + layout.boards[board, SLOTS])
            total, value = total + weight, value + weight * load(memory.values, at)
            best = if_greater(load(memory.bests, at), best, load(memory.bests, at), best)
            slot += LANES
        store(memory.values, row + hand, value / total)
        store(memory.bests, row + hand, best)
