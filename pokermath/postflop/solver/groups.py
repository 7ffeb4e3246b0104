"""Sharing the next street's boards among threads, through a run of walks.

The boards lie in fixed groups, and a thread that is free takes the next one. What each group adds to the
first street is kept apart and summed in order, so the answer doesn't depend on who walked it.

The thread that hands in a walk's last group finishes that walk and opens the next. The others wait in
their kernels, since waking a thread takes as long as a board does. None waits for another to come, so
threads can join and leave at any time.
"""

from math import ceil
from typing import NamedTuple

import numpy as np

from pokermath.kernels import atomics
from pokermath.kernels.arrays import Floats, Integers, Singles, aligned
from pokermath.kernels.jit import bare_helper, bare_kernel
from pokermath.kernels.lanes import LANES, load, spread, store
from pokermath.postflop.solver.cfr import ascend, begin, descend, walk_board
from pokermath.postflop.solver.endings import Memory, value_endings
from pokermath.postflop.solver.layout import (
    DEAL,
    END_CHILD,
    END_NODE,
    FIRST_CHILD,
    FIRST_ENDING,
    PLAYER,
    ROW,
    Layout,
)
from pokermath.postflop.solver.learning import Walk, walk_at

# Each group has this share of the boards that are left. The last are small, so threads end together.
_SHARE_OF_THE_REST = 1 / 3
_PATIENCE = 20_000  # times that a thread looks for a group before it leaves
OPEN, _HANDED_IN = range(2)

Share = tuple[int, int]  # which of how many equal parts of the boards a thread starts with


class Groups(NamedTuple):
    starts: Integers  # group g has the boards from [g] to [g + 1]
    boards_per_pause: int  # how many boards a thread walks before it pauses
    first_street: Memory
    deal_rows: Integers  # where the row starts, for each of the first street's deals
    added: Singles  # [group, values or bests, deal, hand]


class Run(NamedTuple):
    walks: Floats  # [number]: the fields of a `Walk`
    taken: Integers  # [group]: the number of the last walk in which a thread took it
    counts: Integers  # the number of the OPEN walk, and how many groups have been _HANDED_IN


def groups_of(layout: Layout, first_street: Memory, walks_per_pause: float) -> Groups:
    first, end = layout.boards[0, [FIRST_CHILD, END_CHILD]].tolist()
    starts, boards_per_pause = [first], ceil((end - first) * walks_per_pause)
    for half in (first + end) // 2, end:  # two threads each start on a half, so both must taper
        while left := half - starts[-1]:
            starts.append(starts[-1] + min(ceil(left * _SHARE_OF_THE_REST), boards_per_pause))
    nodes, stride = layout.nodes[: layout.chunks[0, END_NODE]], int(layout.widths[2])
    deal_rows = nodes[nodes[:, PLAYER] == DEAL, ROW] * stride
    added = aligned((len(starts) - 1) * 2 * len(deal_rows) * stride, np.float32)
    return Groups(np.array(starts), boards_per_pause, first_street, deal_rows, added)


def start_run(layout: Layout, groups: Groups, walks: list[Walk]) -> Run:
    run = Run(np.array(walks, float), np.full(len(groups.starts) - 1, -1), np.array([-1, 0]))
    open_next_walk(layout, groups, run)
    return run


@bare_kernel
def walk_groups(
    layout: Layout,
    own: Memory,
    groups: Groups,
    run: Run,
    share: Share,
    rows: Integers,
    kept: Singles,
) -> None:
    """Do one thread's part, in its `own` rows, until it is time to pause.

    Measuring leaves the values of these `rows` in `kept`, as [player, board, row, hand].
    """
    walked, number = 0, -1
    while walked < groups.boards_per_pause:
        number, group = take(layout, own, groups, run, share, number)
        if group < 0:
            return
        walk = walk_at(run.walks, number)
        for board in range(groups.starts[group], groups.starts[group + 1]):
            walk_board(layout, own, walk, board)
            walked += 1
            for at in range(0 if walk.is_learning else len(rows)):
                for hand in range(layout.widths[2]):
                    kept[walk.player, board - 1, at, hand] = own.values[rows[at] + hand]
        if hand_in(layout, own, walk, groups, run, group):
            finish_walk(layout, groups, walk)
            open_next_walk(layout, groups, run)


