from dataclasses import dataclass

import numpy as np

from pokermath.errors import InputError
from pokermath.kernels.arrays import Floats
from pokermath.table.pots import Outcome, tidy


@dataclass(frozen=True)
class BountyPool:
    """The bounties on a table's seats, in the prizes' unit; or with no prizes, in chips."""

    bounties: tuple[float, ...]  # each whole, with the part that stays in play
    progressive: float = 0.0  # the share of a bounty that goes on the winner's own head
    elsewhere: float = 0.0  # on all the other tables together

    def check(self, seats: int) -> None:
        if len(self.bounties) != seats:
            message = f"That is {len(self.bounties)} bounties for {seats} seats. Give one for each."
            raise InputError(message, "bounties")
        if not 0 <= self.progressive <= 1:
            raise InputError(
                "The share that goes on the winner's head is from 0 to 100%.", "progressive"
            )

    @property
    def total(self) -> float:
        return sum(self.bounties) + self.elsewhere

    def paid_now(self, seat: int) -> float:
        return self.bounties[seat] * (1 - self.progressive)

    def won(self, outcome: Outcome) -> Floats:
        """By seat: the whole bounties of those that it knocked out, shared with any equal winner."""
        won = np.zeros(len(self.bounties))
        for knockout in outcome.knockouts:
            won[list(knockout.by)] += self.bounties[knockout.seat] / len(knockout.by)
        return won

    def cash(self, outcome: Outcome) -> Floats:
        return self.won(outcome) * (1 - self.progressive)


def usual_field_bounties(bounties: tuple[float, ...], others: int) -> float:
    """Give each player at another table the mean of this table's bounties."""
    return tidy(sum(bounties) / len(bounties) * others)
