"""Ranges for real actions that the solution would hardly ever take.

The answer to a raise that nobody makes is worthless, and yet somebody made it. So that action is locked
to the best of the hands that get there, and the rest is solved around it.

That would be unfair to an action that is being graded, since a range that the others can exploit makes
every hand in it look bad. So that one is made with whichever hands lose least by it, as the solve goes.
"""

import numpy as np

from pokermath.cards.combos import CLASS_CHANCES, CLASS_COUNT
from pokermath.kernels.arrays import Floats, Integers, Singles
from pokermath.preflop.game import PreflopGame, PreflopLock
from pokermath.preflop.solver.layout import TreeArrays, action_rows
from pokermath.preflop.solver.tuning import Stepping
from pokermath.preflop.tree.lines import play_line, step_of
from pokermath.preflop.tree.nodes import PreflopNode
from pokermath.table.actions import FOLD

RARE = 0.02  # of the hands that get to the decision
_NARROWEST = 0.05
# Against one player, a raise is made with at most this many times the pot over the chips risked.
# That follows heads-up shove-or-fold, which shoves a quarter of hands at 40 bb.
_BOLDNESS = 6
_TRACE = 0.01  # of the likeliest hand's weight. A hand with less isn't really in a range
_ONE_OF_SEVERAL = 0.5  # the weight of each hand, where it has other ways to play on
_GRADED_PART = 0.1  # of the hands that play on, an action that is being graded gets this share


class Assumptions:
    def __init__(self, game: PreflopGame, stepping: Stepping) -> None:
        tree, self._stepping = game.tree, stepping
        real = play_line(game.table, game.rules.line).history
        index = {node: at for at, node in enumerate(tree.nodes)}
        # For each real action but a fold that someone has to answer: its path, the node
        # that it leads to, and the most hands that it could sensibly have.
        self._open = [
            (node.path_of(action), index[after], _widest(node, action))
            for node, action in tree.follow(tuple(step_of(each, game.table) for _, each in real))
            if (after := node.children[action]).actions
            and node.actions[action] != FOLD
            and after not in game.locked
        ]
        graded = tree.node_after(game.rules.line) if game.rules.prices_the_last else None
        self._graded = index[graded] if graded else None
        self._made: dict[int, str] = {}  # the path of each node that has been locked
        self._last_losses: Floats | None = None

    @property
    def is_adapting(self) -> bool:
        """Whether `adapt` has work to do after every iteration."""
        return self._graded in self._made

    def locks_in(self, layout: TreeArrays, frequencies: Floats) -> tuple[PreflopLock, ...]:
        """Return the ranges that were assumed, from a solution's [action, class] frequencies."""
        return tuple(
            PreflopLock(path, tuple(frequencies[action_rows(layout) == node][0].round(3).tolist()))
            for node, path in self._made.items()
        )

    def make_one(self, layout: TreeArrays, ranges: Singles, evs: Singles, plays: Singles) -> bool:
        """Lock the first real action that is too rare, in `layout` and `plays`. False if none is."""
        for path, node, widest in self._open:
            children, others, arriving, dealt = _around(layout, ranges, node)
            if dealt @ plays[node, :CLASS_COUNT] >= RARE or not others:
                continue
            wanted = _sensible_range(
                dealt, children.tolist().index(node), widest, plays[children], evs[children]
            )
            room = plays[[node, *others], :CLASS_COUNT].sum(axis=0).astype(float).round(3)
            is_held = arriving > _TRACE * arriving.max()
            _impose(plays, node, others, np.minimum(wanted * is_held, room))
            layout.is_locked[node], self._made[node] = True, path
            self._open.remove((path, node, widest))
            return True
        return False

    def adapt(
        self, layout: TreeArrays, ranges: Singles, evs: Singles, plays: Singles, done: int
    ) -> None:
        """Step the range of the action that is being graded toward the hands that lose least."""
        if (node := self._graded) is None or not self.is_adapting:
            return
        children, others, _, dealt = _around(layout, ranges, node)
        losses = (evs[others].max(axis=0) - evs[node])[:CLASS_COUNT]
        last = losses if self._last_losses is None else self._last_losses
        forecast = losses + self._stepping.look_ahead * (losses - last)
        self._last_losses = losses
        share = max(_GRADED_PART * float(1 - dealt @ plays[children[0], :CLASS_COUNT]), RARE)
        order, wanted = np.argsort(forecast, kind="stable"), np.zeros(CLASS_COUNT)
        wanted[order] = ((share - dealt[order].cumsum()) / dealt[order] + 1).clip(0, 1)
        wanted[forecast < 0] = 1
        now, room = plays[node, :CLASS_COUNT], plays[[node, *others], :CLASS_COUNT].sum(axis=0)
        step = self._stepping.step_size / (done + 1 + self._stepping.step_size)
        _impose(plays, node, others, now + step * (wanted * room - now))


def _around(
    layout: TreeArrays, ranges: Singles, node: int
) -> tuple[Integers, list[int], Singles, Floats]:
    """Describe the decision at which an action is taken.

    This gives all its actions, the other unlocked ones, the range that gets there, and how often each
    class is dealt in that range.
    """
    decision = layout.parents[node]
    arriving = ranges[layout.latest[decision, layout.actors[decision]], :CLASS_COUNT]
    children = layout.children[decision, : layout.widths[decision]]
    others = [child for child in children if child != node and not layout.is_locked[child]]
    return children, others, arriving, arriving * CLASS_CHANCES / (arriving @ CLASS_CHANCES)


def _impose(plays: Singles, node: int, others: list[int], weights: Floats) -> None:
    """Take an action with these weights, and share what is left of each class among the others."""
    room, left = (
        plays[[node, *others], :CLASS_COUNT].sum(axis=0),
        plays[others, :CLASS_COUNT] + 1e-9,
    )
    plays[others, :CLASS_COUNT] = left * np.maximum(room - weights, 0) / left.sum(axis=0)
    plays[node, :CLASS_COUNT] = weights + 1e-12


def _widest(node: PreflopNode, action: int) -> float:
    betting, taken = node.betting, node.actions[action]
    if not taken.is_aggressive:
        return 1.0
    risked = min(taken.amount, betting.effective_stack)
    return float(_BOLDNESS * betting.pot / risked / np.sqrt(len(betting.live) - 1))


def _sensible_range(
    dealt: Floats, action: int, widest: float, plays: Singles, evs: Singles
) -> Floats:
    """Return a weight for each class. `dealt` sums to 1, and `plays` and `evs` are [action, class]."""
    # A raise that nobody makes gets too much respect, so its EVs would favour blockers.
    is_sound = plays[1:, :CLASS_COUNT] @ dealt >= RARE
    strength = evs[1:, :CLASS_COUNT][is_sound | ~is_sound.any()].max(axis=0)
    played = float(1 - dealt @ plays[0, :CLASS_COUNT])
    share = max(min(played, widest), _NARROWEST) if action else 2 * _NARROWEST
    order = np.argsort(-strength if action else strength, kind="stable")  # a check has the worst
    weights = np.zeros(CLASS_COUNT)
    weights[order] = dealt[order].cumsum() - dealt[order] < share
    is_one_of_several = len(plays) > 2 and share * _ONE_OF_SEVERAL > RARE
    return weights * (_ONE_OF_SEVERAL if is_one_of_several else 1)
