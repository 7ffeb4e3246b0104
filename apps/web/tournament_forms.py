"""The fields of a tournament: its lobby's figures and its bounties. `payout_fields.py` reads them."""

import re
from typing import Any

from apps.web.fields import AmountField, ChoiceField, StacksField, WholeNumberField
from apps.web.forms import Request, ToolForm
from apps.web.links import Preset
from apps.web.payout_fields import BOUNTY_FIELDS, LOBBY_FIELDS, prizes_or_typical, read_payouts
from pokermath.amounts import Amount, AmountList
from pokermath.table.table import MOST_PLAYERS
from pokermath.text import quote
from pokermath.value import Payouts

_KNOCKOUTS = {"Fixed": "", "Progressive": "50%"}
_TYPICAL = {
    "45 at $5": ("45", "$5"),
    "180 at $10": ("180", "$10"),
    "1,000 at $20": ("1000", "$20"),
    "10,000 at $100": ("10000", "$100"),
}


class PlayersField(WholeNumberField):
    def __init__(self, label: str, most: int = MOST_PLAYERS) -> None:
        super().__init__(label, 2, most)


class LeftField(PlayersField):
    def read(self, text: str) -> Any:
        """A lobby may show it like 155/1000."""
        return super().read(re.sub(r"(?:/| of ) ?[0-9][0-9,. ]*$", "", text.strip()))


class BuyInField(AmountField):
    def read(self, text: str) -> Amount:
        prize_part, plus, _ = text.partition("+")
        amount = super().read(prize_part)
        if plus:
            self.notes = (f"Only {quote(prize_part.strip())} was taken to go to the prizes.",)
        return amount


class BountiesField(StacksField):
    counts = "amount"


class LobbyForm(ToolForm[Request]):
    """A form adds `prizes`."""

    left = LeftField("Players left")
    average = AmountField("Average stack")
    entrants = PlayersField("Entrants")
    buy_in = BuyInField("Buy-in, to prizes")
    bounties = BountiesField("Bounties, seat by seat")
    bounties_are = ChoiceField(
        "Each amount is", {"whole": "The whole bounty", "paid": "The part paid now"}
    )
    progressive = AmountField("Share onto the winner's head")
    field_bounties = AmountField("All bounties at other tables")

    def clean(self) -> None:
        if not self.errors:
            with self.refusing():
                self.cleaned_data["prizes"] = prizes_or_typical(self.cleaned_data, self.note)
        super().clean()

    def read_payouts(self, stacks: AmountList, big_blind: float) -> Payouts:
        return read_payouts(self.cleaned_data, stacks, big_blind, self.note)

    @property
    def shows_lobby(self) -> bool:
        return self._has_any(*LOBBY_FIELDS, "field")

    @property
    def shows_bounties(self) -> bool:
        return self._has_any(*BOUNTY_FIELDS)

    def _has_any(self, *names: str) -> bool:
        return any(self.query.get(name) or name in self.errors for name in names)

    @property
    def knockout_presets(self) -> list[Preset]:
        return self.address.presets(
            {name: {"progressive": share} for name, share in _KNOCKOUTS.items()}
        )

    @property
    def typical_presets(self) -> list[Preset]:
        return self.address.presets(
            {
                name: {"prizes": "", "entrants": entrants, "buy_in": buy_in}
                for name, (entrants, buy_in) in _TYPICAL.items()
            }
        )
