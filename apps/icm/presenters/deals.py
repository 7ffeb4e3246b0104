"""Three deals side by side."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from apps.core.figures import with_unit
from apps.core.links import Address, link
from apps.core.tournaments import Seat
from apps.icm.requests import DealRequest
from pokermath.amounts import amount_text
from pokermath.amounts.single import unmistakable_text
from pokermath.icm.deals import Deals, make_deals

_MOST_DECIMALS = 8


@dataclass(frozen=True)
class DealReport:
    asked: DealRequest
    deals: Deals
    address: Address

    @property
    def rows(self) -> list[tuple[Seat, float, float, float, float]]:
        """The last is what the fixed amount changes in the ICM deal."""
        asked, deals = self.asked, self.deals
        plain = make_deals(asked.tournament, asked.keep, asked.step) if asked.fixed else deals
        changes = (paid - usual for paid, usual in zip(deals.icm, plain.icm, strict=True))
        return list(zip(asked.seats, deals.icm, deals.chip_chop, deals.even, changes, strict=True))

    @cached_property
    def decimals(self) -> int:
        """Enough to show the step of rounding, the pool and a fixed amount."""
        fixed = self.asked.fixed.amount if self.asked.fixed else 0
        texts = map(amount_text, (self.asked.step, self.deals.pool, fixed))
        return min(max(len(text.partition(".")[2]) for text in texts), _MOST_DECIMALS)

    @property
    def fixed_player(self) -> Seat | None:
        return self.asked.seats[self.asked.fixed.seat] if self.asked.fixed else None

    @property
    def icm_link(self) -> str:
        """For the prizes that are shared now, so that its values are the deal's."""
        if not self.asked.keep:
            return link("icm", **self.address.lists("stacks", "prizes"))
        shared = (with_unit(unmistakable_text(each), self.asked.unit) for each in self.deals.prizes)
        return link("icm", **self.address.lists("stacks"), prizes="; ".join(shared))

    def warnings(self) -> Iterator[str]:
        asked, deals = self.asked, self.deals
        if odd := deals.odd_amount:
            yield f"The pool doesn't divide by {asked.step:g}, so one share has the odd {odd:g} in it."
        if min(deals.icm + deals.chip_chop) < deals.floor:
            yield (
                f"Rounding takes someone below the {deals.floor:,.15g} that they have locked up. "
                "Round to a smaller amount."
            )
        if asked.fixed and asked.fixed.amount > deals.prizes[0]:
            yield "The fixed amount is more than first prize. No one else should agree to it."
        for seat in deals.over_first_prize:
            if_won = ", if they also win what is kept back," if asked.keep else ""
            yield (
                f"A chip chop pays {asked.seats[seat].name}{if_won} more than first prize. "
                "No one else should agree to it."
            )

    def reply(self) -> dict[str, list[float]]:
        return {"icm": self.deals.icm, "chip_chop": self.deals.chip_chop, "even": self.deals.even}
