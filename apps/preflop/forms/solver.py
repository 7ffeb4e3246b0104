"""The preflop solver's form: a table of one's own, and what the page shows of its solution."""

from dataclasses import replace

from apps.preflop.forms.games import LineField, OwnTableForm
from apps.preflop.forms.grid import GridForm, seat_at
from apps.preflop.forms.real_hand import RealHandForm
from apps.preflop.real_hands import landing_link
from apps.preflop.requests import SolverRequest
from apps.web.fields import LONGEST_FIELD, ChoiceField, RangeField, TextField
from apps.web.tournaments import Seat, seat_index, seats_of
from pokermath.errors import InputError
from pokermath.histories.hand import Skipped
from pokermath.histories.reading import pieces_of, read_hands
from pokermath.preflop.game import PreflopGame
from pokermath.preflop.seat_names import by_seat_name
from pokermath.preflop.tree.nodes import PreflopNode, sizes_differ
from pokermath.preflop.tree.rules import SHOVE_OR_FOLD
from pokermath.table.positions import position_name
from pokermath.text import TypedText, listed, quote


class NodeField(LineField):
    def read(self, text: str) -> tuple[str, ...]:
        return ("all",) if TypedText(text).plain.strip() == "all" else super().read(text)


class PreflopForm(
    GridForm[SolverRequest], RealHandForm[SolverRequest], OwnTableForm[SolverRequest]
):
    page = "preflop"
    usual_tree = "full"
    example = {"stacks": "20,20,20,20,20,20", "bb_ante": 1, "node": "f-f-f-r2-f"}

    decision = TextField("Decision")
    node = NodeField("Decision")
    payoffs = TextField("Payoffs")
    compare = ChoiceField("Compare with", {"nothing": "Nothing", "shoves": "Shove or fold"})
    seat = TextField("Your seat")
    chart = RangeField("Your own chart")

    def landing(self) -> str:
        """Where a whole hand that was pasted as the stacks opens. Empty if there is none."""
        text = self.query.get("stacks", "")[:LONGEST_FIELD]
        if not (hand := next(read_hands(text), None)):
            return ""
        self.errors.clear()
        try:
            if len(list(pieces_of(text))) > 1:
                raise InputError(
                    "This is more than one hand, or has a summary. Paste it into Review."
                )
            if isinstance(hand, Skipped):
                raise InputError(f"This hand can't be used. {hand.reason}")
            if hand.hero is None:
                raise InputError("This hand has no hero. Paste it into Review, and choose a seat.")
            return landing_link(hand, hand.hero)
        except InputError as error:
            self.refuse(InputError(str(error), "stacks"))
            return ""

    def build(self) -> SolverRequest:
        data = self.cleaned_data
        given = self.read_game(is_graded=bool(data["cards"]))
        game, compared = self._game_and_compared(given)
        seats = seats_of(data["stacks"])
        shown = self._shown(game, self._own_seat(game, seats))
        return SolverRequest(
            game,
            compared,
            has_prizes=bool(given.table.prizes),
            currency=data["prizes"].unit,
            seats=tuple(seats),
            shown=shown,
            in_reply=None if data["node"] == ("all",) else shown,
            grid=self.read_grid(),
            own_chart=None if data["chart"] is RangeField.blank else data["chart"],
            lock_fields=self.locking,
            real=self.read_real_hand(self.real_steps(game.table)),
        )

    def _game_and_compared(self, given: PreflopGame) -> tuple[PreflopGame, PreflopGame | None]:
        payoffs = self.cleaned_data["payoffs"]
        if payoffs not in (None, "icm", "chips"):
            raise InputError(
                f"The payoffs are icm or chips, not {self.quoted('payoffs')}.", "payoffs"
            )
        game, compared = given, replace(given, future=0) if given.future else None
        if given.table.prizes and (payoffs == "chips" or (payoffs and not given.future)):
            in_chips = replace(given, table=given.table.in_chips)
            game, compared = (in_chips, given) if payoffs == "chips" else (given, in_chips)
        if self.cleaned_data["compare"] == "shoves" and not game.tree.has_only_all_ins:
            compared = replace(game, rules=SHOVE_OR_FOLD, locks=())
        return game, compared

    def _own_seat(self, game: PreflopGame, seats: list[Seat]) -> int | None:
        if not (text := self.cleaned_data["seat"]):
            return None
        labels, plain = game.table.positions, TypedText(text).plain.strip()
        # A player may be called D or Co. Only the table's own labels come before their names.
        is_a_name = any(TypedText(seat.name).plain == plain for seat in seats)
        if not position_name(text) or (is_a_name and plain.upper() not in labels):
            return seat_index(text, "seat", seats, self.note)
        if (seat := seat_at(text, labels, self.note)) is None:
            message = f"The positions here are {listed(list(labels))}, not {quote(text)}."
            raise InputError(message, "seat")
        return seat

    def _shown(self, game: PreflopGame, own_seat: int | None) -> PreflopNode | None:
        if not game.tree.decisions:
            return None
        named = self._named(game)
        own = (node for node in game.tree.decisions.values() if node.seat == own_seat)
        shown = named or next(own, game.tree.root)
        turns = [node for node, _ in game.tree.turns_through(shown) if node.seat == own_seat]
        if own_seat is not None and not turns:
            position = game.table.positions[own_seat]
            self.note(f"{position} has no decision with this action, so another is shown.")
        return shown if shown in turns or not turns else turns[0]

    def _named(self, game: PreflopGame) -> PreflopNode | None:
        """Find the decision that a link names by its path, by its seats, or as the end of the line.

        A path that ends the hand means its last decision.
        """
        tree, steps, name = game.tree, self.cleaned_data["node"], self.cleaned_data["decision"]
        if steps is None and name:
            by_seats = by_seat_name(game.table)
            if name not in by_seats:
                self.note(
                    f"This table has no decision {self.quoted('decision')}, so another is shown."
                )
            steps = by_seats[name].steps if name in by_seats else None
        if steps in (None, ("all",)) and not (steps := self.real_steps(game.table)):
            return None
        if not self.is_for_api and (nearest := tree.nearest(steps)) != steps:
            if sizes_differ(nearest, steps):
                self.note(f"This tree has other sizes, so {quote('-'.join(nearest))} is shown.")
            steps = nearest
        node = tree.node_after(steps)
        if node.steps[: len(steps)] != steps:
            fault = f"This tree has no decision {quote('-'.join(steps))}"
            if self.is_for_api:
                raise InputError(f"{fault}. To add its actions, give them as the line.", "node")
            self.note(f"{fault}, so the last one on the way there is shown.")
        return tree.decision(node.path)


class SolverForm(PreflopForm):
    """The same page, opening on shove-or-fold."""

    page = "solver"
    usual_tree = "shove"
    example = {
        **{"stacks": "6000,3500,2500,1500", "sb": 200, "bb": 400, "ante": 50},
        "prizes": "$500;300;200",
    }
