from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pokermath.decisions import Decision
from pokermath.kernels.arrays import Floats
from pokermath.preflop.game import PreflopGame

# Raise this by hand when a change gives any game another answer. Stored solutions are then renewed.
MODEL_VERSION = 2
TARGET = 0.001  # exploitability, in big blinds a hand
WORST_HAND_TARGET = 0.1  # the most that one hand may give up at a common decision, in big blinds
# At nine seats of 10 bb, in big blinds, as dealing real cards finds them. A test holds them to that.
EV_ERROR, EV_ERROR_IGNORING_FOLDS = 0.02, 0.2
COMMON = 0.001  # a decision that comes less often than this may be left rougher


@dataclass(frozen=True, eq=False)
class PreflopSolution:
    """Its arrays have a row for each action of each decision, in the order of the game's tree."""

    game: PreflopGame
    frequencies: Floats  # [action, class]
    evs: Floats  # [action, class], in big blinds from its decision's first action
    reaches: Floats  # [decision]
    before: tuple[float, ...]  # each seat's worth: 0, or under ICM its prize money
    values: tuple[float, ...]  # and on average after the hand, in big blinds won or prize money
    exploitability: float  # the most that a seat gains by a best response, in big blinds a hand
    worst_hand: float  # the most that one hand gives up at a common decision, in big blinds
    iterations: int

    @property
    def is_converged(self) -> bool:
        return self.exploitability <= TARGET

    @cached_property
    def decisions(self) -> dict[str, Decision]:
        """By name. Their EVs are in the unit of `values`."""
        nodes = self.game.tree.decisions.values()
        ends = np.cumsum([len(node.actions) for node in nodes], dtype=int)
        frequencies = np.split(self.frequencies, ends)
        evs = np.split(self.evs * self.game.valuation.big_blind_worth, ends)
        return {
            node.name: Decision(node.seat, node.actions, frequencies[at], evs[at], reached)
            for at, (node, reached) in enumerate(zip(nodes, self.reaches.tolist(), strict=True))
        }
