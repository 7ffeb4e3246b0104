"""One node of a solution, laid out for a page. The solver and the Study Spots both show it."""

from dataclasses import dataclass, field, replace
from functools import cached_property

from apps.core.cards import DECK_ROWS
from apps.core.figures import amount, fixed
from apps.core.grid import Cell, Parts
from apps.core.links import Address, Fields, Preset, link
from apps.postflop.presenters.grid import RangeGrid
from apps.postflop.requests import COLOURS, PLAYER_KEYS, NodeRequest, game_fields
from pokermath.cards.deck import CARD_NAMES, cards_text
from pokermath.cards.holdings import holdings_on
from pokermath.kernels.arrays import Floats
from pokermath.postflop.boards import Deck
from pokermath.postflop.game import STREETS, PostflopGame
from pokermath.postflop.solution import Figures, PostflopSolution
from pokermath.postflop.solved_node import EVERY_COMBO, SolvedNode
from pokermath.postflop.tree import Node, build_tree, path_after
from pokermath.table.actions import Action, ActionKind

_LABELS = {
    ActionKind.FOLD: "Fold",
    ActionKind.CHECK: "Check",
    ActionKind.CALL: "Call",
    ActionKind.BET: "Bet",
    ActionKind.RAISE: "Raise to",
    ActionKind.ALL_IN: "All-in",
}


@dataclass(frozen=True)
class ActionButton:
    opens: Preset
    look: str
    frequency: float


@dataclass(frozen=True)
class HandsRow:
    """A whole range, or the part of one that has some made hand or draw."""

    name: str
    figures: Figures
    combos: float  # weighted
    ev: str
    share: float
    parts: Parts


@dataclass(frozen=True)
class RowGroup:
    title: str
    rows: list[HandsRow]


@dataclass(frozen=True)
class CardPicker:
    """A form that opens the next street's game. The card that is pressed gives its board."""

    street: str
    fields: Fields
    rows: list[list[tuple[int, str]]]  # each card and its board, which is empty if it can't come


