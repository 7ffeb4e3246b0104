"""One thread's part in a quick solve's walks. It is `groups.walk_groups` for simplified rivers."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokermath.kernels.arrays import Singles
from pokermath.kernels.jit import bare_helper, bare_kernel
from pokermath.postflop.solver.endings import Memory
from pokermath.postflop.solver.flop_means import FlopMeans, record, weigh
from pokermath.postflop.solver.groups import (
    Groups,
    Run,
    Share,
    finish_walk,
    hand_in,
    open_next_walk,
    take,
)
from pokermath.postflop.solver.layout import Layout
from pokermath.postflop.solver.learning import STEP, Walk, walk_at
from pokermath.postflop.solver.river_buckets import RiverBuckets
from pokermath.postflop.solver.simple_rivers import RiverLines, Scratch, on_turn, walk_turn


class SimpleRivers(NamedTuple):
    lines: RiverLines
    buckets: RiverBuckets
    regrets: NDArray[np.uint16]  # [turn, slot]
    errors: Singles  # [turn]: as in `Scratch`
    correct_every: int  # iterations. The turns take it in rotation


@bare_kernel
def walk_turns(
    layout: Layout,
    own: Memory,
    groups: Groups,
    run: Run,
    share: Share,
    rivers: SimpleRivers,
    spare: Scratch,
    means: FlopMeans,
) -> None:
    """The run starts with the first iteration."""
    walked, number = 0, -1
    while walked < groups.boards_per_pause:
        number, group = take(layout, own, groups, run, share, number)
        if group < 0:
            return
        walk, iteration = walk_at(run.walks, number), number // 2 + 1
        for turn in range(groups.starts[group], groups.starts[group + 1]):
            scratch = on_turn(spare, rivers.regrets[turn - 1], rivers.errors[turn - 1])
            is_correcting = (iteration + turn) % rivers.correct_every == 0
            on_it = _with_no_average(walk)
            walk_turn(
                layout, own, on_it, turn, rivers.lines, rivers.buckets, scratch, is_correcting
            )
            walked += 1
        if hand_in(layout, own, walk, groups, run, group):
            finish_walk(layout, groups, walk)
            record(means, layout, groups.first_street, walk.player, walk.step)
            if walk.player:
                run.walks[number + 1 : number + 3, STEP] = weigh(means, iteration + 1)
            open_next_walk(layout, groups, run)


@bare_helper
def _with_no_average(walk: Walk) -> Walk:
    """Only the flop's average strategy is ever read."""
    player, is_learning, keep_gains, keep_losses, damping, look_ahead, _, dither = walk
    return Walk(player, is_learning, keep_gains, keep_losses, damping, look_ahead, 0.0, dither)
