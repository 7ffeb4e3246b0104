"""What the solver's link says about a hand that was really played."""

import re

from django.forms import BoundField

from apps.preflop.requests import RealHand
from apps.web.fields import AmountField, BoardField, CardsField, TextField
from apps.web.forms import Request, ToolForm
from pokermath.cards.deck import Cards, read_cards
from pokermath.errors import InputError
from pokermath.text import quote


class HoleCardsField(CardsField):
    def read(self, text: str) -> Cards:
        if len(cards := super().read(text)) != 2:
            raise InputError(f"{quote(text)} isn't two cards.")
        return tuple(sorted(cards, reverse=True))


class ShownField(TextField):
    blank = ()

    def read(self, text: str) -> tuple[tuple[str, Cards], ...]:
        if not re.fullmatch(r"(?:[\w+]{1,5}:\w{4},?){1,9}", text):
            raise InputError(f"{quote(text)} isn't positions and their cards, like BTN:AhQd.")
        return tuple(
            (seat, read_cards(cards)) for seat, cards in re.findall(r"([\w+]+):(\w{4})", text)
        )


class RealHandForm(ToolForm[Request]):
    cards = HoleCardsField("Your cards")
    net = AmountField("Chips won", signed=True)
    board = BoardField("The board")
    shown = ShownField("Cards shown")

    @property
    def real_hand_fields(self) -> list[BoundField]:
        """For the page to carry along."""
        names = ("early_folds", "cards", "net", "board", "shown")
        return [self[name] for name in names]

    def read_real_hand(self, line: tuple[str, ...]) -> RealHand | None:
        data = self.cleaned_data
        if not (line and (data["cards"] or data["net"])):
            return None
        net = data["net"].value if data["net"] else None
        return RealHand(line, data["cards"], net, data["board"], data["shown"])
