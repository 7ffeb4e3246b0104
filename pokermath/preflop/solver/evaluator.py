"""A game as arrays, in which any set of plays can be valued."""

from collections.abc import Iterator

import numpy as np

from pokermath.equity.tables.three_way import three_way_table
from pokermath.kernels.arrays import Floats, Singles
from pokermath.preflop.game import PreflopGame
from pokermath.preflop.solver.called_pots import add_flop_betting, duels_of
from pokermath.preflop.solver.evs import empty_values, find_evs
from pokermath.preflop.solver.layout import CHANCES, LAST_TIER, NOBODY, lay_out
from pokermath.preflop.solver.reaching_ranges import empty_beliefs, update_beliefs
from pokermath.preflop.solver.showdowns import (
    class_tables,
    empty_showdowns,
    meet_ranges,
    shift_boards,
    value_showdowns,
)
from pokermath.preflop.solver.three_way import count_stale, uncounted


class PlayEvaluator:
    """Plays are by [node, class]: how often the class takes the action that leads to the node."""

    def __init__(self, game: PreflopGame, payoffs: Floats) -> None:
        self.layout = layout = lay_out(game)
        self._payoffs, self._duels = payoffs, duels_of(game)
        self.beliefs = empty_beliefs(len(layout.parents))
        self.showdowns = empty_showdowns(payoffs)
        self.renewal = 1.0  # see `add_flop_betting`
        self.values = empty_values(layout)
        self.evs = self.values.evs  # [node, class]
        self.three_ways = uncounted(layout, self.showdowns)

    def follow(self, plays: Singles, tier: int = LAST_TIER) -> None:
        """Take up these plays as far as this tier, leaving the slow parts as they were refreshed."""
        self._meet(plays, tier)
        self._value()

    def refresh(self, plays: Singles, tolerance: float, tier: int = LAST_TIER) -> Iterator[None]:
        """Take up these plays and recount the boards and three-way showdowns, yielding to pause."""
        self._meet(plays, tier)
        shift_boards(self.layout, tier, class_tables(), self.beliefs, self.showdowns)
        tables, row = (three_way_table(), class_tables()), 0
        while row < len(self.three_ways.nodes):
            arrays = self.beliefs.reaches, self.showdowns, self.three_ways
            row = count_stale(self.layout, tables, *arrays, tolerance, row)
            yield
        self._value()

    def find_evs(self, as_best_response: bool = False) -> Floats:
        """Fill `evs`, and return each seat's value as it reckons it from its own cards."""
        arrays = self.layout, self._tier, self._plays, self.beliefs, self.showdowns
        find_evs(*arrays, as_best_response, self.values)
        return np.asarray(self.values.on_the_way[0].astype(float) @ CHANCES)

    def balanced_values(self) -> Floats:
        """Return each seat's value from one chance for each ending and order, so they sum to zero."""
        reaches = self.beliefs.reaches[self.layout.endings != NOBODY]
        shown_down = np.einsum("eo,eso->es", self.showdowns.orders, self._payoffs)
        return np.asarray(reaches @ (shown_down + self.showdowns.flop_gains))

    def _value(self) -> None:
        value_showdowns(self.layout, self._tier, self.showdowns)
        add_flop_betting(
            self.layout, self._tier, self.renewal, self._duels, self.showdowns, self.beliefs.work
        )

    def _meet(self, plays: Singles, tier: int) -> None:
        self._plays, self._tier = plays, tier
        update_beliefs(self.layout, tier, plays, self.beliefs)
        meet_ranges(self.layout, tier, class_tables(), self.beliefs, self.showdowns)
