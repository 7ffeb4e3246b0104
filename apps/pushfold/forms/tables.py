"""The forms of the table solver, and of the charts that are its quick way in."""

from dataclasses import replace
from typing import ClassVar

from django.http import QueryDict

from apps.core.fields import ChoiceField, HandField, RangeField, TextField
from apps.core.forms import Request, ToolForm
from apps.core.links import Fields, Preset
from apps.core.study import GridRequest
from apps.core.tournaments import Note, Seat, seat_index, seats_of
from apps.pushfold.forms.antes import BlindsField
from apps.pushfold.forms.games import EqualStacksForm, OwnTableForm
from apps.pushfold.forms.heads_up import note_short_posts
from apps.pushfold.presenters.study import Line
from apps.pushfold.requests import ChartsRequest, SolverRequest
from pokermath.errors import InputError
from pokermath.preflop.game import PreflopGame
from pokermath.preflop.tree import PreflopNode
from pokermath.preflop.two_seats import DEEPEST
from pokermath.pushfold.heads_up import HeadsUp
from pokermath.table.positions import position_name, seats_called, split_positions
from pokermath.text import TypedText, listed, quote


class GridForm(ToolForm[Request]):
    """What the study view shows of a decision."""

    colour = ChoiceField("Colour by", {"play": "Strategy", "ev": "EV"})
    hand = HandField("Hand")
    fade = BlindsField("Fade hands that gain under, in bb")

    @property
    def colour_presets(self) -> list[Preset]:
        return self.address.presets({"Strategy": {"colour": ""}, "EV": {"colour": "ev"}})

    @property
    def fade_presets(self) -> list[Preset]:
        amounts = {size: {"fade": size} for size in ("0.05", "0.1", "0.25")}
        return self.address.presets({"Off": {"fade": ""}, **amounts})

    def read_grid(self) -> GridRequest:
        hand = next(iter(self.cleaned_data["hand"].class_weights.nonzero()[0].tolist()), None)
        return GridRequest(hand, self.cleaned_data["colour"] == "ev", self.number("fade"))


def _seat_at(position: str, labels: tuple[str, ...], note: Note) -> int | None:
    """The first seat that it can mean, with a note if the page will call that something else."""
    if not (seats := seats_called(position, len(labels))):
        return None
    if (label := labels[seats[0]]) != position_name(position):
        said = f"With {len(labels)} players, {quote(position)} was read as {label}."
        others = " or ".join(labels[seat] for seat in seats[1:])
        note(f"{said} It could also be {others}." if others else said)
    return seats[0]


class SolverForm(GridForm[SolverRequest], OwnTableForm[SolverRequest]):
    """With what the page shows of the solution."""

    page = "solver"
    example = {
        **{"stacks": "6000,3500,2500,1500", "sb": 200, "bb": 400, "ante": 50},
        "prizes": "$500;300;200",
    }

    decision = TextField("Decision")
    payoffs = TextField("Payoffs")
    seat = TextField("Your seat")
    chart = RangeField("Your own chart")

    def build(self) -> SolverRequest:
        data, given = self.cleaned_data, self.read_game()
        game, compared = self._game_and_compared(given)
        seats = seats_of(data["stacks"])
        own_seat = self._own_seat(game, seats)
        return SolverRequest(
            game,
            compared,
            has_prizes=bool(given.table.prizes),
            currency=data["prizes"].unit,
            seats=tuple(seats),
            shown=self._shown(game, own_seat),
            grid=self.read_grid(),
            own_chart=None if data["chart"] is RangeField.blank else data["chart"],
        )

    def _game_and_compared(self, given: PreflopGame) -> tuple[PreflopGame, PreflopGame | None]:
        payoffs = self.cleaned_data["payoffs"]
        if payoffs not in (None, "icm", "chips"):
            raise InputError(
                f"The payoffs are icm or chips, not {self.quoted('payoffs')}.", "payoffs"
            )
        if not (payoffs and given.table.prizes):
            return given, None
        in_chips = replace(given, table=replace(given.table, prizes=(), field=()))
        return (in_chips, given) if payoffs == "chips" else (given, in_chips)

    def _own_seat(self, game: PreflopGame, seats: list[Seat]) -> int | None:
        if not (text := self.cleaned_data["seat"]):
            return None
        labels, plain = game.table.positions, TypedText(text).plain.strip()
        # A player may be called D or Co. Only the table's own labels come before their names.
        is_a_name = any(TypedText(seat.name).plain == plain for seat in seats)
        if not position_name(text) or (is_a_name and plain.upper() not in labels):
            return seat_index(text, "seat", seats, self.note)
        if (seat := _seat_at(text, labels, self.note)) is None:
            message = f"The positions here are {listed(list(labels))}, not {quote(text)}."
            raise InputError(message, "seat")
        return seat

    def _shown(self, game: PreflopGame, own_seat: int | None) -> PreflopNode | None:
        decisions, name = game.tree.decisions, self.cleaned_data["decision"]
        if name and name not in decisions:
            self.note(f"This table has no decision {self.quoted('decision')}, so another is shown.")
        own = (node for node in decisions.values() if node.seat == own_seat)
        shown = decisions.get(name) or next(own, None) or next(iter(decisions.values()), None)
        if not shown or own_seat is None:
            return shown
        if not (turn := Line(game.tree, shown).turn_of(own_seat)):
            position = game.table.positions[own_seat]
            self.note(f"{position} has no decision with this action, so another is shown.")
        return turn or shown


