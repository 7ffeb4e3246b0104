from dataclasses import dataclass

import numpy as np

from pokermath.kernels.arrays import Floats
from pokermath.table.pots import Outcome


@dataclass(frozen=True)
class Chips:
    """A seat is worth the big blinds that it has won."""

    stacks: tuple[float, ...]  # before the hand
    big_blind: float = 1.0

    big_blind_worth = 1.0
    seconds = 1e-5

    def worth(self, outcome: Outcome) -> Floats:
        rows = zip(outcome.stacks, self.stacks, strict=True)
        return np.array([(after - before) / self.big_blind for after, before in rows])
