"""One player's range at a node, as a grid. Each cell lists its combos."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from apps.core.figures import fixed, in_a_cell
from apps.core.grid import Cell, heat
from pokermath.cards.combos import CLASS_COMBOS, CLASS_NAMES, COMBO_NAMES, sum_by_class, unblocked
from pokermath.cards.deck import mask_of
from pokermath.kernels.arrays import Floats
from pokermath.postflop.solved_node import SolvedNode

_FAINTEST = 0.0005  # a combo that gets here less often than this isn't listed


@dataclass(frozen=True)
class RangeGrid:
    here: SolvedNode
    player: int
    colour: str
    looks: Sequence[str]  # of the actions, if this player is to act
    chips_per_unit: int

    @property
    def cells(self) -> list[Cell]:
        weights, reaches = self.here.weights[self.player], self.here.reaches[self.player]
        totals = np.maximum(sum_by_class(weights), 1e-300)
        means = np.array([sum_by_class(weights * row) / totals for row in self._by_combo])
        possible = sum_by_class(unblocked(mask_of(self.here.game.board)).astype(float))
        heights = (sum_by_class(reaches) / np.maximum(possible, 1)).tolist()
        is_listed = ((reaches >= _FAINTEST * reaches.max()) & (weights > 0)).tolist()
        by_combo = self._by_combo.T.tolist()
        cells = []
        for hand, combos, figures, height in zip(
            CLASS_NAMES, CLASS_COMBOS, means.T.tolist(), heights, strict=True
        ):
            alike: dict[str, list[str]] = {}  # combos that the board doesn't tell apart share a row
            for combo in filter(is_listed.__getitem__, combos.tolist()):
                alike.setdefault(self._columns(by_combo[combo]), []).append(COMBO_NAMES[combo])
            rows = [f"{' '.join(names)}\t{columns}" for columns, names in alike.items()]
            detail = "\n".join([f"{hand}\t{self._columns(figures)}", *rows])
            absent = Cell(f"{hand} isn't in this range here.", look="absent")
            cells.append(self._cell(detail, figures, height) if rows else absent)
        return cells

    @cached_property
    def _by_combo(self) -> Floats:
        """[each action's frequency, then equity and EV, combo]."""
        decision = self.here.decision
        played = list(decision.frequencies) if decision and self.looks else []
        return np.array([*played, self.here.equities[self.player], self.here.evs[self.player]])

    def _realised(self, equity: float, ev: float) -> float | None:
        return ev / (equity * self.here.pot) if equity > 1e-9 else None

    def _columns(self, figures: list[float]) -> str:
        """Tabs part the columns of the table that a script makes of these."""
        *_, equity, ev = figures
        realised = self._realised(equity, ev)
        shares = "\t".join([f"{share:.0%}" for share in figures[:-1]])
        kept = "–" if realised is None else f"{realised:z.0%}"
        return f"{shares}\t{fixed(ev / self.chips_per_unit)}\t{kept}"

    def _cell(self, detail: str, figures: list[float], height: float) -> Cell:
        *played, equity, ev = figures
        if self.colour == "strategy":
            return Cell(detail, parts=tuple(zip(self.looks, played, strict=True)), height=height)
        if self.colour == "equity":
            return Cell(detail, f"{equity * 100:.0f}", look=heat(equity))
        if self.colour == "ev":
            return Cell(detail, in_a_cell(ev / self.chips_per_unit), look=heat(ev / self.here.pot))
        if (realised := self._realised(equity, ev)) is None:
            return Cell(detail, "–", look=heat(0.5))
        return Cell(detail, f"{min(realised, 9.99) * 100:.0f}", look=heat(realised / 2))
