"""One player's range at a point: by class, by combo, by made hand or draw, and as a curve of equity."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from apps.postflop.presenters.study import absences
from apps.postflop.requests import Labels
from apps.ui.grid import Cell, Parts, heat
from apps.ui.plots import Axis, Plot, Series
from apps.web.figures import in_a_cell, percent
from apps.web.links import Address
from pokermath.cards.combos import CLASS_COMBOS, COMBO_CARDS, COMBO_NAMES, sum_by_class
from pokermath.cards.holdings import holdings_on
from pokermath.kernels.arrays import Floats
from pokermath.postflop.browse.solved_node import EVERY_COMBO, SolvedNode, with_alone
from pokermath.postflop.solution import Figures

_FAINTEST = 0.0005  # a combo that gets here less often than this isn't listed
_CURVE_POINTS = 60


@dataclass(frozen=True)
class HandsRow:
    """A whole range, or some part of one."""

    name: str
    figures: Figures
    combos: float  # weighted
    ev: str
    share: float
    parts: Parts


@dataclass(frozen=True)
class RangeView:
    here: SolvedNode
    player: int
    labels: Labels
    looks: list[str]  # of the actions, if this player is to act

    def row(self, name: str, combos: Floats = EVERY_COMBO) -> HandsRow | None:
        here, player = self.here, self.player
        if not (figures := here.figures(player, combos)) or not (self._is_listed * combos).any():
            return None
        parts = tuple(zip(self.looks, here.mix(combos), strict=True)) if self.looks else ()
        weighted, share = here.weighted_combos(player, combos), here.share_of_range(player, combos)
        return HandsRow(name, figures, weighted, self.labels.ev(figures.ev), share, parts)

    @cached_property
    def kinds(self) -> dict[str, dict[str, Floats]]:
        """The made hands and the draws that the range has here."""
        holdings = holdings_on(self.here.game.board)
        return {
            title: {
                name: has.astype(float)
                for name, has in named.items()
                if (has & self._is_listed).any()
            }
            for title, named in (("Made hand", holdings.made), ("Draw", holdings.draws))
        }

    def combos_of_kind(self, kind: str) -> Floats | None:
        return next((named[kind] for named in self.kinds.values() if kind in named), None)

    def commonest_class(self, combos: Floats) -> int:
        return int(sum_by_class(self.here.weights[self.player] * combos).argmax())

    def combo_rows(self, hand: int, address: Address) -> list[dict[str, object]]:
        """Each row leads to its own combo's figures."""
        here, player, decision = self.here, self.player, self.here.decision
        return [
            {
                "name": COMBO_NAMES[combo],
                "shows": address.preset("", hand=COMBO_NAMES[combo]),
                "cards": COMBO_CARDS[combo].tolist(),
                "played": decision.frequencies[:, combo].tolist()
                if decision and self.looks
                else [],
                "equity": here.equities[player, combo],
                "ev": self.labels.ev(here.evs[player, combo]),
            }
            for combo in CLASS_COMBOS[hand].tolist()
            if self._is_listed[combo]
        ]

    def heat_cells(self, colour: str, combos: Floats, combo: int | None = None) -> list[Cell]:
        """With a `combo`, its class has that combo's own figures."""
        here, player = self.here, self.player
        absent = absences(here, player, self.labels.names[player], combos, combo)
        combos = combos if combo is None else with_alone(combos, combo)
        figures = np.array([here.equities[player], here.evs[player]])
        equities, evs = here.mean_by_class(player, figures, combos).tolist()
        held = sum_by_class(self._is_listed * combos).tolist()
        return [
            self._heat_cell(colour, equity, ev)
            if count
            else Cell(absent.get(hand, "It isn't in the range that gets here."), look="absent")
            for hand, (equity, ev, count) in enumerate(zip(equities, evs, held, strict=True))
        ]

    def _heat_cell(self, colour: str, equity: float, ev: float) -> Cell:
        pot = self.here.pot_worth(self.player) or 1
        detail = f"It has {equity:.0%} equity, and is worth {self.labels.ev(ev)}."
        if colour == "ev":
            return Cell(detail, in_a_cell(ev / self.labels.ev_unit), look=heat(ev / pot))
        if colour != "eqr":
            return Cell(detail, f"{equity * 100:.0f}", look=heat(equity))
        if equity < 1e-9:
            return Cell(detail, "–", look=heat(0.5))
        realised = ev / (equity * pot)
        return Cell(detail, f"{min(realised, 9.99) * 100:z.0f}", look=heat(realised / 2))

    @cached_property
    def _is_listed(self) -> np.ndarray:
        reaches = self.here.reaches[self.player]
        return np.asarray(
            (reaches >= _FAINTEST * reaches.max()) & (self.here.weights[self.player] > 0)
        )


def equity_curves(here: SolvedNode, labels: Labels) -> Plot:
    series, shares = [], np.linspace(0, 1, _CURVE_POINTS + 1)
    for player, look in enumerate(("", "call dashed")):
        order = np.argsort(-here.equities[player])
        order = order[here.weights[player, order] > _FAINTEST * here.weights[player].max()]
        above = here.weights[player, order].cumsum()
        places = np.searchsorted(above, shares * above[-1]).clip(max=len(order) - 1)
        points = zip(shares.tolist(), here.equities[player, order[places]].tolist(), strict=True)
        series.append(Series(labels.names[player], list(points), look))
    across, up = (
        Axis.over(title, 0, 1, lambda share: percent(share, 0))
        for title in ("The range, from its best hand down", "Equity")
    )
    return Plot("Each range's equity, from its best hand to its worst.", across, up, series)
