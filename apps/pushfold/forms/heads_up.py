"""The forms of the Nash table, and of the heads-up charts in the API."""

from django.forms import BoundField
from django.http import QueryDict

from apps.preflop.forms.antes import ANTE_HINT, AntesForm, BlindsField, note_short_posts
from apps.pushfold.forms.charts import ChartsForm
from apps.pushfold.requests import NashRequest
from apps.web.fields import ChoiceField, TextField
from apps.web.links import Fields
from pokermath.errors import InputError
from pokermath.preflop.charts.heads_up import USUAL_STACK, HeadsUp
from pokermath.preflop.charts.nash_table import DEPTHS, LARGEST_ANTE
from pokermath.preflop.solver.two_seats import DEEPEST_FAST_PATH

# The other charts' fields that make it another game than the Nash table's.
_ANOTHER_GAME = (
    "prizes",
    "tree",
    "opens",
    "blind_opens",
    "limps",
    "entrants",
    "bounties",
    "future",
)


class HeadsUpForm(AntesForm[HeadsUp]):
    page = "pushfold"
    field_order = ["stack"]

    stack = BlindsField("Effective stack, in bb")

    def build(self) -> HeadsUp:
        stack = self.read_stack(DEEPEST_FAST_PATH)
        game = HeadsUp(stack, *self.read_antes(stack))
        if not self.cleaned_data["stack"]:
            self.note(f"No stack was given, so this is for {stack:g} bb.")
        note_short_posts(game, self.note)
        return game


class NashForm(AntesForm[NashRequest]):
    page = "nash"
    example = {"stack": USUAL_STACK}
    field_order = ["stack"]

    stack = BlindsField("Depth, in bb")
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


class NashPageForm(NashForm):
    """It takes whatever the other charts do, and holds what it has no use for on the way back."""

    def __init__(self, query: QueryDict, raw_query: str = "") -> None:
        super().__init__(query, raw_query)
        for name in (*ChartsForm.base_fields, "prizes_column"):
            self.fields.setdefault(name, TextField(name))

    def takes(self, name: str) -> bool:
        return name in self.fields

    @property
    def carried(self) -> Fields:
        return {"players": 2, **self.address.fields}

    @property
    def held_fields(self) -> list[BoundField]:
        return [field for field in self if field.name not in NashForm.base_fields]

    def read_stack(self, deepest: float) -> float:
        if (stack := super().read_stack(DEEPEST_FAST_PATH)) > deepest:
            self.note(f"The table stops at {deepest:g} bb, so that depth is shown.")
        data = self.cleaned_data
        if data["players"] not in (None, "2") or any(data[name] for name in _ANOTHER_GAME):
            self.note(
                "This table is heads-up shove-or-fold, in chips. The other charts keep your settings."
            )
        return min(stack, deepest)
