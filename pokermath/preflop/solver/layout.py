"""A tree as flat arrays, for the kernels.

Nodes are in the tree's depth-first order, and each also stands for the action that led to it. An
array "by class" is CLASS_LANES wide, and its last few lanes are padding.
"""

from math import prod
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from pokermath.cards.combos import CLASS_CHANCES, CLASS_COUNT, CLASS_LANES
from pokermath.kernels.arrays import Flags, Integers, Singles, aligned, frozen
from pokermath.kernels.jit import bare_helper
from pokermath.kernels.lanes import LANES, prefetch
from pokermath.preflop.game import PreflopGame
from pokermath.table.actions import FOLD
from pokermath.table.table import MOST_IN

ROOT = 0
NOBODY = -1
LAST_TIER = 3
# A large tree's rows don't fit in the caches, so a kernel asks for those of a node this far ahead.
AHEAD = 4


def by_class(*shape: int) -> Singles:
    """Return zeros of this shape, with a last axis for the classes."""
    return aligned(prod(shape) * CLASS_LANES, np.float32).reshape(*shape, CLASS_LANES)


def padded(figures: ArrayLike) -> Singles:
    """Widen an array's last axis from the 169 classes to whole vectors."""
    given = np.asarray(figures)
    wide = by_class(*given.shape[:-1])
    wide[..., :CLASS_COUNT] = given
    return wide


@bare_helper
def fetch(rows: Singles) -> None:
    """Start loading these rows into the cache."""
    for at in range(0, rows.size, LANES):
        prefetch(rows, at)


CHANCES = frozen(padded(CLASS_CHANCES))


class TreeArrays(NamedTuple):
    parents: Integers  # [node]
    depths: Integers  # [node]: the decisions above it
    actors: Integers  # [node]: a seat, or NOBODY at an ending
    widths: Integers  # [node]: how many actions it has
    children: Integers  # [node, action]
    is_locked: Flags  # [node]: the action that led here is
    is_real: Flags  # [node]: it is on the line that was really played
    is_hidden: Flags  # [node]: it is a fold, and folded cards aren't counted
    latest: Integers  # [node, seat]: that seat's last action so far, or the ROOT
    # [node, place], filled out with NOBODY. At an ending, the seats still in. At a decision, the
    # actor and then the opponents who have chosen to stay in.
    players: Integers
    endings: Integers  # [node]: its place in `Tree.endings`, or NOBODY at a decision
    tiers: Integers  # [node]: how seldom it is worked on. See `tiers.py`


def lay_out(game: PreflopGame) -> TreeArrays:
    nodes, seats, line = game.tree.nodes, len(game.table.stacks), game.rules.line
    index = {node: at for at, node in enumerate(nodes)}
    widths = np.array([len(node.actions) for node in nodes], np.int64)
    widest = max(int(widths.max()), 1)
    parents, depths, is_fold = [ROOT] * len(nodes), [0] * len(nodes), [False] * len(nodes)
    latest, players, children = [[ROOT] * seats] * len(nodes), [], []
    for at, node in enumerate(nodes):
        live = (node.seat, *node.betting.opponents_in) if node.actions else node.betting.live
        own = [index[child] for child in node.children]
        players.append(live + (NOBODY,) * (MOST_IN - len(live)))
        children.append(own + [0] * (widest - len(own)))
        for action, below in zip(node.actions, own, strict=True):
            parents[below], depths[below], is_fold[below] = at, depths[at] + 1, action == FOLD
            latest[below] = latest[at].copy()
            latest[below][node.seat] = below
    return TreeArrays(
        parents=np.array(parents, np.int64),
        depths=np.array(depths, np.int64),
        actors=np.array([node.seat if node.actions else NOBODY for node in nodes], np.int64),
        widths=widths,
        children=np.array(children, np.int64),
        is_locked=np.array([node in game.locked for node in nodes]),
        is_real=np.array([node.steps == line[: len(node.steps)] for node in nodes]),
        is_hidden=np.array(is_fold) & (not game.counts_folded_cards),
        latest=np.array(latest, np.int64),
        players=np.array(players, np.int64),
        endings=np.where(widths, NOBODY, np.cumsum(widths == 0) - 1).astype(np.int64),
        tiers=np.zeros(len(nodes), np.int64),
    )


def action_rows(layout: TreeArrays) -> Integers:
    """List the nodes as a solution keeps its actions, which is decision by decision."""
    return np.argsort(layout.parents[1:], kind="stable") + 1
