from dataclasses import dataclass

import numpy as np

from pokermath.icm.values import seconds_to_value, values_of
from pokermath.kernels.arrays import Floats
from pokermath.table.pots import Outcome


@dataclass(frozen=True)
class Prizes:
    """A seat is worth its expected prize under ICM."""

    stacks: tuple[float, ...]  # before the hand, which orders those who bust together
    prizes: tuple[float, ...]
    field: tuple[float, ...] = ()  # stacks at other tables
    big_blind: float = 1.0

    def worth(self, outcome: Outcome) -> Floats:
        before, after = (
            np.array(each + self.field, float) for each in (self.stacks, outcome.stacks)
        )
        values = values_of(after, np.array(self.prizes, float), started_with=before)
        return values[: len(self.stacks)]

    @property
    def big_blind_worth(self) -> float:
        pool = sum(self.prizes[: self._players])
        return pool * self.big_blind / (sum(self.stacks) + sum(self.field))

    @property
    def seconds(self) -> float:
        return seconds_to_value(self._players, min(len(self.prizes), self._players))

    @property
    def _players(self) -> int:
        return len(self.stacks) + len(self.field)