@dataclass(frozen=True)
class PostflopReport:
    game: PostflopGame
    solution: PostflopSolution
    shown: NodeRequest
    address: Address
    names: tuple[str, str] = ("Out of position", "In position")
    chips_per_blind: int = 0  # 0 shows chips
    # By path. A Study Spot keeps its own, since each takes a sweep of the flop to set up.
    nodes: dict[str, SolvedNode] = field(default_factory=dict)

    @cached_property
    def _root(self) -> Node:
        return build_tree(self.game, self.game.first_street)

    @cached_property
    def is_lost(self) -> bool:
        """The link's actions aren't in this tree, as after a change of sizes."""
        return self.shown.path not in dict(self._root.paths())

    @cached_property
    def here(self) -> SolvedNode:
        path = "" if self.is_lost else self.shown.path
        if path not in self.nodes:
            self.nodes[path] = SolvedNode(Deck(self.game), self._root, self.solution.street, path)
        return self.nodes[path]

    @property
    def player(self) -> int:
        """Whose range is shown."""
        if self.shown.player is not None:
            return self.shown.player
        return self.here.decision.seat if self.here.decision else 0

    @property
    def is_acting(self) -> bool:
        return self._acts(self.player)

    @property
    def acting(self) -> str:
        return self.names[self.here.decision.seat] if self.here.decision else ""

    @property
    def ends_in_a_fold(self) -> bool:
        return self.here.node.folder is not None

    @property
    def colour(self) -> str:
        has_no_strategy = self.shown.colour == "strategy" and not self.is_acting
        return "equity" if has_no_strategy else self.shown.colour

    @property
    def pot(self) -> str:
        return self._chips_text(self.here.pot)

    @property
    def trail(self) -> list[Preset]:
        path = ""
        trail = [self._opens_node(STREETS[self.game.first_street].capitalize(), path)]
        for action in self.here.line:
            path = path_after(path, action)
            trail.append(self._opens_node(self._label(action), path))
        return trail

    @cached_property
    def actions(self) -> list[ActionButton]:
        if not (decision := self.here.decision):
            return []
        bets = [action for action in decision.actions if action.is_aggressive]
        return [
            ActionButton(
                self._opens_node(self._label(action), path_after(self.here.path, action)),
                _look(action, bets),
                frequency,
            )
            for action, frequency in zip(decision.actions, self.here.mix(), strict=True)
        ]

    @property
    def player_switches(self) -> list[Preset]:
        return [
            replace(
                self.address.preset(self.names[seat], player=key), is_current=seat == self.player
            )
            for seat, key in enumerate(PLAYER_KEYS)
        ]

    @property
    def colour_switches(self) -> list[Preset]:
        return [
            replace(self.address.preset(label, colour=key), is_current=key == self.colour)
            for key, label in COLOURS.items()
            if key != "strategy" or self.is_acting
        ]

    @property
    def ranges(self) -> list[HandsRow | None]:
        if not self.here.is_reached:
            return [None, None]
        return [self._row(name, player, EVERY_COMBO) for player, name in enumerate(self.names)]

    @property
    def categories(self) -> list[RowGroup]:
        holdings = holdings_on(self.game.board)
        groups = []
        for title, named in (("Made hand", holdings.made), ("Draw", holdings.draws)):
            rows = [self._row(name, self.player, has.astype(float)) for name, has in named.items()]
            if any(rows):
                groups.append(RowGroup(title, [row for row in rows if row]))
        return groups

    @property
    def cells(self) -> list[Cell]:
        looks = [button.look for button in self.actions] if self.is_acting else []
        return RangeGrid(
            self.here, self.player, self.colour, looks, self.chips_per_blind or 1
        ).cells

    @property
    def range_text(self) -> str:
        return self.here.ranges[self.player].text

    @property
    def equity_link(self) -> str:
        players = [held.text for held in self.here.ranges]
        return link("equity", p=players, b=cards_text(self.game.board))

    @property
    def card_picker(self) -> CardPicker | None:
        if not (coming := self.here.next_street):
            return None
        fields = game_fields(self.game, coming.street)
        board = fields.pop("b")
        changed = {
            "oop": coming.ranges[0].text,
            "ip": coming.ranges[1].text,
            "pot": str(coming.pot),
            "stack": str(coming.stack),
            "after": board,
            "accuracy": self.address.fields.get("accuracy", ""),
        }
        rows = [
            [(card, board + CARD_NAMES[card] if card in coming.cards else "") for card in row]
            for row in DECK_ROWS
        ]
        return CardPicker(STREETS[coming.street], {**fields, **changed}, rows)

    def _acts(self, player: int) -> bool:
        return self.here.decision is not None and self.here.decision.seat == player

    def _opens_node(self, label: str, path: str) -> Preset:
        return self.address.preset(label, node=path, player="")

    def _label(self, action: Action) -> str:
        label = _LABELS[action.kind]
        return f"{label} {self._chips_text(action.amount)}" if action.is_aggressive else label

    @property
    def _unit(self) -> str:
        return " bb" if self.chips_per_blind else ""

    def _in_unit(self, chips: float) -> float:
        return chips / (self.chips_per_blind or 1)

    def _chips_text(self, chips: float) -> str:
        return amount(self._in_unit(chips)) + self._unit

    def _row(self, name: str, player: int, combos: Floats) -> HandsRow | None:
        if not (figures := self.here.figures(player, combos)):
            return None
        return HandsRow(
            name,
            figures,
            combos=self.here.weighted_combos(player, combos),
            ev=fixed(self._in_unit(figures.ev)) + self._unit,
            share=self.here.share_of_range(player, combos),
            parts=self._parts(player, combos),
        )

    def _parts(self, player: int, combos: Floats) -> Parts:
        if not self._acts(player):
            return ()
        looks = (button.look for button in self.actions)
        return tuple(zip(looks, self.here.mix(combos), strict=True))


def _look(action: Action, bets: list[Action]) -> str:
    """Grey folds, blue checks and calls, green all-ins, and amber bets that deepen with their size."""
    if not action.is_aggressive:
        return "fold" if action.kind is ActionKind.FOLD else "call"
    sized = [bet for bet in bets if bet.kind is not ActionKind.ALL_IN]
    if action not in sized:
        return "shove"
    return f"raise{1 + round(2 * sized.index(action) / max(len(sized) - 1, 1))}"
