from typing import Protocol

from pokermath.kernels.arrays import Floats
from pokermath.table.pots import Outcome


class Valuation(Protocol):
    def worth(self, outcome: Outcome) -> Floats:
        """Return each seat's worth. But for rake, the seats and any field always add up to the same."""

    @property
    def big_blind_worth(self) -> float:
        """What a big blind of chips is worth on average, which puts any EV in big blinds."""

    @property
    def seconds(self) -> float:
        """About how long one outcome takes to value, from counts alone."""