@bare_kernel
def open_next_walk(layout: Layout, groups: Groups, run: Run) -> None:
    """Take its reaches down the first street, and let the threads at its groups."""
    number = run.counts[OPEN] + 1
    if number < len(run.walks):
        walk, first = walk_at(run.walks, number), number - number  # a literal would compile again
        begin(layout, groups.first_street, walk.player)
        descend(layout, groups.first_street, walk, first, first)
        value_endings(layout, groups.first_street, first, first, walk.player)
    run.counts[_HANDED_IN] = 0
    atomics.add(run.counts, OPEN, 1)


@bare_kernel
def take(
    layout: Layout, own: Memory, groups: Groups, run: Run, share: Share, last_walk: int
) -> tuple[int, int]:
    """Return the open walk's number and a group of it, or -1 if none comes free."""
    for _ in range(_PATIENCE):
        number = atomics.read(run.counts, OPEN)
        if number == len(run.walks):
            break
        group = _claim(groups, run, share, number)
        if group >= 0:
            if number != last_walk:
                for at in range(0, layout.chunks[1, FIRST_ENDING] * layout.widths[2], LANES):
                    store(own.reaches, at, load(groups.first_street.reaches, at))
            return number, group
    return last_walk, -1


@bare_helper
def _claim(groups: Groups, run: Run, share: Share, number: int) -> int:
    """A thread takes its own share in order, and then others from their ends.

    So it walks much the same boards each time, and they are in its cache.
    """
    (part, parts), count, first = share, len(run.taken), 0
    for group in range(count):
        owner = ((groups.starts[group + 1] - 1) * parts - 1) // (groups.starts[count] - 1)
        first += owner < part
        if owner == part and _is_claimed(run, group, number):
            return group
    for back in range(1, count + 1):
        if _is_claimed(run, (first - back) % count, number):
            return (first - back) % count
    return -1


@bare_helper
def _is_claimed(run: Run, group: int, number: int) -> bool:
    return (
        atomics.read(run.taken, group) < number
        and atomics.raise_to(run.taken, group, number) < number
    )


@bare_kernel
def hand_in(layout: Layout, own: Memory, walk: Walk, groups: Groups, run: Run, group: int) -> bool:
    """Move what the group added out of the thread's rows, and say if it was the walk's last."""
    for layer in range(1 if walk.is_learning else 2):
        rows = own.bests if layer else own.values
        for deal, row in enumerate(groups.deal_rows):
            start = _start_of(layout, groups, group, layer, deal)
            for hand in range(0, layout.widths[walk.player], LANES):
                store(groups.added, start + hand, load(rows, row + hand))
                store(rows, row + hand, spread(0))
    return atomics.add(run.counts, _HANDED_IN, 1) == len(run.taken) - 1


@bare_kernel
def finish_walk(layout: Layout, groups: Groups, walk: Walk) -> None:
    """Add up what the groups handed in, and take it up the first street."""
    memory, first = groups.first_street, walk.player - walk.player
    for group in range(len(groups.starts) - 1):
        for layer in range(1 if walk.is_learning else 2):
            rows = memory.bests if layer else memory.values
            for deal, row in enumerate(groups.deal_rows):
                start = _start_of(layout, groups, group, layer, deal)
                for hand in range(0, layout.widths[walk.player], LANES):
                    added = load(groups.added, start + hand)
                    store(rows, row + hand, load(rows, row + hand) + added)
    ascend(layout, memory, walk, first, first)


@bare_helper
def _start_of(layout: Layout, groups: Groups, group: int, layer: int, deal: int) -> int:
    return int(((2 * group + layer) * len(groups.deal_rows) + deal) * layout.widths[2])
