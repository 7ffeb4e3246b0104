from django.http import QueryDict

from apps.core.fields import ChoiceField
from apps.core.tournaments import Note
from apps.pushfold.forms.antes import ANTE_HINT, AntesForm, BlindsField
from apps.pushfold.requests import DepthRequest, HeadsUpRequest, NashRequest
from pokermath.errors import InputError
from pokermath.preflop.two_seats import DEEPEST
from pokermath.pushfold.heads_up import USUAL_STACK, HeadsUp
from pokermath.pushfold.nash_table import DEPTHS, LARGEST_ANTE


def _note_short_posts(game: HeadsUp, note: Note) -> None:
    table = game.table
    if round(table.dead_ante, 9) < round(game.bb_ante, 9):
        note(f"After the blind, the big blind has {table.dead_ante:g} bb left for the ante.")
    if 1 in table.all_in_from_posting:
        note("The big blind is all-in from posting, so every hand of theirs counts as a call.")


class HeadsUpForm(AntesForm[HeadsUpRequest]):
    page = "pushfold"
    example = {"stack": USUAL_STACK}
    field_order = ["stack"]

    stack = BlindsField("Effective stack, in bb")
    colour = ChoiceField("Colour by", {"play": "Play", "ev": "EV"})

    def build(self) -> HeadsUpRequest:
        stack = self.read_stack(DEEPEST)
        game = HeadsUp(stack, *self.read_antes(stack))
        if not self.cleaned_data["stack"]:
            self.note(f"No stack was given, so this is for {stack:g} bb.")
        _note_short_posts(game, self.note)
        return HeadsUpRequest(game, by_ev=self.cleaned_data["colour"] == "ev")


class NashForm(AntesForm[NashRequest]):
    page = "nash"
    example = {"stack": USUAL_STACK}
    field_order = ["stack"]

    stack = BlindsField("Effective stack, in bb")
    reading = ChoiceField(
        "For a hand with a gap, show", {"deepest": "Deepest stack", "unbroken": "End of first band"}
    )

    def build(self) -> NashRequest:
        if self.number("ante") > LARGEST_ANTE:
            message = (
                f"The table starts at 1 bb, so its ante is at most 1, not {self.quoted('ante')}."
            )
            raise InputError(f"{message} {ANTE_HINT}", "ante")
        game = HeadsUp(self.read_stack(DEPTHS[-1]), *self.read_antes(DEPTHS[-1]))
        return NashRequest(game, shows_deepest=self.cleaned_data["reading"] == "deepest")


class DepthForm(AntesForm[DepthRequest]):
    sort = ChoiceField(
        "Sort", {name: name for name in ("shove_ev", "shove", "call_ev", "call", "hand")}
    )
    order = ChoiceField("Order", {"down": "down", "up": "up"})

    def __init__(self, query: QueryDict, depth: int) -> None:
        """The depth is in the path."""
        super().__init__(query)
        self._depth = depth

    def build(self) -> DepthRequest:
        game = HeadsUp(self._depth, *self.read_antes(self._depth))
        _note_short_posts(game, self.note)
        return DepthRequest(game, self.cleaned_data["sort"], self.cleaned_data["order"])
