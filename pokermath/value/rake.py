from dataclasses import dataclass, replace

from pokermath.kernels.arrays import Floats
from pokermath.table.pots import Outcome
from pokermath.value.chips import Chips

MOST_RAKE = 50  # percent


@dataclass(frozen=True)
class RakedChips(Chips):
    """A seat is worth the big blinds that it has won, after the room's share of each pot."""

    percent: float = 0.0
    cap: float | None = None  # in chips

    def worth(self, outcome: Outcome) -> Floats:
        pot = sum(outcome.won)
        rake = min(pot * self.percent / 100, pot if self.cap is None else self.cap)
        if not rake:
            return super().worth(outcome)
        rows = zip(outcome.stacks, outcome.won, strict=True)
        return super().worth(
            replace(outcome, stacks=tuple(s - rake * won / pot for s, won in rows))
        )
