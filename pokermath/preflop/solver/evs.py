"""What each action is worth to each class, from the endings back to the first decision.

Every value is conditional on the actions so far, so a decision that is hardly ever reached is valued
as well as any. It also lets a part of the tree keep its last values while it isn't worked on.
"""

from typing import NamedTuple

import numpy as np

from pokermath.cards.combos import CLASS_LANES
from pokermath.kernels.arrays import Singles
from pokermath.kernels.jit import bare_helper, bare_kernel
from pokermath.kernels.lanes import LANES, if_greater, load, spread, store
from pokermath.preflop.solver.layout import AHEAD, NOBODY, ROOT, TreeArrays, by_class, fetch
from pokermath.preflop.solver.reaching_ranges import Beliefs
from pokermath.preflop.solver.showdowns import Showdowns

_WORST = -3e38
_ONES = np.ones(CLASS_LANES, np.float32)


class Values(NamedTuple):
    evs: Singles  # [node, class]: what the action that leads to the node is worth to its actor
    on_the_way: Singles  # [depth + 1, seat, class]: of the nodes down to this one, as far as summed
    resting: Singles  # [node, seat, class]: of a node that is in a later tier than its parent


def empty_values(layout: TreeArrays) -> Values:
    nodes, seats = layout.latest.shape
    return Values(by_class(nodes), by_class(layout.depths.max() + 2, seats), by_class(nodes, seats))


@bare_kernel
def find_evs(
    layout: TreeArrays,
    tier: int,
    plays: Singles,
    beliefs: Beliefs,
    showdowns: Showdowns,
    as_best_response: bool,
    found: Values,
) -> None:
    """Fill `found.evs` for the decisions up to this tier. `found.on_the_way[0]` then has the game's.

    A seat's own later decisions follow `plays[node, class]`, unless `as_best_response` has it take
    its best unlocked actions.
    """
    for node in range(len(plays) - 1, -1, -1):
        _fetch_node(layout, tier, plays, beliefs, showdowns, max(node - AHEAD, ROOT), found)
        own_tier, parents_tier = layout.tiers[node], layout.tiers[layout.parents[node]]
        if parents_tier > tier:
            continue
        if layout.endings[node] != NOBODY:
            _pass_up_ending(layout, beliefs, showdowns, node, found)
        elif own_tier > tier:
            _pass_up(layout, beliefs, node, found.resting[node], found)
        else:
            values = found.on_the_way[layout.depths[node] + 1]
            _value_decision(
                layout, plays, found.evs, node, as_best_response, values[layout.actors[node]]
            )
            if parents_tier < own_tier:
                _copy(values, found.resting[node])
            _pass_up(layout, beliefs, node, values, found)
            _clear(values)


@bare_helper
def _fetch_node(
    layout: TreeArrays,
    tier: int,
    plays: Singles,
    beliefs: Beliefs,
    showdowns: Showdowns,
    node: int,
    found: Values,
) -> None:
    parent = layout.parents[node]
    if layout.tiers[parent] > tier:
        return
    fetch(plays[node])
    fetch(found.evs[node])
    fetch(beliefs.chances[node, : 2 + (layout.players[parent, 2] != NOBODY)])
    if layout.tiers[node] > layout.tiers[parent]:
        fetch(found.resting[node])
    elif layout.endings[node] != NOBODY and layout.players[node, 1] != NOBODY:
        fetch(showdowns.values[layout.endings[node]])


@bare_helper
def _pass_up_ending(
    layout: TreeArrays, beliefs: Beliefs, showdowns: Showdowns, node: int, found: Values
) -> None:
    ending, players = layout.endings[node], layout.players[node]
    for seat in range(layout.latest.shape[1]):
        place = 0 if seat == players[0] else 1 if seat == players[1] else 2
        if seat == players[place] and players[1] != NOBODY:
            _add(layout, beliefs, node, seat, showdowns.values[ending, place], 1, found)
        else:
            mean = showdowns.means[ending, seat] + showdowns.flop_gains[ending, seat]
            _add(layout, beliefs, node, seat, _ONES, mean, found)


@bare_helper
def _value_decision(
    layout: TreeArrays,
    plays: Singles,
    evs: Singles,
    node: int,
    as_best_response: bool,
    value: Singles,
) -> None:
    """Fill the actor's `value[class]` with the decision's worth."""
    children = layout.children[node, : layout.widths[node]]
    for at in range(0, CLASS_LANES, LANES):
        best, worth = spread(_WORST), spread(0)
        for child in children:
            if as_best_response and not layout.is_locked[child]:
                best = if_greater(load(evs[child], at), best, load(evs[child], at), best)
        for child in children:
            earned = (
                best if as_best_response and not layout.is_locked[child] else load(evs[child], at)
            )
            worth = worth + load(plays[child], at) * earned
        store(value, at, worth)


@bare_helper
def _pass_up(
    layout: TreeArrays, beliefs: Beliefs, node: int, values: Singles, found: Values
) -> None:
    for seat in range(len(values)):
        _add(layout, beliefs, node, seat, values[seat], 1, found)


@bare_helper
def _add(
    layout: TreeArrays,
    beliefs: Beliefs,
    node: int,
    seat: int,
    values: Singles,
    times: float,
    found: Values,
) -> None:
    """Pass one seat's `values[class]` at a finished node up to its parent."""
    players, above = (
        layout.players[layout.parents[node]],
        found.on_the_way[layout.depths[node], seat],
    )
    chances = beliefs.chances[node, 1 if seat == players[1] else 2 if seat == players[2] else 0]
    for at in range(0, CLASS_LANES, LANES):
        value = load(values, at) * spread(times)
        if node == ROOT:
            store(above, at, value)
        elif seat == players[0]:
            store(found.evs[node], at, value)
        else:
            store(above, at, load(above, at) + load(chances, at) * value)


@bare_helper
def _copy(source: Singles, target: Singles) -> None:
    for at in range(0, source.size, LANES):
        store(target, at, load(source, at))


@bare_helper
def _clear(values: Singles) -> None:
    for at in range(0, values.size, LANES):
        store(values, at, spread(0))
