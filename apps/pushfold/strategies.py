"""A strategy as the API gives it, and as a chart."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from typing import Any

from apps.core.figures import fixed, percent
from apps.core.grid import Cell, heat
from pokermath.cards.combos import CLASS_NAMES
from pokermath.pushfold.strategy import Strategy, is_mixed

_FULL_COLOUR_BLINDS = 2.0


def strategy_json(strategy: Strategy) -> dict[str, Any]:
    rows = zip(CLASS_NAMES, strategy.frequencies, strategy.evs, strict=True)
    hands = {hand: {"frequency": frequency, "ev": ev} for hand, frequency, ev in rows}
    return {"share": strategy.share, "text": strategy.text, "hands": hands}


def play_name(action: str, frequency: float) -> str:
    """`Shove`, `Fold`, or `Mixed: shove 40.0%`."""
    if is_mixed(frequency):
        return f"Mixed: {action} {percent(frequency, 1)}"
    name, share = (action.capitalize(), frequency) if frequency > 0.5 else ("Fold", 1 - frequency)
    return name if share == 1 else f"{name} {percent(share, 1)}"


@dataclass(frozen=True)
class Chart:
    """pushfold/chart.html draws it."""

    action: str  # shove or call
    title: str
    strategy: Strategy
    details: Sequence[str]  # what each hand's detail says after its play
    by_ev: bool = False
    blind: float = 1.0  # a big blind, in the unit of the EVs
    marked: frozenset[str] = frozenset()
    name: str = ""  # tells it from the page's other charts of the same action

    @property
    def cells(self) -> list[Cell]:
        return list(
            map(self._cell, CLASS_NAMES, self.strategy.frequencies, self.strategy.evs, self.details)
        )

    def _cell(self, hand: str, frequency: float, ev: float, detail: str) -> Cell:
        detail = f"{hand} · {play_name(self.action, frequency)}\n{detail}"
        mark = "gap" if hand in self.marked else ""
        if not self.by_ev:
            return Cell(detail, fill=frequency, look=mark)
        blinds = ev / self.blind
        # A square root, so that the close hands, which matter most, are told apart.
        strength = sqrt(abs(blinds) / _FULL_COLOUR_BLINDS)
        # And never so pale that the edge of the range is lost.
        strength = 0.0 if abs(blinds) < 0.005 else 0.35 + 0.65 * strength if ev > 0 else -strength
        return Cell(detail, _short(blinds), look=f"{heat(strength, -1, 1)} {mark}")


def _short(blinds: float) -> str:
    """As narrow as can be, to fit a cell on a phone."""
    if abs(blinds) < 0.995:
        return fixed(blinds, 2).replace("0.", ".").replace("−", "-")
    return fixed(blinds, 1 if abs(blinds) < 9.95 else 0).replace("−", "-")
