"""One action's range as a grid."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt

from apps.core.figures import fixed
from apps.core.grid import Cell, heat
from apps.pushfold.words import play_name
from pokermath.cards.combos import CLASS_NAMES
from pokermath.decisions import Choice
from pokermath.grading import TOO_CLOSE

_FULL_COLOUR_BLINDS = 2.0


@dataclass(frozen=True)
class Chart:
    """pushfold/chart.html draws it."""

    action: str  # shove or call
    title: str
    choice: Choice
    details: Sequence[str]  # what each hand's detail says after its play
    by_ev: bool = False
    big_blind_worth: float = 1.0  # in the unit of the EVs
    marked: frozenset[str] = frozenset()
    name: str = ""  # tells it from the page's other charts of the same action

    @property
    def cells(self) -> list[Cell]:
        return list(
            map(self._cell, CLASS_NAMES, self.choice.frequencies, self.choice.evs, self.details)
        )

    def _cell(self, hand: str, frequency: float, ev: float, detail: str) -> Cell:
        detail = f"{hand} · {play_name(self.action, frequency)}\n{detail}"
        mark = "gap" if hand in self.marked else ""
        if not self.by_ev:
            return Cell(detail, fill=frequency, look=mark)
        blinds = ev / self.big_blind_worth
        # A square root, so that the close hands, which matter most, are told apart.
        strength = sqrt(abs(blinds) / _FULL_COLOUR_BLINDS)
        # And never so pale that the edge of the range is lost.
        strength = (
            0.0 if abs(blinds) < TOO_CLOSE else 0.35 + 0.65 * strength if ev > 0 else -strength
        )
        return Cell(detail, _short(blinds), look=f"{heat(strength, -1, 1)} {mark}")


def _short(blinds: float) -> str:
    """As narrow as can be, to fit a cell on a phone."""
    if abs(blinds) < 0.995:
        return fixed(blinds, 2).replace("0.", ".").replace("−", "-")
    return fixed(blinds, 1 if abs(blinds) < 9.95 else 0).replace("−", "-")
