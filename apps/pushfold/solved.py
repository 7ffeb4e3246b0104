"""A solved table in words and charts, for the solver's page and the charts'."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from math import floor, log10

from apps.core.figures import amount, fixed, signed
from apps.pushfold.forms import ante_fields
from apps.pushfold.strategies import Chart
from pokermath.amounts import amount_text, amounts_text
from pokermath.cards.combos import CLASS_NAMES
from pokermath.equity.tables.three_way import DEALS_PER_TRIPLE, STANDARD_ERROR
from pokermath.pushfold.solver import TARGET, TableSolution
from pokermath.pushfold.tree import Decision
from pokermath.ranges import Range
from pokermath.table.table import Table, positions
from pokermath.text import listed


def action_of(decision: Decision) -> str:
    return "call" if decision.facing else "shove"


def describe(table: Table, decision: Decision) -> str:
    """`BB calls CO and BTN`."""
    named = positions(len(table.stacks))
    against = listed([named[seat] for seat in decision.facing])
    return f"{named[decision.seat]} {action_of(decision)}s {against}".strip()


def blinds_text(table: Table) -> list[str]:
    lines = [f"Blinds {amount(table.small_blind)} / {amount(table.big_blind)}"]
    antes = (("Ante", table.ante), ("BB ante", table.bb_ante))
    return lines + [f"{name} {amount(size, 3)}" for name, size in antes if size]


def table_fields(table: Table, locks: Mapping[str, Range]) -> dict[str, str]:
    """For a link to the solver or the trainer."""
    blinds = {"sb": amount_text(table.small_blind), "bb": amount_text(table.big_blind)}
    return {
        "stacks": amounts_text(table.stacks),
        **({} if (table.small_blind, table.big_blind) == (0.5, 1) else blinds),
        **ante_fields(table.ante, table.bb_ante),
        "prizes": amounts_text(table.prizes),
        "field": amounts_text(table.field),
        **{f"lock{name}": held.text or "0%" for name, held in locks.items()},
    }


@dataclass(frozen=True)
class Solved:
    table: Table
    solution: TableSolution

    target = TARGET
    deals_per_triple = DEALS_PER_TRIPLE
    standard_error = STANDARD_ERROR

    @cached_property
    def decimals(self) -> int:
        """Enough to show a few thousandths of a big blind."""
        return min(max(2, 3 - floor(log10(self.table.blind_worth * 2))), 10)

    @property
    def unit(self) -> str:
        return "in prize money" if self.table.prizes else "bb"

    def ev_text(self, ev: float) -> str:
        text = f"{signed(fixed(ev, self.decimals))} {self.unit}"
        in_blinds = signed(fixed(ev / self.table.blind_worth))
        return f"{text}, or {in_blinds} bb" if self.table.prizes else text

    def chart(
        self, decision: Decision, by_ev: bool, remarks: dict[str, str] | None = None
    ) -> Chart:
        """A hand with a remark is marked."""
        strategy, action, remarks = (
            self.solution.decisions[decision.name],
            action_of(decision),
            remarks or {},
        )
        details = [
            f"EV of a {action}: {self.ev_text(ev)}\n{remarks.get(hand, '')}".strip()
            for hand, ev in zip(CLASS_NAMES, strategy.evs, strict=True)
        ]
        title, blind = describe(self.table, decision), self.table.blind_worth
        return Chart(
            action, title, strategy, details, by_ev, blind, frozenset(remarks), decision.name
        )
