"""Three deals side by side."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from apps.icm.requests import DealRequest
from apps.web.figures import with_unit
from apps.web.links import Address, link
from apps.web.tournaments import Seat
from pokermath.amounts import amount_text
from pokermath.amounts.single import unmistakable_text
from pokermath.icm.deals import Deals, make_deals
from pokermath.text import listed

_MOST_DECIMALS = 8
_MOST_NAMED = 4


@dataclass(frozen=True)
class DealReport:
    asked: DealRequest
    deals: Deals
    address: Address

    @property
    def rows(self) -> list[tuple[Seat, list[tuple[float, bool]], float]]:
        """Each player's three shares, with whether each is over first prize.

        The last figure is what the fixed amount changes in the ICM deal.
        """
        asked, deals = self.asked, self.deals
        plain = make_deals(asked.tournament, asked.keep, asked.step) if asked.fixed else deals
        by_seat = zip(asked.seats, plain.icm, deals.icm, deals.chip_chop, deals.even, strict=True)
        return [
            (seat, [(paid, deals.is_over_first_prize(paid)) for paid in shares], shares[0] - usual)
            for seat, usual, *shares in by_seat
        ]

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
        if asked.fixed and deals.is_over_first_prize(asked.fixed.amount):
            yield "The fixed amount is more than first prize. No one else should agree to it."
        if_won = ", if they also win what is kept back," if asked.keep else ""
        named = {
            "An ICM deal": deals.icm,
            "A chip chop": deals.chip_chop,
            "An even split": deals.even,
        }
        for deal, shares in named.items():
            over = [
                seat.name
                for seat, paid in zip(asked.seats, shares, strict=True)
                if deals.is_over_first_prize(paid) and seat is not self.fixed_player
            ]
            if over:
                who = listed(over) if len(over) <= _MOST_NAMED else f"{len(over):,} players"
                yield f"{deal} pays {who}{if_won} more than first prize. No one else should agree to it."

    def reply(self) -> dict[str, list[float]]:
        return {"icm": self.deals.icm, "chip_chop": self.deals.chip_chop, "even": self.deals.even}
