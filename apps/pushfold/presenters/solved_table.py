"""A solved table's figures and charts, for the solver's page and the charts'."""

from dataclasses import dataclass
from functools import cached_property
from math import floor, log10

from apps.core.figures import fixed, signed
from apps.pushfold.presenters.charts import Chart
from apps.pushfold.words import all_in_word, describe
from pokermath.cards.combos import CLASS_NAMES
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

    @property
    def big_blind_worth(self) -> float:
        return self.game.valuation.big_blind_worth

    @property
    def ev_error(self) -> float:
        return EV_ERROR if self.game.counts_folded_cards else EV_ERROR_IGNORING_FOLDS

    @cached_property
    def decimals(self) -> int:
        """Enough to show a few thousandths of a big blind."""
        return min(max(2, 3 - floor(log10(self.big_blind_worth * 2))), 10)

    @property
    def unit(self) -> str:
        return "in prize money" if self.table.prizes else "bb"

    def ev_text(self, ev: float) -> str:
        text = f"{signed(fixed(ev, self.decimals))} {self.unit}"
        in_blinds = signed(fixed(ev / self.big_blind_worth))
        return f"{text}, or {in_blinds} bb" if self.table.prizes else text

    def main_decisions(self, seat: int) -> list[PreflopNode]:
        """First in, and then against each one opponent."""
        own = (node for node in self.game.tree.decisions.values() if node.seat == seat)
        main = (node for node in own if len(node.betting.opponents_in) < 2)
        return sorted(main, key=lambda node: node.betting.opponents_in)

    def chart(self, node: PreflopNode, by_ev: bool, remarks: dict[str, str] | None = None) -> Chart:
        """Of a decision's all-in. A hand with a remark is marked."""
        choice, action = self.solution.decisions[node.name].choices[-1], all_in_word(node)
        remarks = remarks or {}
        details = [
            f"EV of a {action}: {self.ev_text(ev)}\n{remarks.get(hand, '')}".strip()
            for hand, ev in zip(CLASS_NAMES, choice.evs, strict=True)
        ]
        return Chart(
            action,
            describe(node),
            choice,
            details,
            by_ev,
            self.big_blind_worth,
            marked=frozenset(remarks),
            name=node.name,
        )
