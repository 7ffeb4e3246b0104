"""A game as arrays, in which any set of plays can be valued."""

from collections.abc import Iterator
from math import inf
from typing import NamedTuple

import numpy as np

from pokermath.equity.tables.three_way import ThreeWayTable, three_way_table
from pokermath.kernels.arrays import Floats, Singles
from pokermath.kernels.jit import kernel
from pokermath.preflop.game import PreflopGame
from pokermath.preflop.solver.called_pots import Duels, add_flop_betting, duels_of
from pokermath.preflop.solver.evs import Values, empty_values, find_evs
from pokermath.preflop.solver.layout import CHANCES, LAST_TIER, NOBODY, TreeArrays, lay_out
from pokermath.preflop.solver.reaching_ranges import Beliefs, empty_beliefs, update_beliefs
from pokermath.preflop.solver.showdowns import (
    ClassTables,
    Showdowns,
    class_tables,
    empty_showdowns,
    meet_ranges,
    shift_boards,
    value_showdowns,
)
from pokermath.preflop.solver.three_way import ThreeWays, count_stale, uncounted

NO_RECOUNT = inf  # as a tolerance


class Valuing(NamedTuple):
    layout: TreeArrays
    tables: tuple[ThreeWayTable, ClassTables]
    beliefs: Beliefs
    showdowns: Showdowns
    three_ways: ThreeWays
    duels: Duels
    values: Values


class PlayEvaluator:
    """Plays are by [node, class]: how often the class takes the action that leads to the node."""

    def __init__(self, game: PreflopGame, payoffs: Floats) -> None:
        self.layout = layout = lay_out(game)
        self._payoffs = payoffs
        self.beliefs = empty_beliefs(len(layout.parents))
        self.showdowns = empty_showdowns(payoffs)
        self.renewal = 1.0  # see `add_flop_betting`
        self.arrays = Valuing(
            layout,
            (three_way_table(), class_tables()),
            self.beliefs,
            self.showdowns,
            uncounted(layout, self.showdowns),
            duels_of(game),
            empty_values(layout),
        )
        self.evs = self.arrays.values.evs  # [node, class]

    def follow(self, plays: Singles, tier: int = LAST_TIER) -> None:
        """Take up these plays as far as this tier, leaving the slow parts as they were refreshed."""
        self._plays, self._tier = plays, tier
        take_up(self.arrays, plays, tier, NO_RECOUNT, self.renewal, 0)

    def refresh(self, plays: Singles, tolerance: float) -> Iterator[None]:
        """Take up these plays and recount the boards and three-way showdowns, yielding to pause."""
        self._plays, self._tier, row = plays, LAST_TIER, 0
        while row := take_up(self.arrays, plays, LAST_TIER, tolerance, self.renewal, row):
            yield

    def find_evs(self, as_best_response: bool = False) -> Floats:
        """Fill `evs`, and return each seat's value as it reckons it from its own cards."""
        arrays = self.layout, self._tier, self._plays, self.beliefs, self.showdowns
        find_evs(*arrays, as_best_response, self.arrays.values)
        return np.asarray(self.arrays.values.on_the_way[0].astype(float) @ CHANCES)

    def balanced_values(self) -> Floats:
        """Return each seat's value from one chance for each ending and order, so they sum to zero."""
        reaches = self.beliefs.reaches[self.layout.endings != NOBODY]
        shown_down = np.einsum("eo,eso->es", self.showdowns.orders, self._payoffs)
        return np.asarray(reaches @ (shown_down + self.showdowns.flop_gains))


@kernel
def take_up(
    valuing: Valuing, plays: Singles, tier: int, tolerance: float, renewal: float, row: int
) -> int:
    """Find the ranges that these plays give, and value the endings up to this tier.

    A long recount pauses, and returns the `row` to call it with next. That is 0 at the start and end.
    """
    layout, tables, beliefs, showdowns, three_ways, duels, _ = valuing
    if not row:
        update_beliefs(layout, tier, plays, beliefs)
        meet_ranges(layout, tier, tables[1], beliefs, showdowns)
    if tolerance != NO_RECOUNT:
        if not row:
            shift_boards(layout, tier, tables[1], beliefs, showdowns)
        row = count_stale(layout, tables, beliefs.reaches, showdowns, three_ways, tolerance, row)
        if row < len(three_ways.nodes):
            return row
    value_showdowns(layout, tier, showdowns)
    add_flop_betting(layout, tier, renewal, duels, showdowns, beliefs.work)
    return 0
