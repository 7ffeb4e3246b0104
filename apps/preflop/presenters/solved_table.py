"""A solved table's figures, for the solver's page and the charts'."""

from dataclasses import dataclass
from functools import cached_property

from django.utils.safestring import SafeString, mark_safe

from apps.preflop.presenters.study import Opening
from apps.ui.field_plot import FieldPicture
from apps.ui.money import Money
from apps.web.figures import percent
from pokermath.decisions import mean_over_hands
from pokermath.equity.tables.three_way import DEALS_PER_TRIPLE, STANDARD_ERROR
from pokermath.preflop.flop_model.model import FlopModel, flop_model
from pokermath.preflop.game import PreflopGame
from pokermath.preflop.solution import (
    COMMON,
    EV_ERROR,
    EV_ERROR_IGNORING_FOLDS,
    TARGET,
    PreflopSolution,
)
from pokermath.preflop.solver.later_hands import LATER_HAND_ERROR
from pokermath.preflop.tree.nodes import PreflopNode
from pokermath.table.actions import ActionKind
from pokermath.table.table import Table

_WAYS_IN = {ActionKind.CALL: "limp", ActionKind.RAISE: "raise", ActionKind.ALL_IN: "shove"}


@dataclass(frozen=True)
class SolvedTable:
    solution: PreflopSolution
    currency: str = ""

    target = TARGET
    common = COMMON
    later_hand_error = LATER_HAND_ERROR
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
    def flop_model(self) -> FlopModel | None:
        return flop_model() if self.game.models_flops else None

    @property
    def field_picture(self) -> FieldPicture | None:
        table = self.table
        return FieldPicture(table.stacks, table.field, table.prizes) if table.field else None

    @property
    def ev_error(self) -> float:
        return EV_ERROR if self.game.counts_folded_cards else EV_ERROR_IGNORING_FOLDS

    def range_sizes(self, opening: Opening) -> list[SafeString]:
        """Each seat's cells: first in, and then against each earlier seat's usual way in."""
        seats = len(self.table.stacks)
        rows = [[""] * seats for _ in range(seats)]
        for (seat, column), node in self._commonest.items():
            rows[seat][column] = self._size(node, opening)
        return [mark_safe("".join(f"<td>{cell}" for cell in row)) for row in rows]

    @property
    def size_headings(self) -> list[tuple[str, str]]:
        """Give each opener's position, and their way in unless that can only be a shove."""
        ways: dict[int, set[str]] = {}
        for (_, column), node in self._commonest.items():
            entries = (each for _, each in node.betting.history if each.kind is not ActionKind.FOLD)
            ways.setdefault(column, set()).update(_WAYS_IN.get(each.kind, "") for each in entries)
        is_plain = self.game.tree.has_only_all_ins
        return [
            (position, "" if is_plain else " or ".join(sorted(ways.get(seat + 1, ()))))
            for seat, position in enumerate(self.table.positions[:-1])
        ]

    @cached_property
    def _commonest(self) -> dict[tuple[int, int], PreflopNode]:
        """Map each seat, and each column of `range_sizes`, to its most common decision."""
        commonest: dict[tuple[int, int], tuple[float, PreflopNode]] = {}
        for node, reach in zip(
            self.game.tree.decisions.values(), self.solution.reaches.tolist(), strict=True
        ):
            if len(entered := node.betting.entered) < 2:
                place = node.seat, entered[0] + 1 if entered else 0
                if reach > commonest.get(place, (-1,))[0]:
                    commonest[place] = reach, node
        return {place: node for place, (_, node) in commonest.items()}

    def _size(self, node: PreflopNode, opening: Opening) -> str:
        share = 1 - mean_over_hands(self.solution.decisions[node.path].frequencies[0])
        lock = " <small>locked</small>" * self.solution.is_locked(node)
        return f"<a {opening(node).as_shortcut}>{percent(share, 1)}{lock}</a>"
