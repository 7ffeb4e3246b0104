"""Reading a range for the API, and painting one for the grid."""

from django.http import HttpRequest, HttpResponse

from apps.web.fields import AmountField, BoardField, CardsField, RangeField
from apps.web.forms import ToolForm
from apps.web.replies import api_reply, api_view
from pokermath.cards.deck import CARD_NAMES
from pokermath.errors import InputError
from pokermath.ranges import Range


class RangeForm(ToolForm[Range]):
    r = RangeField("Range")
    b = BoardField("Board")
    d = CardsField("Dead cards")

    def build(self) -> Range:
        if "r" not in self.query:
            raise InputError("Give a range in the field r, like r=AKs,QQ.", "r")
        held: Range = self.cleaned_data["r"]
        board, dead = self.cleaned_data["b"], self.cleaned_data["d"]
        for card in set(board) & set(dead):
            raise InputError(f"{CARD_NAMES[card]} can't be both on the board and dead.", "d")
        return held.without(board + dead)


class PaintForm(ToolForm[Range]):
    """A stroke of the brush on a range's grid."""

    r = RangeField("Range")
    hands = RangeField("Hands")
    percent = AmountField("Weight", missing="Give the brush's weight.")

    def build(self) -> Range:
        held: Range = self.cleaned_data["r"]
        return held.with_weight(self.cleaned_data["hands"], self.number("percent") / 100)


@api_view
def range_api(request: HttpRequest) -> HttpResponse:
    return api_reply(RangeForm.for_api(request), _described)


def _described(held: Range) -> dict[str, object]:
    return {"combos": held.combos, "text": held.text, "weights": held.named_weights()}


@api_view
def paint(request: HttpRequest) -> HttpResponse:
    return api_reply(PaintForm.for_api(request), lambda painted: {"text": painted.text})
