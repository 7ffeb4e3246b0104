import re
from typing import Any

from apps.core.fields import AmountField, PrizesField, RangeField, StacksField, TextField
from apps.core.forms import ToolForm
from apps.core.links import Preset
from apps.core.tournaments import PAYOUT_PRESETS, Seat, find_seat, prizes_in_play, seats_of
from pokermath.errors import InputError
from pokermath.icm.call import Call
from pokermath.icm.deals import Deals, make_deals
from pokermath.icm.tournament import Tournament
from pokermath.ranges import Range, read_range

USUAL_SHOVES = "20%"
TABLE_SIZE = 10


class TournamentForm(ToolForm[Any]):
    stacks = StacksField("Stacks", missing="Give the stacks, like 6000,3500,2500.")
    prizes = PrizesField("Prizes left", missing="Give the prizes, like 50,30,20.")

    @property
    def payout_presets(self) -> list[Preset]:
        return self.address.presets(PAYOUT_PRESETS)

    def build(self) -> None:
        stacks = self.cleaned_data["stacks"]
        self.seats: list[Seat] = seats_of(stacks)
        self.tournament = Tournament(stacks.values, prizes_in_play(self, len(self.seats)))
        self.unit: str = self.cleaned_data["prizes"].unit
        if self.unit == "%" and sum(self.cleaned_data["prizes"].values) > 100.01:
            self.note("These percentages add up to more than 100.")


class IcmForm(TournamentForm):
    page = "icm"
    example = {
        "stacks": "6000,3500,2500,1500",
        "prizes": "50,30,20",
        "shover": 1,
        "caller": 2,
        "pot": 300,
    }

    shover = TextField("Shover")
    caller = TextField("Caller")
    pot = AmountField("Pot")
    range = RangeField("Shoving range")
    seat = TextField("Working for seat")

    def build(self) -> None:
        super().build()
        shover, caller, seat = (
            find_seat(self, name, self.seats) for name in ("shover", "caller", "seat")
        )
        self.worked_seat = next(each for each in (seat, caller, 0) if each is not None)
        self.pot_chips = self._pot()
        self.shoves = self._shoves()
        self.call = None
        if shover is not None and caller is not None:
            self.call = Call(self.tournament, shover, caller, self.pot_chips)
        elif shover is not None or caller is not None:
            missing = "shover" if shover is None else "caller"
            raise InputError(f"A call needs a {missing} too.", missing)

    def seat_presets(self, field: str) -> list[Preset]:
        """A button for each seat at a table. In a field, the number is typed."""
        stacks = getattr(self.fields["stacks"], "amounts", None)
        count = len(stacks.values) if stacks and len(stacks.values) <= TABLE_SIZE else 0
        return self.address.presets({str(seat): {field: str(seat)} for seat in range(1, count + 1)})

    @property
    def shover_presets(self) -> list[Preset]:
        return self.seat_presets("shover")

    @property
    def caller_presets(self) -> list[Preset]:
        return self.seat_presets("caller")

    @property
    def working_presets(self) -> list[Preset]:
        return self.seat_presets("seat")

    @property
    def range_presets(self) -> list[Preset]:
        return self.address.presets(
            {f"{top}%": {"range": f"{top}%"} for top in (10, 20, 35, 50, 100)}
        )

    @property
    def top_percent(self) -> str:
        """Where the slider stands."""
        typed = re.fullmatch("([0-9.]+)%", self.query.get("range") or USUAL_SHOVES)
        held = getattr(self.fields["range"], "range", None)
        return typed[1] if typed else f"{held.share * 100 if held else 0:.0f}"

    def _pot(self) -> float:
        unit, pot = self.cleaned_data["stacks"].unit, self.cleaned_data["pot"]
        if pot and pot.unit not in ("", unit or "chips"):
            raise InputError(f"{self.quoted('pot')} isn't in the same unit as the stacks.", "pot")
        return self.number("pot")

    def _shoves(self) -> Range:
        if self.cleaned_data["range"] is RangeField.blank:
            return read_range(USUAL_SHOVES).range
        shoves: Range = self.cleaned_data["range"]
        if not shoves.distinct_combos:
            raise InputError(f"{self.quoted('range')} has no hands in it.", "range")
        return shoves


class DealForm(TournamentForm):
    page = "deal"
    example = {"stacks": "15000,12000,10000,6000,500", "prizes": "200,140,100,73,57"}

    keep = AmountField("Keep for winner")
    round = AmountField("Round to")

    def build(self) -> None:
        super().build()
        keep = self.cleaned_data["keep"]
        self.kept, self.step = self.number("keep"), self.number("round", 0.01)
        if keep and keep.unit == "%" != self.unit:
            self.kept = round(self.kept * self.tournament.pool / 100, 9)
            self.note(f"{self.quoted('keep')} of the prizes left is {self.kept:,.15g}.")
            self.unit = self.common_unit("prizes", "round")
        else:
            self.unit = self.common_unit("prizes", "keep", "round")
        if self.unit == "%" != self.cleaned_data["prizes"].unit:
            raise InputError(f"Round to an amount of money, not {self.quoted('round')}.", "round")
        self.deals = make_deals(self.tournament, self.kept, self.step)
        self._warn(self.deals)

    def _warn(self, deals: Deals) -> None:
        if odd := deals.odd_amount:
            self.note(
                f"The pool doesn't divide by {self.step:g}, so one share has the odd {odd:g} in it."
            )
        if min(deals.icm + deals.chip_chop) < deals.floor:
            self.note(
                f"Rounding takes someone below the {deals.floor:,.15g} that they have locked up. "
                "Round to a smaller amount."
            )
        for seat in deals.over_first_prize:
            if_won = ", if they also win what is kept back," if self.kept else ""
            self.note(
                f"A chip chop pays {self.seats[seat].name}{if_won} more than first prize. "
                "No one else should agree to it."
            )
