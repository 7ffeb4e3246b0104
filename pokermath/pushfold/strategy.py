from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pokermath.cards.combos import CLASS_SIZES, COMBO_COUNT
from pokermath.kernels.arrays import Flags, Floats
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
        return mean_over_hands(np.array(self.frequencies))


def costs_of(frequencies: Floats, strategy: Strategy) -> Floats:
    """What each class gives up by playing this often, against the better action."""
    evs = np.array(strategy.evs)
    return np.asarray(np.maximum(evs, 0) - frequencies * evs)


def mean_over_hands(by_class: Floats) -> float:
    return float(CLASS_SIZES @ by_class) / COMBO_COUNT


def differ(one: Floats, other: Floats) -> Flags:
    """The classes that one set of frequencies mostly plays and the other mostly folds."""
    return ((one > MIXED_TO) & (other < 0.5)) | ((one < MIXED_FROM) & (other > 0.5))


def is_mixed(frequency: float) -> bool:
    return MIXED_FROM <= frequency <= MIXED_TO


def tidied(frequencies: Floats, evs: Floats) -> Floats:
    """To a tenth of a percent, and without the trace that an average keeps of its first guesses."""
    is_trace = np.where(evs > 0, 1 - frequencies, frequencies) < _TRACE
    return np.where(is_trace, np.round(frequencies), np.round(frequencies, 3))
