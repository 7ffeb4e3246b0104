from dataclasses import dataclass

from apps.web.fields import CardsField, ChoiceField, WholeNumberField
from apps.web.forms import ToolForm
from pokermath.cards.combos import CLASS_NAMES, class_of_cards
from pokermath.cards.deck import Cards
from pokermath.errors import InputError
from pokermath.preflop.charts.presets import DEPTHS

SEATS = ("CO", "BTN", "SB")
HAND_DEPTHS = range(6, 16)


@dataclass(frozen=True)
class Answered:
    cards: Cards
    depth: int
    shoved: bool

    @property
    def hand(self) -> int:
        return class_of_cards(self.cards)


@dataclass(frozen=True)
class HomeRequest:
    seat: str  # of the chart
    depth: int
    answered: Answered | None  # the trainer's last hand
    hand: str = ""  # chosen in the chart


class HomeForm(ToolForm[HomeRequest]):
    page = "home"

    seat = ChoiceField("Position", {seat.lower(): seat for seat in SEATS}, "btn")
    stack = ChoiceField("Depth", {str(depth): str(depth) for depth in DEPTHS}, "10")
    hand = ChoiceField("Hand", {"": "", **{name.lower(): name for name in CLASS_NAMES}})
    cards = CardsField("Cards")
    depth = WholeNumberField("Depth of the hand", HAND_DEPTHS[0], HAND_DEPTHS[-1])
    choice = ChoiceField("Choice", {"fold": "Fold", "play": "Shove"})

    def build(self) -> HomeRequest:
        data, answered = self.cleaned_data, None
        if data["cards"]:
            if len(data["cards"]) != 2 or not data["depth"]:
                raise InputError("A hand is two cards, at some depth.", "cards")
            answered = Answered(data["cards"], data["depth"], data["choice"] == "play")
        return HomeRequest(
            data["seat"].upper(),
            int(data["stack"]),
            answered,
            data["hand"][:2].upper() + data["hand"][2:],
        )
