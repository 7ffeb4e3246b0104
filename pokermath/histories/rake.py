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

_PERCENTS = np.arange(1, 81) / 4
_USUAL, _LEAST_USUAL = 5, 3  # percent
_CAPS_TRIED = 12  # of the largest rakes, and as many of the commonest
_CENT, _NEAR = 0.01, 0.03  # a rake is explained if it is within a cent and this share of itself
_ODD = 0.02  # of a pot. No error counts for more, so an odd pot pulls the fit neither way
_WORTH_REGRADING = 0.1  # of all the rake paid, which a new fit must explain beyond the old one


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
    def fitted(
        cls, pots: Iterable[tuple[float, float]], big_blind: float, before: Self | None = None
    ) -> Self:
        """Fit the pots that saw a flop, each given with its rake. A few odd pots don't move it.

        The fit from before stands unless a new one is clearly better, since a change regrades the
        whole session. Of fits that are as good, a usual percentage with no cap comes first.

        >>> Rake.fitted([(10, 0.45), (24, 1.08), (200, 3), (90, 3)], big_blind=1)
        Rake(percent=4.5, cap=3.0)
        >>> Rake.fitted([(10, 0.45)], big_blind=1), Rake.fitted([(200, 3)], big_blind=1)
        (Rake(percent=4.5, cap=None), Rake(percent=5.0, cap=3.0))
        """
        counts = Counter(pots)
        if not any(rake for _, rake in counts):
            return cls()
        (sizes, rakes), times = np.array([*counts]).T, np.array([*counts.values()])

        def misfits(percents: Floats, cap: float | None) -> Floats:
            most = np.inf if cap is None else cap * big_blind
            errors = np.abs(np.minimum(np.outer(percents / 100, sizes), most) - rakes)
            unexplained = np.clip(errors - _CENT - _NEAR * rakes, 0, _ODD * sizes)
            return np.asarray((unexplained @ times).round(6))

        paid = Counter(round(rake / big_blind, 2) for _, rake in counts.elements() if rake)
        caps = {*sorted(paid)[-_CAPS_TRIED:], *dict(paid.most_common(_CAPS_TRIED))}
        least, *_, best = min(
            (
                *(misfit, percent < _LEAST_USUAL, cap is not None, abs(percent - _USUAL)),
                *(percent, -(cap or 0), cls(percent, cap)),
            )
            for cap in (None, *caps - {0})
            for percent, misfit in zip(_PERCENTS.tolist(), misfits(_PERCENTS, cap), strict=True)
        )
        for kept in (before, cls()):
            allowed = least + _WORTH_REGRADING * (rakes @ times) * (kept is before)
            if kept and misfits(np.array([kept.percent]), kept.cap)[0] < allowed:
                return kept
        return best

    def at(self, table: Table) -> Table:
        cap = None if self.cap is None else tidy(self.cap * table.big_blind)
        return replace(table, rake=self.percent, rake_cap=cap) if self.percent else table
