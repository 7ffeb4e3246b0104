"""One hand against a range, at a price."""

from typing import Any

from django.http import HttpRequest, HttpResponse

from apps.core.fields import AmountField, BoardField, HandField, RangeField
from apps.core.forms import ToolForm
from apps.core.links import link
from apps.core.replies import api_view, json_reply, refusal, tool_page, tool_view
from pokermath.cards.deck import cards_text
from pokermath.equity import Matchup, plan_equity
from pokermath.errors import InputError
from pokermath.progress import finish
from pokermath.table.price import Price, Spot

_CHIPS = ("pot", "call")
_OUTCOMES = ("fold", "win", "lose", "split")


class SpotForm(ToolForm[Any]):
    page = "spot"
    example = {"hand": "AhQd", "range": "22+,A2s+,KTs+,ATo+", "pot": "3800", "call": "3500"}
    field_for = {"board": "b"}

    hand = HandField("Your hand", missing="Give your hand, like AhQd or AQo.")
    range = RangeField("Their range", missing="Give their range, like 22+,ATs+ or 20%.")
    b = BoardField("Board")
    pot = AmountField("Pot, with their bet")
    call = AmountField("To call")
    fold = AmountField("Fold", signed=True)
    win = AmountField("Call and win", signed=True)
    lose = AmountField("Call and lose", signed=True)
    split = AmountField("Call and split", signed=True)

    @property
    def by_outcome(self) -> bool:
        return any(self.query.get(name, "").strip() for name in _OUTCOMES)

    def build(self) -> None:
        data = self.cleaned_data
        price = (
            self._outcome_price() if any(data[name] for name in _OUTCOMES) else self._chip_price()
        )
        self.matchup = self._matchup()
        # Two players are always exact, and with no dead cards always quick.
        self.result = finish(plan_equity(self.matchup).run())
        self.spot = Spot(price, self.result.players[0].win, self.result.players[0].tie)

    def _matchup(self) -> Matchup:
        data = self.cleaned_data
        try:
            return Matchup((data["hand"], data["range"]), data["b"])
        except InputError as error:
            message = str(error)
            for theirs, ours in _SEAT_WORDS.items():
                message = message.replace(theirs, ours)
            field = {1: "hand", 2: "range", None: error.field}[error.seat]
            raise InputError(message, field) from None

    def _chip_price(self) -> Price:
        pot, call = (self._amount(name) for name in _CHIPS)
        self.unit = self.common_unit(*_CHIPS)
        for name in _CHIPS:
            if self.cleaned_data[name].unit == "%":
                typed = self.quoted(name)
                raise InputError(f"{typed} is a percentage. Give an amount of chips.", name)
        if pot < call:
            self.note("The pot is less than the call. It should include the bet that you face.")
        return Price.in_chips(pot, call)

    def _outcome_price(self) -> Price:
        for name in _CHIPS:
            if self.cleaned_data[name]:
                message = "Give the pot and call, or what each outcome is worth, but not both."
                raise InputError(message, name)
        fold, win, lose = (self._amount(name) for name in _OUTCOMES[:3])
        self.unit = self.common_unit(*_OUTCOMES)
        if not lose <= fold <= win:
            self.note("Folding should be worth between losing and winning. Check the three values.")
        if split := self.cleaned_data["split"]:
            return Price(fold, win, lose, split.value)
        self.note("No value was given for a split, so it counts as halfway from losing to winning.")
        return Price(fold, win, lose, (win + lose) / 2)

    def _amount(self, name: str) -> float:
        if not (amount := self.cleaned_data[name]):
            raise InputError(f"Give an amount for “{self.fields[name].label}”.", name)
        return float(amount.value)


# The engine speaks of seats, and this page of you and them.
_SEAT_WORDS = {
    "player 1's hand": "your hand",
    "player 2's hand": "their hand",
    "Player 1 has": "You have",
    "Player 2 has": "They have",
    "Player 2's": "Their",
    "players 1 and 2 can't all": "you and they can't both",
}


@tool_view
def spot(request: HttpRequest) -> HttpResponse:
    form = SpotForm.for_page(request)
    context: dict[str, object] = {}
    if form.is_valid():
        players = [player.text for player in form.matchup.players]
        context = {
            "spot": form.spot,
            "price": form.spot.price,
            "equity_link": link("equity", p=players, b=cards_text(form.matchup.board)),
        }
    return tool_page(request, "equity/spot.html", form, context)


@api_view
def spot_api(request: HttpRequest) -> HttpResponse:
    form = SpotForm.for_api(request)
    if not form.is_valid():
        return refusal(form.api_errors())
    found = form.spot
    reply = {"equity": found.equity, "needs": found.price.needs, "ev": found.ev}
    return json_reply({**reply, "win": found.win, "tie": found.tie}, form.notes)
