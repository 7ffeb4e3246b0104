from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pokermath.icm.clocks import Field, field_of
from pokermath.icm.values import MOST_BY_SUBSETS, give_last_places, seconds_to_value, values_of
from pokermath.kernels.arrays import Floats
from pokermath.table.pots import Outcome
from pokermath.table.table import MOST_SEATS


@dataclass(frozen=True)
class Prizes:
    """A seat is worth its expected prize under ICM."""

    stacks: tuple[float, ...]  # before the hand, which orders those who bust together
    prizes: tuple[float, ...]
    field: tuple[float, ...] = ()  # stacks at other tables
    big_blind: float = 1.0

    def worth(self, outcome: Outcome) -> Floats:
        after, before = np.array(outcome.stacks, float), self._before
        if not self.field or self._players <= MOST_BY_SUBSETS:
            if self.field:
                after, before = np.append(after, self.field), np.append(before, self.field)
            return values_of(after, self._ladder, before)[: len(self.stacks)]
        values, alive = np.zeros(len(after)), after > 0
        values[alive] = self._field.values(after[alive])
        give_last_places(values, alive, self._ladder[len(self.field) :], before)
        return values

    @cached_property
    def field_chips(self) -> float:
        return sum(self.field)

    @cached_property
    def big_blind_worth(self) -> float:
        pool = sum(self.prizes[: self._players])
        return pool * self.big_blind / (sum(self.stacks) + self.field_chips)

    @property
    def seconds(self) -> float:
        return seconds_to_value(len(self.stacks), len(self.field))

    @property
    def _players(self) -> int:
        return len(self.stacks) + len(self.field)

    @cached_property
    def _before(self) -> Floats:
        return np.array(self.stacks, float)

    @cached_property
    def _ladder(self) -> Floats:
        return np.array(self.prizes, float)

    @cached_property
    def _field(self) -> Field:
        # The chips only set the integral's scale. Rounded, the hands that follow share one field.
        chips = float(f"{sum(self.stacks) + self.field_chips:.1g}")
        return field_of(self.field, self.prizes, MOST_SEATS, chips)
