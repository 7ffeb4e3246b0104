"""Ranges for real actions that the solution would hardly ever take.

The answer to a raise that nobody makes is worthless, and yet somebody made it. So that action is locked
to the best of the hands that get there, and the rest is solved around it.
"""

import numpy as np

from pokermath.cards.combos import CLASS_CHANCES, CLASS_COUNT
from pokermath.kernels.arrays import Floats, Singles
from pokermath.preflop.game import PreflopGame, PreflopLock
from pokermath.preflop.solver.layout import TreeArrays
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


class Assumptions:
    def __init__(self, game: PreflopGame) -> None:
        tree = game.tree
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
        self.made: list[PreflopLock] = []

    def make_one(self, layout: TreeArrays, ranges: Singles, evs: Singles, plays: Singles) -> bool:
        """Lock the first real action that is too rare, in `layout` and `plays`. False if none is."""
        for path, node, widest in self._open:
            decision = layout.parents[node]
            arriving = ranges[layout.latest[decision, layout.actors[decision]], :CLASS_COUNT]
            dealt = arriving * CLASS_CHANCES / (arriving @ CLASS_CHANCES)
            children = layout.children[decision, : layout.widths[decision]]
            others = [child for child in children if child != node and not layout.is_locked[child]]
            if dealt @ plays[node, :CLASS_COUNT] >= RARE or not others:
                continue
            wanted = _sensible_range(
                dealt, children.tolist().index(node), widest, plays[children], evs[children]
            ) * (arriving > _TRACE * arriving.max())
            room = plays[[node, *others], :CLASS_COUNT].sum(axis=0)  # that other locks leave
            weights = np.minimum(wanted, room.astype(float).round(3))
            left = plays[others, :CLASS_COUNT] + 1e-6
            plays[others, :CLASS_COUNT] = left * np.maximum(room - weights, 0) / left.sum(axis=0)
            plays[node, :CLASS_COUNT] = weights + 1e-12
            layout.is_locked[node] = True
            self._open.remove((path, node, widest))
            self.made.append(PreflopLock(path, tuple(weights.tolist())))
            return True
        return False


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
    strength = evs[1:, :CLASS_COUNT].max(axis=0)
    played = float(1 - dealt @ plays[0, :CLASS_COUNT])
    share = max(min(played, widest), _NARROWEST) if action else 2 * _NARROWEST
    order = np.argsort(-strength if action else strength, kind="stable")  # a check has the worst
    weights = np.zeros(CLASS_COUNT)
    weights[order] = dealt[order].cumsum() - dealt[order] < share
    is_one_of_several = len(plays) > 2 and share * _ONE_OF_SEVERAL > RARE
    return weights * (_ONE_OF_SEVERAL if is_one_of_several else 1)
