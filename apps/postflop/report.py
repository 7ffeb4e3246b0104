"""One node of a solution, laid out for a page. The solver and the Study Spots both show it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from apps.core.cards import DECK_ROWS
from apps.core.figures import amount, fixed, percent
from apps.core.grid import Cell, heat
from apps.core.links import Preset, link
from apps.postflop.forms import ViewForm
from apps.postflop.work import game_fields
from pokermath.cards.combos import (
    CLASS_COMBOS,
    CLASS_NAMES,
    COMBO_CLASS,
    COMBO_COUNT,
    COMBO_NAMES,
    HOLDS_CARD,
    unblocked,
)
from pokermath.cards.deck import CARD_NAMES, cards_text, mask_of
from pokermath.cards.holdings import holdings_on
from pokermath.kernels.arrays import Floats
from pokermath.postflop.boards import Deck
from pokermath.postflop.game import STREETS, Game
from pokermath.postflop.solution import Figures, Position, Solution
from pokermath.postflop.tree import Node, build_tree
from pokermath.ranges import Range

_EVERYTHING = np.ones(COMBO_COUNT)
# A line this rare holds only what is left of the first iterations.
_NEVER = 1e-4
_FAINTEST = 0.0005  # a combo that gets here less often than this isn't listed or passed on


def _in_every_combo(held: Range) -> list[int]:
    return list(np.flatnonzero((held.weights > 0) @ HOLDS_CARD == held.distinct_combos).tolist())


@dataclass(frozen=True)
class Report:
    game: Game
    solution: Solution
    form: ViewForm
    opens: Callable[..., Preset]  # from a label and the fields of the view to change
    names: tuple[str, str] = ("Out of position", "In position")
    chips_per_blind: int = 0  # 0 shows chips

    @cached_property
    def nodes(self) -> dict[str, Node]:
        return dict(build_tree(self.game).paths())

    @property
    def is_lost(self) -> bool:
        """The link's actions aren't in this tree, as after a change of sizes."""
        return (self.form.cleaned_data["node"] or "") not in self.nodes

    @cached_property
    def position(self) -> Position:
        path = "" if self.is_lost else self.form.cleaned_data["node"] or ""
        return Position(Deck(self.game), self.nodes[""], self.solution.street, path)

    @property
    def player(self) -> int:
        """Whose range is shown."""
        return {"oop": 0, "ip": 1}.get(
            self.form.cleaned_data["player"], self.position.node.player or 0
        )

    @property
    def is_acting(self) -> bool:
        return self.player == self.position.node.player

    @property
    def colour(self) -> str:
        colour = str(self.form.cleaned_data["colour"])
        return "equity" if colour == "strategy" and not self.is_acting else colour

    def chips(self, chips: float) -> str:
        return (
            f"{amount(chips / self.chips_per_blind)} bb" if self.chips_per_blind else amount(chips)
        )

    def ev_text(self, figures: Figures) -> str:
        return (
            f"{fixed(figures.ev / self.chips_per_blind)} bb"
            if self.chips_per_blind
            else fixed(figures.ev)
        )

    def label(self, node: Node) -> str:
        name = {"allin": "All-in", "raise": "Raise to"}.get(node.action, node.action.capitalize())
        return f"{name} {self.chips(node.amount)}" if node.step.isdigit() else name

    @property
    def pot(self) -> str:
        return self.chips(self.position.pot)

    @property
    def acting(self) -> str:
        return "" if self.position.node.player is None else self.names[self.position.node.player]

    @property
    def trail(self) -> list[Preset]:
        steps = self.position.path.split("-") if self.position.path else []
        paths = ["-".join(steps[:end]) for end in range(len(steps) + 1)]
        street = STREETS[self.game.first_street].capitalize()
        return [
            self.opens(self.label(self.nodes[path]) if path else street, node=path, player="")
            for path in paths
        ]

    @cached_property
    def looks(self) -> list[str]:
        """Grey folds, blue checks and calls, and green bets that darken with their size."""
        children = self.position.node.children
        bets = [child for child in children if child.step.isdigit()]
        shades = np.linspace(0, 3, len(bets)).round().astype(int) if len(bets) > 1 else [1]
        plain = {"fold": "folds", "check": "checks", "call": "checks"}
        return [plain.get(child.action) or f"bets{shades[bets.index(child)]}" for child in children]

    @property
    def actions(self) -> list[dict[str, Any]]:
        here = self.position
        return (
            [
                {
                    "opens": self.opens(
                        self.label(child), node=f"{here.path}-{child.step}".lstrip("-"), player=""
                    ),
                    "look": look,
                    "frequency": frequency,
                }
                for child, look, frequency in zip(
                    here.node.children, self.looks, here.mix(_EVERYTHING), strict=True
                )
            ]
            if here.node.children
            else []
        )

    @property
    def player_switches(self) -> list[Preset]:
        keys = enumerate(("oop", "ip"))
        return [
            replace(self.opens(self.names[at], player=key), is_current=at == self.player)
            for at, key in keys
        ]

    @property
    def colour_switches(self) -> list[Preset]:
        choices = {"strategy": "Strategy", "equity": "Equity", "ev": "EV", "eqr": "EQR"}
        return [
            replace(self.opens(label, colour=key), is_current=key == self.colour)
            for key, label in choices.items()
            if key != "strategy" or self.is_acting
        ]

    @property
    def ranges(self) -> list[dict[str, Any] | None]:
        if self.position.chance < _NEVER:
            return [None, None]
        return [self._row(self.names[player], player, _EVERYTHING) for player in range(2)]

    @property
    def categories(self) -> list[dict[str, Any]]:
        holdings = holdings_on(self.game.board)
        groups = (("Made hand", holdings.made), ("Draw", holdings.draws))
        found = [
            (
                title,
                [self._row(name, self.player, has.astype(float)) for name, has in named.items()],
            )
            for title, named in groups
        ]
        return [
            {"title": title, "rows": list(filter(None, rows))} for title, rows in found if any(rows)
        ]

    def _row(self, name: str, player: int, combos: Floats) -> dict[str, Any] | None:
        if not (figures := self.position.figures(player, combos)):
            return None
        weights = self.position.weights[player]
        row = {"name": name, "figures": figures, "ev": self.ev_text(figures)}
        return {
            **row,
            "share": weights @ combos / weights.sum(),
            "parts": self._parts(player, combos),
        }

    def _parts(self, player: int, combos: Floats) -> tuple[tuple[str, float], ...]:
        is_acting = player == self.position.node.player
        return tuple(zip(self.looks, self.position.mix(combos), strict=True)) if is_acting else ()

    @property
    def cells(self) -> list[Cell]:
        return [self._cell(index) for index in range(len(CLASS_NAMES))]

    def _cell(self, index: int) -> Cell:
        here, hand, own = (
            self.position,
            CLASS_NAMES[index],
            np.equal(COMBO_CLASS, index).astype(float),
        )
        reaches = here.reaches[self.player]
        combos = [
            combo for combo in CLASS_COMBOS[index] if reaches[combo] >= _FAINTEST * reaches.max()
        ]
        if not (combos and (figures := here.figures(self.player, own))):
            return Cell(f"{hand} isn't in this range here.", look="absent")
        lines = [self._line(hand, figures, own)]
        for combo in combos:
            alone = (combo == np.arange(COMBO_COUNT)) * 1.0
            if found := here.figures(self.player, alone):
                lines.append(self._line(COMBO_NAMES[combo], found, alone))
        detail = "\n".join(lines)
        if self.colour == "strategy":
            live = unblocked(mask_of(self.game.board)) @ own
            return Cell(detail, parts=self._parts(self.player, own), height=reaches @ own / live)
        text, share = {
            "equity": (f"{figures.equity * 100:.0f}", figures.equity),
            "ev": (
                f"{figures.ev / (self.chips_per_blind or 1):.3g}"
                if abs(figures.ev) < 1000
                else "1k+",
                figures.ev / here.pot,
            ),
            "eqr": ("–", 0.5)
            if figures.eqr is None
            else (f"{min(figures.eqr, 9.99) * 100:.0f}", figures.eqr / 2),
        }[self.colour]
        return Cell(detail, text, look=heat(share))

    def _line(self, name: str, figures: Figures, combos: Floats) -> str:
        """Tabs part the columns of the table that a script makes of these."""
        mix = [percent(share, 0) for _, share in self._parts(self.player, combos)]
        eqr = "–" if figures.eqr is None else percent(figures.eqr, 0)
        return "\t".join(
            [name, *mix, percent(figures.equity, 0), self.ev_text(figures).removesuffix(" bb"), eqr]
        )

    @cached_property
    def reaching(self) -> list[Range]:
        """The ranges that get here, scaled so that the commonest combo has a weight of 1."""
        return [Range((row / (row.max() or 1)).round(3)) for row in self.position.reaches]

    @property
    def range_text(self) -> str:
        return self.reaching[self.player].text

    @property
    def equity_link(self) -> str:
        return link(
            "equity", p=[each.text for each in self.reaching], b=cards_text(self.game.board)
        )

    @property
    def next_street(self) -> dict[str, Any] | None:
        """The game that goes on from here, less its next card."""
        node, board = self.position.node, cards_text(self.game.board)
        if not node.next_street or node.next_street.player is None or not all(self.ranges):
            return None
        fields = game_fields(self.game)
        del fields["b"]
        fields.pop(f"{STREETS[self.game.first_street]}_bets", None)
        fields |= {"oop": self.reaching[0].text, "ip": self.reaching[1].text, "after": board}
        fields["accuracy"] = self.form.typed().get("accuracy", "")
        gone = {
            *self.game.board,
            *(card for each in self.reaching for card in _in_every_combo(each)),
        }
        fields |= {"pot": str(self.position.pot), "stack": str(self.game.stack - node.put_in[0])}
        rows = [
            [(card, "" if card in gone else board + CARD_NAMES[card]) for card in row]
            for row in DECK_ROWS
        ]
        return {"fields": fields, "rows": rows, "street": STREETS[self.game.first_street + 1]}
