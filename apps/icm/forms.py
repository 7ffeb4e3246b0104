import re

from apps.icm.requests import (
    OPENING_SPOT,
    USUAL_SHOVES,
    DealRequest,
    IcmRequest,
    icm_request,
    tournament_of,
)
from apps.web.fields import AmountField, PrizesField, RangeField, StacksField, TextField
from apps.web.forms import Request, ToolForm
from apps.web.links import Preset
from apps.web.tournament_forms import LobbyForm
from apps.web.tournaments import PAYOUT_PRESETS, seat_index, seat_presets, seats_of
from pokermath.errors import InputError
from pokermath.icm.deals import Fixed, check_deal, percent_of_pool


class TournamentForm(ToolForm[Request]):
    stacks = StacksField("Stacks", missing="Give the stacks, like 6000,3500,2500.")
    prizes = PrizesField("Prizes left", missing="Give the prizes, like 50,30,20.")

    @property
    def payout_presets(self) -> list[Preset]:
        return self.address.presets(PAYOUT_PRESETS)


class IcmForm(LobbyForm[IcmRequest], TournamentForm[IcmRequest]):
    page = "icm"
    example = OPENING_SPOT

    prizes = PrizesField("Prizes left")  # or from the entrants

    shover = TextField("Shover")
    caller = TextField("Caller")
    pot = AmountField("Pot")
    range = RangeField("Shoving range")
    seat = TextField("Working for seat")

    def build(self) -> IcmRequest:
        return icm_request(self.cleaned_data, self.query, self.note)

    @property
    def shover_presets(self) -> list[Preset]:
        return seat_presets(self.address, "shover", self._players)

    @property
    def caller_presets(self) -> list[Preset]:
        return seat_presets(self.address, "caller", self._players)

    @property
    def top_percent(self) -> str:
        """Where the slider stands."""
        typed = re.fullmatch("([0-9.]+)%", self.query.get("range") or USUAL_SHOVES)
        held = getattr(self.fields["range"], "range", None)
        return typed[1] if typed else f"{held.share * 100 if held else 0:.0f}"

    @property
    def _players(self) -> int:
        """Known once the stacks are read, even if another field is refused."""
        stacks = getattr(self.fields["stacks"], "amounts", None)
        return len(stacks.values) if stacks else 0


class DealForm(TournamentForm[DealRequest]):
    page = "deal"
    example = {"stacks": "15000,12000,10000,6000,500", "prizes": "$200;140;100;73;57"}

    keep = AmountField("Keep for winner")
    round = AmountField("Round to")
    fix = TextField("Fix this player")
    fixed = AmountField("At this amount")

    def build(self) -> DealRequest:
        data = self.cleaned_data
        tournament = tournament_of(data, self.note)
        keep, step = self.number("keep"), self.number("round", 0.01)
        prizes_are_percentages = data["prizes"].unit == "%"
        if data["keep"] and data["keep"].unit == "%" and not prizes_are_percentages:
            keep = percent_of_pool(tournament, keep, step)
            self.note(f"{self.quoted('keep')} of the prizes left is {keep:,.15g}.")
            unit = self.common_unit("prizes", "fixed", "round")
        else:
            unit = self.common_unit("prizes", "keep", "fixed", "round")
        if unit == "%" and not prizes_are_percentages:
            raise InputError(f"Round to an amount of money, not {self.quoted('round')}.", "round")
        fixed = self._fixed()
        check_deal(tournament, keep, step, fixed)
        return DealRequest(tuple(seats_of(data["stacks"])), tournament, unit, keep, step, fixed)

    def _fixed(self) -> Fixed | None:
        data = self.cleaned_data
        if not (data["fix"] or data["fixed"]):
            return None
        if not data["fix"]:
            raise InputError("Say who gets that amount, by seat number or name.", "fix")
        seat = seat_index(data["fix"], "fix", seats_of(data["stacks"]), self.note)
        if not data["fixed"]:
            raise InputError("Give the amount that this player is to get.", "fixed")
        if data["fixed"].unit == "%" and data["prizes"].unit != "%":
            raise InputError(f"Fix an amount of money, not {self.quoted('fixed')}.", "fixed")
        return Fixed(seat, self.number("fixed"))
