"""What a walk does at one decision: updating its regrets, measuring it, or playing its locks."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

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
from pokermath.postflop.solver.endings import Memory
from pokermath.postflop.solver.layout import (
    CHILDREN,
    FIRST_CHILD_ROW,
    FIRST_SLOT,
    LOCK,
    PLAYER,
    REACH_ROW,
    ROW,
    SLOT,
    SLOTS,
    Layout,
    child_row,
)

# Added to every weight, it makes a hand with no regrets play evenly. It also keeps discounted
# numbers clear of denormal floats, which are very slow.
TINY = 1e-15
_GOLDEN_RATIO = 1.618033988749895  # the fractions of its multiples are evenly spread


class Walk(NamedTuple):
    player: int
    is_learning: bool
    keep_gains: float  # the discounts on positive regrets,
    keep_losses: float  # and on negative ones
    step: float  # this iteration's share of the average strategy, or 0 if none is kept
    # Added to 16-bit averages. Without it, steps that are too small to round to anything would be lost,
    # and so a bad action would never fall below a floor.
    dither: float


@bare_kernel
def learning(player: int, iteration: int) -> Walk:
    """In the average, iteration n counts n^5. The step is that over the sum of fifth powers so far."""
    past, now = (iteration - 1.0) ** 1.3, float(iteration)
    step = 12 * now**3 / ((now + 1) ** 2 * (2 * now**2 + 2 * now - 1))
    dither = 0.98 * (now * _GOLDEN_RATIO % 1 - 0.5) / WHOLE_FRACTION
    return Walk(player, True, past / (past + 1), 0.4, step, dither)


@bare_helper
def learn_decision(
    layout: Layout, memory: Memory, walk: Walk, node: int, board: int, count: int
) -> None:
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
            value = value + weight * load(values, child_row(layout, first + action, stride) + hand)
        scale = one / total
        value = value * scale
        store(values, row + hand, value)
        for action in range(count):
            fetch_slot(memory, regrets, slot + ahead)
            if walk.step:
                fetch_slot(memory, memory.averages, slot + ahead)
            regret = load_regrets(regrets, slot, memory.is_narrow)
            gain = load(values, child_row(layout, first + action, stride) + hand) - value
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
        average = average + spread(walk.step) * (played - average)
        average = average + spread(walk.dither if memory.is_narrow else TINY)
        store_fractions(memory.averages, slot, memory.is_narrow, average)
    keep = if_greater(regret, spread(0), spread(walk.keep_gains), spread(walk.keep_losses))
    store_regrets(memory.regrets, slot, memory.is_narrow, regret * keep + gain - tiny)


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
    row, first, count = (
        nodes[node, ROW] * stride,
        nodes[node, FIRST_CHILD_ROW],
        nodes[node, CHILDREN],
    )
    slot, lock = layout.boards[board, FIRST_SLOT] + nodes[node, SLOT], lock_at(layout, node, board)
    zero, tiny, is_own = spread(0), spread(TINY), nodes[node, PLAYER] == walk.player
    if is_own and not walk.is_learning:
        measure_decision(layout, memory, walk.player, node, board)
    for hand in range(0, layout.widths[nodes[node, PLAYER]], LANES):
        # Of the free actions: their weights, their mean value, and the best. And of the locked ones.
        total, free_value, free_best = spread(TINY**2), zero, spread(-1e30)
        left, locked_value, locked_best = spread(1), zero, zero
        for action in range(count):
            at = child_row(layout, first + action, stride) + hand
            fixed, best = load(locks, lock + action * LANES), load(memory.bests, at)
            weight = weight_at(memory, walk, slot + action * LANES)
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
            at, own = child_row(layout, first + action, stride) + hand, slot + action * LANES
            fixed, regret = load(locks, lock + action * LANES), weight_at(memory, walk, own)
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
def measure_decision(layout: Layout, memory: Memory, player: int, node: int, board: int) -> None:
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
                child_row(layout, first + action, stride) + hand,
                load_fractions(memory.averages, slot, memory.is_narrow),
            )
            fetch_slot(memory, memory.averages, slot + layout.boards[board, SLOTS])
            total, value = total + weight, value + weight * load(memory.values, at)
            best = if_greater(load(memory.bests, at), best, load(memory.bests, at), best)
            slot += LANES
        store(memory.values, row + hand, value / total)
        store(memory.bests, row + hand, best)
