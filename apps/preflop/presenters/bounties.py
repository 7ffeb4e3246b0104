"""The working of a table's bounties."""

from dataclasses import dataclass, replace
from functools import cached_property

from apps.ui.bounty_working import BountyRow, bounty_rows
from pokermath.preflop.charts.widths import equity_needed
from pokermath.preflop.tree.nodes import PreflopNode
from pokermath.table.table import Table


@dataclass(frozen=True)
class BountyWorking:
    table: Table
    shown: PreflopNode | None

    @property
    def rows(self) -> list[BountyRow]:
        """`in_chips` is in big blinds."""
        table = self.table
        assert table.bounty_pool
        blinds = table.chips_per_unit / table.big_blind
        return bounty_rows(table.bounty_pool, list(table.positions), table.stacks, blinds)

    @cached_property
    def needs(self) -> tuple[float, float] | None:
        """The equity for the call that is shown, with the bounties and without."""
        if not self.shown:
            return None
        bare = replace(self.table, bounties=())
        with_them, without = (equity_needed(table, self.shown) for table in (self.table, bare))
        return None if with_them is None or without is None else (with_them, without)
