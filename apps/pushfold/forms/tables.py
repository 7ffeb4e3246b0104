"""The forms of the table solver, and of the charts that are its quick way in."""

from dataclasses import replace

from apps.core.fields import ChoiceField, HandField, RangeField, TextField
from apps.core.tournaments import PAYOUTS, Note, Seat, seat_index, seats_of
from apps.pushfold.forms.antes import BlindsField
from apps.pushfold.forms.games import EqualStacksForm, OwnTableForm
from apps.pushfold.requests import ChartsRequest, SolverRequest
from pokermath.errors import InputError
from pokermath.preflop.game import PreflopGame
from pokermath.preflop.tree import PreflopNode
from pokermath.preflop.two_seats import DEEPEST
from pokermath.table.positions import position_name, seats_called
from pokermath.text import TypedText, listed, quote

_COLOURS = {"play": "Play", "ev": "EV"}
_USUAL_PLAYERS = 6


def _seat_at(position: str, labels: tuple[str, ...], note: Note) -> int | None:
    """The first seat that it can mean, with a note if the page will call that something else."""
    if not (seats := seats_called(position, len(labels))):
        return None
    if (label := labels[seats[0]]) != position_name(position):
        said = f"With {len(labels)} players, {quote(position)} was read as {label}."
        others = " or ".join(labels[seat] for seat in seats[1:])
        note(f"{said} It could also be {others}." if others else said)
    return seats[0]


class SolverForm(OwnTableForm[SolverRequest]):
    """With what the page shows of the solution."""

    page = "solver"
    example = {
        **{"stacks": "6000,3500,2500,1500", "sb": 200, "bb": 400, "ante": 50},
        "prizes": PAYOUTS["50/30/20"],
    }

    decision = TextField("Decision")
    payoffs = TextField("Payoffs")
    colour = ChoiceField("Colour by", _COLOURS)
    seat = TextField("Your seat")
    hand = HandField("Your hand")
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
            seats=tuple(seats),
            shown=self._shown(game, own_seat),
            by_ev=data["colour"] == "ev",
            own_seat=own_seat,
            own_hand=next(iter(data["hand"].class_weights.nonzero()[0].tolist()), None),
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
        return decisions.get(name) or next(own, None) or next(iter(decisions.values()), None)


class ChartsForm(EqualStacksForm[ChartsRequest]):
    page = "charts"
    example = {"players": _USUAL_PLAYERS, "stack": 10, "bb_ante": 1}

    stack = BlindsField("Stacks, in bb")
    seat = TextField("Position")
    colour = ChoiceField("Colour by", _COLOURS)

    def build(self) -> ChartsRequest:
        data = self.cleaned_data
        players, stack = data["players"] or _USUAL_PLAYERS, self.read_stack(DEEPEST)
        if not (data["players"] and data["stack"]):
            self.note(f"This is for {players} players with {stack:g} bb each.")
        (game,) = self.read_games(players, [stack])
        named = game.table.positions
        seat = _seat_at(data["seat"], named, self.note) if data["seat"] else 0
        if seat is None:
            self.note(
                f"There is no {self.quoted('seat')} with {players} players, so {named[0]} is shown."
            )
        return ChartsRequest(game, seat or 0, data["colour"] == "ev")
