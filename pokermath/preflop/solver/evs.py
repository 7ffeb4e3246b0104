"""What each action is worth to each class, from the endings back to the first decision.

Every value is conditional on the actions so far, so a decision that is hardly ever reached is valued
as well as any, and improves as fast.
"""

import numpy as np

from pokermath.cards.combos import CLASS_LANES
from pokermath.kernels.arrays import Floats, Singles
from pokermath.kernels.jit import helper, kernel
from pokermath.preflop.solver.layout import CHANCES, NOBODY, ROOT, TreeArrays
from pokermath.preflop.solver.reaching_ranges import Beliefs
from pokermath.preflop.solver.showdowns import Showdowns
from pokermath.table.orders import ORDER_COUNT
from pokermath.table.table import MOST_IN

_WORST = np.float32(-3e38)


@kernel
def find_evs(
    layout: TreeArrays,
    plays: Singles,
    beliefs: Beliefs,
    showdowns: Showdowns,
    as_best_response: bool,
    evs: Singles,
) -> Floats:
    """Fill `evs[node, class]` with what the action that leads to each node is worth to its actor.

    Return each seat's value. A seat's own later decisions follow `plays[node, class]`, unless
    `as_best_response` has it take its best unlocked actions.
    """
    seats = layout.latest.shape[1]
    # [depth, seat, class]: the values of the nodes on the way down to this one, as far as summed.
    open_nodes = np.zeros((layout.depths.max() + 1, seats, CLASS_LANES), np.float32)
    best = np.empty(CLASS_LANES, np.float32)
    for node in range(len(plays) - 1, -1, -1):
        values = open_nodes[layout.depths[node]]
        if layout.endings[node] != NOBODY:
            _value_ending(layout, showdowns, node, values)
        else:
            own = values[layout.actors[node]]
            _value_decision(layout, plays, evs, node, as_best_response, best, own)
        if node != ROOT:
            _pass_up(layout, beliefs, node, values, open_nodes[layout.depths[node] - 1], evs)

    by_seat = np.zeros(seats)
    for seat in range(seats):
        for hand in range(CLASS_LANES):
            by_seat[seat] += np.float64(open_nodes[0, seat, hand]) * CHANCES[hand]
    return by_seat


@helper
def _value_ending(layout: TreeArrays, showdowns: Showdowns, node: int, values: Singles) -> None:
    ending = layout.endings[node]
    for seat in range(len(values)):
        mean = 0.0
        for order in range(ORDER_COUNT):
            chance = showdowns.orders[ending, order] + showdowns.moved[ending, order]
            mean += chance * showdowns.payoffs[ending, seat, order]
        for hand in range(CLASS_LANES):
            values[seat, hand] = mean
    for place in range(MOST_IN):
        seat = layout.players[node, place]
        for hand in range(0 if seat == NOBODY else CLASS_LANES):
            values[seat, hand] = showdowns.values[ending, place, hand]


@helper
def _value_decision(
    layout: TreeArrays,
    plays: Singles,
    evs: Singles,
    node: int,
    as_best_response: bool,
    best: Singles,
    value: Singles,
) -> None:
    """Add the decision's worth to its actor's `value[class]`. `best[class]` is scratch space."""
    children = layout.children[node, : layout.widths[node]]
    best[:] = _WORST
    for child in children:
        for hand in range(0 if layout.is_locked[child] else CLASS_LANES):
            best[hand] = max(best[hand], evs[child, hand])
    for child in children:
        earned = best if as_best_response and not layout.is_locked[child] else evs[child]
        for hand in range(CLASS_LANES):
            value[hand] += plays[child, hand] * earned[hand]


@helper
def _pass_up(
    layout: TreeArrays, beliefs: Beliefs, node: int, values: Singles, above: Singles, evs: Singles
) -> None:
    """Add a finished node's `values[seat, class]` to its parent's, and clear them."""
    players = layout.players[layout.parents[node]]
    for seat in range(len(values)):
        if seat == players[0]:
            for hand in range(CLASS_LANES):
                evs[node, hand] = values[seat, hand]
        else:
            viewer = 1 if seat == players[1] else 2 if seat == players[2] else 0
            for hand in range(CLASS_LANES):
                above[seat, hand] += beliefs.chances[node, viewer, hand] * values[seat, hand]
        for hand in range(CLASS_LANES):
            values[seat, hand] = 0
