"""What the actions so far say about the cards: ranges, the cards they use up, and what comes next."""

from typing import NamedTuple

import numpy as np

from pokermath.cards.combos import CLASS_LANES
from pokermath.kernels.arrays import Floats, Singles
from pokermath.kernels.jit import bare_helper, bare_kernel
from pokermath.kernels.lanes import LANES, load, spread, store, sum_of_lanes
from pokermath.preflop.solver.card_removal import (
    fill_tilts,
    fill_unblocked,
    hint_of,
    mean_of,
    sum_hints,
)
from pokermath.preflop.solver.layout import (
    AHEAD,
    CHANCES,
    NOBODY,
    ROOT,
    TreeArrays,
    by_class,
    fetch,
)
from pokermath.table.table import MOST_IN

# Keeps weights clear of denormal floats, which are very slow, and sums clear of zero.
_FLOOR = 1e-12


class Beliefs(NamedTuple):
    ranges: Singles  # [node, class]: of the seat that just acted, scaled to a mean of 1
    hints: Singles  # [node, rank]: what that range leaves. See `card_removal.py`
    # [node, viewer, viewer's class]: the chance of the action that led here. Viewer 0 is any seat
    # that hasn't entered, and the others are as in the decision's `TreeArrays.players`.
    chances: Singles
    reaches: Floats  # [node]: how often a deal comes this way
    work: Singles  # [4, class]: scratch space


def empty_beliefs(nodes: int) -> Beliefs:
    ranges = by_class(nodes)
    ranges[ROOT] = 1
    hints = np.zeros((nodes, LANES), np.float32)
    return Beliefs(ranges, hints, by_class(nodes, MOST_IN), np.ones(nodes), by_class(4))


@bare_kernel
def update_beliefs(layout: TreeArrays, tier: int, plays: Singles, beliefs: Beliefs) -> None:
    """Fill every array of `beliefs`, going down the tree through the decisions up to this tier.

    `plays[node, class]` is how often the class takes the action that leads to the node.
    """
    for node in range(len(plays)):
        soon = min(node + AHEAD, len(plays) - 1)
        for child in layout.children[soon, : layout.widths[soon] * (layout.tiers[soon] <= tier)]:
            fetch(plays[child])
            fetch(beliefs.ranges[child])
            fetch(beliefs.chances[child, : 2 + (layout.players[soon, 2] != NOBODY)])
        if layout.tiers[node] > tier or not layout.widths[node]:
            continue
        for child in layout.children[node, : layout.widths[node]]:
            _narrow_range(layout, plays, beliefs, node, child)
        for viewer in range(MOST_IN):
            if layout.players[node, viewer] != NOBODY:
                _view_decision(layout, plays, beliefs, node, viewer)


@bare_helper
def _narrow_range(
    layout: TreeArrays, plays: Singles, beliefs: Beliefs, node: int, child: int
) -> None:
    earlier, held = beliefs.ranges[layout.latest[node, layout.actors[node]]], beliefs.ranges[child]
    for at in range(0, CLASS_LANES, LANES):
        store(held, at, load(earlier, at) * load(plays[child], at))
    scale = spread(1 / mean_of(held))
    for at in range(0, CLASS_LANES, LANES):
        store(held, at, load(held, at) * scale + spread(_FLOOR))
    if not layout.is_hidden[child]:
        store(beliefs.hints, child * LANES, hint_of(held))


@bare_helper
def _view_decision(
    layout: TreeArrays, plays: Singles, beliefs: Beliefs, node: int, viewer: int
) -> None:
    """Fill the chance of each action at this node, as each class of the viewer's sees it."""
    actor, seat, latest = layout.actors[node], layout.players[node, viewer], layout.latest[node]
    acting, viewing, taken, whole = (
        beliefs.work[0],
        beliefs.work[1],
        beliefs.work[2],
        beliefs.work[3],
    )
    children, floor = layout.children[node, : layout.widths[node]], spread(_FLOOR)
    own, theirs = beliefs.ranges[latest[seat] if viewer else ROOT], beliefs.ranges[latest[actor]]
    fill_tilts(sum_hints(beliefs.hints, latest, actor, seat, NOBODY), 2, acting)
    for at in range(0, CLASS_LANES, LANES):
        store(viewing, at, load(acting, at) * load(own, at) * load(CHANCES, at))
        store(acting, at, load(acting, at) * load(theirs, at))
        store(whole, at, floor)
    for child in children:
        chances = beliefs.chances[child, viewer]
        for at in range(0, CLASS_LANES, LANES):
            store(taken, at, load(acting, at) * (load(plays[child], at) + floor))
        fill_unblocked(taken, chances)
        for at in range(0, CLASS_LANES, LANES):
            store(whole, at, load(whole, at) + load(chances, at))

    # The last viewer's is the best-informed figure, and so the one that stays in `reaches`.
    everything = 0.0
    for child in children:
        seen, chances = spread(0), beliefs.chances[child, viewer]
        for at in range(0, CLASS_LANES, LANES):
            seen = seen + load(chances, at) * load(viewing, at)
            store(chances, at, load(chances, at) / load(whole, at))
        beliefs.reaches[child] = sum_of_lanes(seen)
        everything += beliefs.reaches[child]
    for child in children:
        beliefs.reaches[child] *= beliefs.reaches[node] / everything
