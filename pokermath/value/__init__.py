"""What a hand's outcome is worth to each seat. A new way to value outcomes is a `Valuation`."""

from pokermath.table.table import Table
from pokermath.value.bounties import BountiesInChips, BountiesInMoney
from pokermath.value.chips import Chips
from pokermath.value.prizes import Prizes
from pokermath.value.valuation import Valuation

__all__ = ["Chips", "Prizes", "Valuation", "valuation_of"]


def valuation_of(table: Table) -> Valuation:
    if table.prizes:
        prizes = Prizes(table.stacks, table.prizes, table.field, table.big_blind)
        return BountiesInMoney(prizes, table.heads) if table.heads else prizes
    chips = Chips(table.stacks, table.big_blind)
    return BountiesInChips(chips, table.heads, table.big_blind) if table.heads else chips
