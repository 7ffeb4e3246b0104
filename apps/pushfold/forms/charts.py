"""The forms of the charts, which are the solver at equal stacks."""

from functools import cached_property
from typing import ClassVar

from django.http import QueryDict

from apps.preflop.forms.antes import BlindsField, note_short_posts
from apps.preflop.forms.games import EqualStacksForm, LineField
from apps.preflop.forms.grid import GridForm, seat_at
from apps.preflop.words import RAISES_FROM
from apps.pushfold.requests import ChartsRequest
from apps.web.fields import ChoiceField, TextField
from apps.web.links import Address, Fields, path_of
from pokermath.preflop.charts.heads_up import HeadsUp
from pokermath.preflop.game import PreflopGame
from pokermath.preflop.solver.two_seats import DEEPEST_FAST_PATH
from pokermath.preflop.tree.nodes import PreflopNode
from pokermath.preflop.tree.rules import DEEPEST_STACK
from pokermath.table.positions import seats_called, split_positions
from pokermath.text import quote


class ChartsForm(GridForm[ChartsRequest], EqualStacksForm[ChartsRequest]):
    page = "charts"
    example = {"players": 6, "stack": 10, "bb_ante": 1}
    usual_players: ClassVar[int] = 6
    usual_tree = ""
    deepest_slid: ClassVar[int] = 100
    field_order = [
        "players",
        "stack",
        "ante",
        "bb_ante",
        "prizes",
        "folded_cards",
        "seat",
        "against",
    ]

    stack = BlindsField("Depth, in bb")
    seat = TextField("Position")
    against = TextField("Against")
    node = LineField("Decision")
    facing = LineField("Facing")  # on the sheet

    @property
    def carried(self) -> Fields:
        return {"players": self.usual_players, **self.address.fields}

    def tree_by_default(self) -> str:
        """A page of three or more players opens on raises once the stacks are deep enough."""
        is_deep = self.number("stack") >= RAISES_FROM
        has_a_table = (self.cleaned_data["players"] or self.usual_players) > 2
        return "full" if is_deep and has_a_table and not self.is_for_api else "shove"

    def build(self) -> ChartsRequest:
        data = self.cleaned_data
        deepest = DEEPEST_STACK if self.read_rules().opens else DEEPEST_FAST_PATH
        players, stack = data["players"] or self.usual_players, self.read_stack(deepest)
        if not data["stack"] or (not data["players"] and players > 2):
            self.note(f"This is for {players} players with {stack:g} bb each.")
        (game,) = self.read_games(players, [stack])
        self.check_time(game, "players")
        if heads_up := HeadsUp.at(game.table):
            note_short_posts(heads_up, self.note)
        return ChartsRequest(
            game, data["prizes"].unit, self._shown(game), data["facing"] or (), self.read_grid()
        )

    def _shown(self, game: PreflopGame) -> PreflopNode | None:
        """The seat's decision against those named, or else the nearest that the table has."""
        data, named = self.cleaned_data, game.table.positions
        seat = seat_at(data["seat"], named, self.note) if data["seat"] else None
        faced = [seats_called(each, named)[:1] for each in split_positions(data["against"] or "")]
        against = tuple(sorted(sum(faced, ()))) if all(faced) else None

        def distance(node: PreflopNode) -> tuple[object, ...]:
            own = node.betting.opponents_in
            is_another = seat is not None and node.seat != seat
            has_limps = "c" in node.steps
            nearness = len(own), len(node.betting.entered), tuple(-each for each in own), node.seat
            return is_another, own != against, *nearness, has_limps, len(node.steps)

        steps = game.tree.nearest(data["node"] or ())
        by_path = game.tree.node_after(steps)
        if steps and by_path.actions and by_path.steps == steps and seat in (None, by_path.seat):
            if steps != data["node"]:
                self.note(f"These charts have other sizes, so {quote(by_path.path)} is shown.")
            return by_path
        shown = min(game.tree.decisions.values(), key=distance, default=None)
        if shown and data["seat"] and seat is None:
            self.note(
                f"There is no {self.quoted('seat')} with {len(named)} players, "
                f"so {named[shown.seat]} is shown."
            )
        elif shown and (
            seat not in (None, shown.seat)
            or (faced and shown.betting.opponents_in != against)
            or (steps and seat is None)
        ):
            self.note("This table has no such decision, so the nearest is shown.")
        return shown


class HeadsUpChartsForm(ChartsForm):
    """The same charts, opening on two players."""

    page = "pushfold"
    example = {"stack": 10}
    usual_players = 2
    usual_tree = "shove"
    deepest_slid = 40


class SheetForm(ChartsForm):
    page = "sheet"


class DepthForm(HeadsUpChartsForm):
    """With a table of every hand."""

    sort = ChoiceField(
        "Sort", {name: name for name in ("shove_ev", "shove", "call_ev", "call", "hand")}
    )
    order = ChoiceField("Order", {"down": "down", "up": "up"})

    def __init__(self, query: QueryDict, depth: str) -> None:
        """The depth is in the path, until the controls change it."""
        query.setdefault("stack", depth)
        super().__init__(query)
        self._depth = depth

    @property
    def is_at_its_depth(self) -> bool:
        return self.query["stack"] == self._depth

    @property
    def carried(self) -> Fields:
        return {**super().carried, "stack": self.query.get("stack", "")}

    @cached_property
    def address(self) -> Address:
        fields = super().address.fields
        left_out = ("stack",) if self.is_at_its_depth else ("sort", "order")
        path = f"{path_of('pushfold')}{f'{self._depth}bb/' * self.is_at_its_depth}"
        return Address(path, {name: text for name, text in fields.items() if name not in left_out})
