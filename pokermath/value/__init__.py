"""What a hand's outcome is worth to each seat. A new way to value outcomes is a `Valuation`."""

from pokermath.table.table import Table
from pokermath.value.chips import Chips
from pokermath.value.payouts import Payouts
from pokermath.value.prizes import Prizes
from pokermath.value.rake import RakedChips
from pokermath.value.valuation import Valuation

__all__ = ["Chips", "Payouts", "Prizes", "Valuation", "valuation_of"]


def valuation_of(table: Table) -> Valuation:
    if table.rake:
        return RakedChips(table.stacks, table.big_blind, table.rake, table.rake_cap)
    return Payouts.at(table).valuation(table.stacks, table.big_blind)
