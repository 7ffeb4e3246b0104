from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pokermath.arrays import Floats
from pokermath.combos import CLASS_SIZES, COMBO_COUNT
from pokermath.ranges import Range

MIXED_FROM, MIXED_TO = 0.2, 0.8
_TRACE = 0.01


@dataclass(frozen=True)
class Strategy:
    """One decision to play or fold, for each of the 169 classes in the order of the grid."""

    frequencies: tuple[float, ...]
    evs: tuple[float, ...]  # playing minus folding

    @classmethod
    def of(cls, frequencies: Floats, evs: Floats) -> Strategy:
        return cls(tuple(frequencies.tolist()), tuple(evs.tolist()))

    @cached_property
    def text(self) -> str:
        return Range.of_classes(self.frequencies).text

    @cached_property
    def share(self) -> float:
        """Of the 1,326 combos."""
        return float(CLASS_SIZES @ np.array(self.frequencies)) / COMBO_COUNT


def is_mixed(frequency: float) -> bool:
    return MIXED_FROM <= frequency <= MIXED_TO


def tidied(frequencies: Floats, evs: Floats) -> Floats:
    """To a tenth of a percent, and without the trace that an average keeps of its first guesses."""
    is_trace = np.where(evs > 0, 1 - frequencies, frequencies) < _TRACE
    return np.where(is_trace, np.round(frequencies), np.round(frequencies, 3))
