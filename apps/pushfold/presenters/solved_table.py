"""A solved table's figures, for the solver's page and the charts'."""

from dataclasses import dataclass
from functools import cached_property

from django.utils.safestring import SafeString, mark_safe

from apps.core.figures import percent
from apps.core.money import Money
from apps.pushfold.presenters.study import Opening
from pokermath.decisions import mean_over_hands
from pokermath.equity.tables.three_way import DEALS_PER_TRIPLE, STANDARD_ERROR
from pokermath.preflop.game import PreflopGame
from pokermath.preflop.solution import (
    EV_ERROR,
    EV_ERROR_IGNORING_FOLDS,
    TARGET,
    WORST_HAND_TARGET,
    PreflopSolution,
)
from pokermath.preflop.tree import PreflopNode
from pokermath.table.table import Table


@dataclass(frozen=True)
class SolvedTable:
    solution: PreflopSolution
    currency: str = ""

    target = TARGET
    worst_hand_target = WORST_HAND_TARGET
    deals_per_triple = DEALS_PER_TRIPLE
    standard_error = STANDARD_ERROR

    @property
    def game(self) -> PreflopGame:
        return self.solution.game

    @property
    def table(self) -> Table:
        return self.game.table

    @cached_property
    def money(self) -> Money:
        return Money.at(self.table, self.currency)

    @property
    def big_blind_text(self) -> str:
        return self.money.phrase(self.money.big_blind)

    @property
    def ev_error(self) -> float:
        return EV_ERROR if self.game.counts_folded_cards else EV_ERROR_IGNORING_FOLDS

    def range_sizes(self, opening: Opening) -> list[SafeString]:
        """For each seat, the cells of a table: first in, and then against each earlier seat alone."""
        seats = len(self.table.stacks)
        rows = [[""] * seats for _ in range(seats)]
        for node in self.game.tree.decisions.values():
            if len(against := node.betting.opponents_in) < 2:
                rows[node.seat][against[0] + 1 if against else 0] = self._size(node, opening)
        return [mark_safe("".join(f"<td>{cell}" for cell in row)) for row in rows]

    def _size(self, node: PreflopNode, opening: Opening) -> str:
        share = 1 - mean_over_hands(self.solution.decisions[node.name].frequencies[0])
        lock = " <small>locked</small>" * self.game.is_locked(node)
        return f"<a {opening(node).attributes}>{percent(share, 1)}{lock}</a>"
