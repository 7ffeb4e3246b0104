"""Starting and improving `plays[node, class]`: how often a class takes the action to a node."""

import numpy as np

from pokermath.cards.combos import CLASS_COUNT, CLASS_LANES
from pokermath.kernels.arrays import Floats, Integers, Singles
from pokermath.kernels.jit import bare_helper, bare_kernel
from pokermath.kernels.lanes import LANES, Lanes, if_greater, load, spread, store, sum_of_lanes
from pokermath.preflop.game import PreflopGame
from pokermath.preflop.solver.layout import CHANCES, TreeArrays, padded
from pokermath.preflop.solver.tidying import TRACE
from pokermath.preflop.solver.tuning import Stepping
from pokermath.preflop.tree.nodes import PreflopNode
from pokermath.ranges import ranked_hands

_BEST, _MOVED, _PART, _GIVEN = range(4)  # the rows of `improve`'s scratch space
_LARGEST_STEP, _REMNANT = 0.8, 0.12
_SMALLEST_SHARE = 0.003  # a rarer action may grow as if it had this share of a range


def first_plays(game: PreflopGame) -> Singles:
    """Return the plays to start from. Apart from locks, better hands take bolder actions."""
    weakness = np.zeros(CLASS_COUNT)
    for hand in ranked_hands():
        weakness[hand.index] = hand.cumulative_share
    bold, plays = np.exp(-20 * weakness) * 20, {game.tree.root: np.ones(CLASS_COUNT)}
    for node in game.tree.decisions.values():
        leanings = np.array([np.ones(CLASS_COUNT), *[bold] * (len(node.children) - 1)])
        plays |= zip(node.children, _with_locks(game, node, leanings), strict=True)
    return padded([plays[node] for node in game.tree.nodes])


def _with_locks(game: PreflopGame, node: PreflopNode, leanings: Floats) -> Floats:
    """Return [action, class] plays that keep the locks, and share what is left by `leanings`."""
    if not game.is_locked(node):
        return np.asarray(leanings / leanings.sum(axis=0))
    is_free = np.array([child not in game.locked for child in node.children])
    shares = np.zeros_like(leanings)
    for place, child in enumerate(node.children):
        shares[place] = game.locked[child].weights if child in game.locked else 0
    left = np.maximum(1 - shares.sum(axis=0), 0)
    shares[is_free] = left * leanings[is_free] / leanings[is_free].sum(axis=0)
    shares[~shares.any(axis=1)] = TRACE**2 * leanings[~shares.any(axis=1)]
    return shares


@bare_kernel
def improve(
    layout: TreeArrays,
    stepping: Stepping,
    steps: Floats,
    evs: Singles,
    last_evs: Singles,
    ranges: Singles,
    plays: Singles,
    work: Singles,
) -> None:
    """Move a share of every class's unlocked play to the action with the best forecast EV.

    `steps[tier]` is that share, for each tier that is due. The next four are [node, class], with EVs
    in big blinds. `plays` and `last_evs` are changed, and `work[3 + action, class]` is scratch space.
    """
    for node in range(len(plays)):
        if layout.widths[node] and layout.tiers[node] < len(steps):
            children, step = layout.children[node, : layout.widths[node]], steps[layout.tiers[node]]
            held = ranges[layout.latest[node, layout.actors[node]]]
            _choose(layout, stepping, step, children, evs, last_evs, plays, work)
            _move(stepping, step, children, held, plays, work)


@bare_helper
def _choose(
    layout: TreeArrays,
    stepping: Stepping,
    step: float,
    children: Integers,
    evs: Singles,
    last_evs: Singles,
    plays: Singles,
    work: Singles,
) -> None:
    """Fill `work` with each class's best action, all that it would move there, and from each action.

    Of actions that tie, the first is best.
    """
    ahead, remnant, zero = spread(stepping.look_ahead), spread(_REMNANT), spread(0)
    for at in range(0, CLASS_LANES, LANES):
        best, best_ev, moved = zero, spread(-3e38), zero
        for action, child in enumerate(children):
            now = load(evs[child], at)
            forecast = now + ahead * (now - load(last_evs[child], at))
            store(last_evs[child], at, now)
            store(work[_GIVEN + action], at, forecast)
            if not layout.is_locked[child]:
                best = if_greater(forecast, best_ev, spread(action), best)
                best_ev = if_greater(forecast, best_ev, forecast, best_ev)
        for action, child in enumerate(children):
            share = (best_ev - load(work[_GIVEN + action], at)) * spread(1 / stepping.clear_gap)
            played = load(plays[child], at)
            most = (
                spread(step)
                * (played + remnant)
                / (played + remnant / spread(stepping.remnant_speed))
            )
            most = if_greater(most, spread(_LARGEST_STEP), spread(_LARGEST_STEP), most)
            share = if_greater(share, zero, if_greater(share, most, most, share), most)
            share = zero if layout.is_locked[child] else _if_equal(best, action, zero, share)
            store(work[_GIVEN + action], at, played * share)
            moved = moved + played * share
        store(work[_BEST], at, best)
        store(work[_MOVED], at, moved)


@bare_helper
def _move(
    stepping: Stepping,
    step: float,
    children: Integers,
    held: Singles,
    plays: Singles,
    work: Singles,
) -> None:
    """Make the moves that `work` holds, but none that would swamp a narrow range with new hands."""
    zero = spread(0)
    for action, child in enumerate(children):
        share = joining = zero
        for at in range(0, CLASS_LANES, LANES):
            dealt = load(held, at) * load(CHANCES, at)
            share = share + dealt * load(plays[child], at)
            joining = joining + _if_equal(
                load(work[_BEST], at), action, dealt * load(work[_MOVED], at), zero
            )
        room = stepping.most_growth * step * (sum_of_lanes(share) + _SMALLEST_SHARE)
        part = spread(min(room / (sum_of_lanes(joining) + 1e-20), 1))
        for at in range(0, CLASS_LANES, LANES):
            store(
                work[_PART],
                at,
                _if_equal(load(work[_BEST], at), action, part, load(work[_PART], at)),
            )
    for action, child in enumerate(children):
        for at in range(0, CLASS_LANES, LANES):
            gained = _if_equal(load(work[_BEST], at), action, load(work[_MOVED], at), zero)
            change = (gained - load(work[_GIVEN + action], at)) * load(work[_PART], at)
            played = load(plays[child], at) + change
            store(
                plays[child],
                at,
                if_greater(played, spread(TRACE**4), played, load(plays[child], at)),
            )


@bare_helper
def _if_equal(actions: Lanes, action: int, then: Lanes, otherwise: Lanes) -> Lanes:
    gap = actions - spread(action)
    return if_greater(gap * gap, spread(0), otherwise, then)