class ChartsForm(GridForm[ChartsRequest], EqualStacksForm[ChartsRequest]):
    page = "charts"
    example = {"players": 6, "stack": 10, "bb_ante": 1}
    usual_players: ClassVar[int] = 6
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

    @property
    def carried(self) -> Fields:
        return {"players": self.usual_players, **self.address.fields}

    def build(self) -> ChartsRequest:
        data = self.cleaned_data
        players, stack = data["players"] or self.usual_players, self.read_stack(DEEPEST)
        if not data["stack"] or (not data["players"] and players > 2):
            self.note(f"This is for {players} players with {stack:g} bb each.")
        (game,) = self.read_games(players, [stack])
        if heads_up := HeadsUp.at(game.table):
            note_short_posts(heads_up, self.note)
        return ChartsRequest(game, data["prizes"].unit, self._shown(game), self.read_grid())

    def _shown(self, game: PreflopGame) -> PreflopNode | None:
        """The seat's decision against those named, or else the nearest that the table has."""
        data, named = self.cleaned_data, game.table.positions
        seat = _seat_at(data["seat"], named, self.note) if data["seat"] else None
        faced = [
            seats_called(each, len(named))[:1] for each in split_positions(data["against"] or "")
        ]
        against = tuple(sorted(sum(faced, ()))) if all(faced) else None

        def distance(node: PreflopNode) -> tuple[bool, bool, int, tuple[int, ...], int]:
            own = node.betting.opponents_in
            is_another = seat is not None and node.seat != seat
            return is_another, own != against, len(own), tuple(-each for each in own), node.seat

        shown = min(game.tree.decisions.values(), key=distance, default=None)
        if shown and data["seat"] and seat is None:
            self.note(
                f"There is no {self.quoted('seat')} with {len(named)} players, "
                f"so {named[shown.seat]} is shown."
            )
        elif shown and (
            seat not in (None, shown.seat) or (faced and shown.betting.opponents_in != against)
        ):
            self.note("This table has no such decision, so the nearest is shown.")
        return shown


class HeadsUpChartsForm(ChartsForm):
    """The same charts, opening on two players."""

    page = "pushfold"
    example = {"stack": 10}
    usual_players = 2


class SheetForm(ChartsForm):
    page = "sheet"


class DepthForm(HeadsUpChartsForm):
    """With a table of every hand."""

    sort = ChoiceField(
        "Sort", {name: name for name in ("shove_ev", "shove", "call_ev", "call", "hand")}
    )
    order = ChoiceField("Order", {"down": "down", "up": "up"})

    def __init__(self, query: QueryDict, depth: str) -> None:
        """The depth is in the path."""
        query["stack"] = depth
        super().__init__(query)

    def typed(self) -> dict[str, str]:
        return {
            name: text for name, text in super().typed().items() if name not in ("sort", "order")
        }
