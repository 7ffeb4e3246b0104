"""A game as arrays, in which any set of plays can be valued."""

from collections.abc import Iterator

import numpy as np

from pokermath.kernels.arrays import Floats, Singles
from pokermath.preflop.game import PreflopGame
from pokermath.preflop.solver.called_pots import add_flop_betting, duels_of
from pokermath.preflop.solver.evs import find_evs
from pokermath.preflop.solver.layout import NOBODY, lay_out
from pokermath.preflop.solver.reaching_ranges import empty_beliefs, update_beliefs
from pokermath.preflop.solver.showdowns import (
    class_tables,
    empty_showdowns,
    meet_ranges,
    shift_boards,
    value_showdowns,
)
from pokermath.preflop.solver.three_way import ThreeWays


class PlayEvaluator:
    """Plays are by [node, class]: how often the class takes the action that leads to the node."""

    def __init__(self, game: PreflopGame, payoffs: Floats) -> None:
        self.layout = layout = lay_out(game)
        self._payoffs, self._duels = payoffs, duels_of(game)
        self.beliefs = empty_beliefs(len(layout.parents))
        self.showdowns = empty_showdowns(payoffs)
        self.evs = np.zeros_like(self.beliefs.ranges)  # [node, class]
        self._three_ways = ThreeWays(layout, self.showdowns)

    def follow(self, plays: Singles) -> None:
        """Take up these plays, leaving the slow parts as they were last refreshed."""
        self._meet(plays)
        self._value()

    def refresh(self, plays: Singles, tolerance: float) -> Iterator[None]:
        """Take up these plays and recount the boards and three-way showdowns, yielding to pause."""
        self._meet(plays)
        shift_boards(self.layout, class_tables(), self.beliefs, self.showdowns)
        yield from self._three_ways.refresh(self.beliefs.reaches, tolerance)
        self._value()

    def find_evs(self, as_best_response: bool = False) -> Floats:
        """Fill `evs`, and return each seat's value as it reckons it from its own cards."""
        arrays = self.layout, self._plays, self.beliefs, self.showdowns
        return find_evs(*arrays, as_best_response, self.evs)

    def balanced_values(self) -> Floats:
        """Return each seat's value from one chance for each ending and order, so they sum to zero."""
        reaches = self.beliefs.reaches[self.layout.endings != NOBODY]
        chances = self.showdowns.orders + self.showdowns.moved
        return np.asarray(np.einsum("e,eo,eso->s", reaches, chances, self._payoffs))

    def _value(self) -> None:
        value_showdowns(self.layout, self.showdowns)
        add_flop_betting(self._duels, self.showdowns)

    def _meet(self, plays: Singles) -> None:
        self._plays = plays
        update_beliefs(self.layout, plays, self.beliefs)
        meet_ranges(self.layout, class_tables(), self.beliefs, self.showdowns)
