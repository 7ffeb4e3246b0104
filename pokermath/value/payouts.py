"""What a table plays for, and the `Valuation` that follows from it."""

from collections.abc import Sequence
from dataclasses import astuple, dataclass, replace
from typing import Self

from pokermath.table.bounties import BountyPool
from pokermath.table.table import Table
from pokermath.value.bounties import BountiesInChips, BountiesInMoney
from pokermath.value.chips import Chips
from pokermath.value.prizes import Prizes
from pokermath.value.valuation import Valuation


@dataclass(frozen=True)
class Payouts:
    """With no prizes, the table plays for chips."""

    prizes: tuple[float, ...] = ()  # those still to be won, from first place down
    field: tuple[float, ...] = ()  # the stacks at other tables
    bounty_pool: BountyPool | None = None

    @classmethod
    def at(cls, table: Table) -> Self:
        return cls(table.prizes, table.field, table.bounty_pool)

    def for_table(self, table: Table) -> Table:
        """Return a table with these stacks and posts that plays for these payouts."""
        posts = table.small_blind, table.big_blind, table.ante, table.bb_ante
        bounties = astuple(self.bounty_pool) if self.bounty_pool else ()
        return Table(table.stacks, *posts, self.prizes, self.field, *bounties)

    def reseated(self, seats: Sequence[int], scale: float) -> Self:
        """Put the bounties in the order of `seats`, where each chip has become `scale` chips.

        With no prizes the bounties are chips too. The field is left for the caller to scale.
        """
        if not (pool := self.bounty_pool):
            return self
        bounties = tuple(pool.bounties[seat] for seat in seats)
        if self.prizes:
            return replace(self, bounty_pool=replace(pool, bounties=bounties))
        in_chips = tuple(round(each * scale, 2) for each in bounties)
        return replace(self, bounty_pool=BountyPool(in_chips, pool.progressive))

    def valuation(self, stacks: tuple[float, ...], big_blind: float) -> Valuation:
        """`stacks` are those at the table before the hand."""
        if self.prizes:
            prizes = Prizes(stacks, self.prizes, self.field, big_blind)
            return BountiesInMoney(prizes, self.bounty_pool) if self.bounty_pool else prizes
        chips = Chips(stacks, big_blind)
        return BountiesInChips(chips, self.bounty_pool, big_blind) if self.bounty_pool else chips
