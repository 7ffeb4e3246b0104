"""The fields of a tournament: its lobby's figures and its bounties. `at_stake.py` reads them."""

from apps.core.at_stake import AtStake, prizes_or_typical
from apps.core.fields import AmountField, ChoiceField, StacksField, WholeNumberField
from apps.core.forms import Request, ToolForm
from apps.core.links import Preset
from pokermath.amounts import AmountList
from pokermath.table.table import MOST_PLAYERS

_LOBBY = ("left", "average", "entrants", "buy_in", "stage", "field")
_KNOCKOUTS = {"Fixed": "", "Progressive": "50%"}
_TYPICAL = {
    "45 at $5": ("45", "$5"),
    "180 at $10": ("180", "$10"),
    "1,000 at $20": ("1000", "$20"),
    "10,000 at $100": ("10000", "$100"),
}


class PlayersField(WholeNumberField):
    def __init__(self, label: str) -> None:
        super().__init__(label, 2, MOST_PLAYERS)


class BountiesField(StacksField):
    counts = "seat"


class LobbyForm(ToolForm[Request]):
    """A form adds `prizes`."""

    left = PlayersField("Players left")
    average = AmountField("Average stack")
    entrants = PlayersField("Entrants")
    buy_in = AmountField("Buy-in, to prizes")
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

    def read_at_stake(self, stacks: AmountList, big_blind: float) -> AtStake:
        return AtStake.read(self.cleaned_data, stacks, big_blind, self.note)

    @property
    def shows_lobby(self) -> bool:
        return self._has_any(*_LOBBY)

    @property
    def shows_bounties(self) -> bool:
        return self._has_any(
            "bounties", "progressive", "field_bounties", "starting_stack", "starting_bounty"
        )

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
