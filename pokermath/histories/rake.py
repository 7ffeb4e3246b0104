"""The rake that a cash session's hands show, as a percentage of the pot and a cap."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from pokermath.histories.hand import Hand
from pokermath.kernels.arrays import Floats
from pokermath.table.pots import tidy
from pokermath.table.table import Table

_PERCENTS = np.arange(81) / 4  # those that are tried: every quarter from 0 to 20
_USUAL_PERCENT, _LEAST_USUAL_PERCENT = 5, 3
_CAPS_TRIED = 12  # of the largest rakes, and as many of the commonest
_CENT = 0.01  # by which a room may round
_NEAR = 0.03  # of a rake, by which the nearest of `_PERCENTS` may miss it
_ODD = 0.02  # of a pot. No error counts for more, so an odd pot pulls the fit neither way


@dataclass(frozen=True)
class Rake:
    percent: float = 0.0
    cap: float | None = None  # in big blinds

    @classmethod
    def of(cls, hands: Iterable[Hand]) -> Self:
        flopped = [hand for hand in hands if hand.board]
        big_blind = flopped[0].big_blind if flopped else 1.0
        return cls.fitted([(hand.pot, hand.rake) for hand in flopped], big_blind)

    @classmethod
    def fitted(cls, pots: Iterable[tuple[float, float]], big_blind: float) -> Self:
        """Fit the pots that saw a flop, each given with its rake. A few odd pots don't move it.

        Of fits that are as good, a usual percentage with no cap comes first.

        >>> Rake.fitted([(10, 0.45), (24, 1.08), (200, 3), (90, 3)], big_blind=1)
        Rake(percent=4.5, cap=3.0)
        >>> Rake.fitted([(10, 0.45)], big_blind=1), Rake.fitted([(200, 3)], big_blind=1)
        (Rake(percent=4.5, cap=None), Rake(percent=5.0, cap=3.0))
        """
        counts = Counter(pots)
        if not any(rake for _, rake in counts):
            return cls()
        (sizes, rakes), times = np.array([*counts]).T, np.array([*counts.values()])

        def errors(percents: Floats, cap: float | None) -> Floats:
            """Return the rake that is left unexplained, as [percent, pot]."""
            most = np.inf if cap is None else cap * big_blind
            due = np.minimum(np.outer(percents / 100, sizes), most)
            missed = np.abs(due - rakes) - _CENT - _NEAR * rakes * (due < most)
            return np.asarray(np.clip(missed, 0, _ODD * sizes))

        # Each pot counts alike, since the small ones decide most of what to play before the flop.
        paid = Counter(round(rake / big_blind, 2) for _, rake in counts.elements() if rake)
        caps = {*sorted(paid)[-_CAPS_TRIED:], *dict(paid.most_common(_CAPS_TRIED))} - {0}
        misfits = {
            cls(percent, cap): round(misfit, 9)
            for cap in (None, *sorted(caps, reverse=True))
            for percent, misfit in zip(
                _PERCENTS.tolist(), errors(_PERCENTS, cap) @ (times / sizes), strict=True
            )
        }
        return min(misfits, key=lambda rake: (misfits[rake], *rake._oddness))

    @property
    def _oddness(self) -> tuple[bool, bool, float]:
        """Rank the fits that are equally good, with the one that rooms use most first."""
        is_low = self.percent < _LEAST_USUAL_PERCENT
        return is_low, self.cap is not None, abs(self.percent - _USUAL_PERCENT)

    def at(self, table: Table) -> Table:
        """Return the table with this rake, and with the cap in chips."""
        cap = None if self.cap is None else tidy(self.cap * table.big_blind)
        return replace(table, rake=self.percent, rake_cap=cap) if self.percent else table
