"""Links from an ICM spot to the push/fold solver and charts, each with how its spot differs."""

from dataclasses import dataclass

from apps.icm.requests import IcmRequest
from apps.web.figures import amount
from apps.web.links import Address, Fields, link, path_of
from apps.web.payout_fields import payout_fields
from apps.web.tournaments import prizes_text
from pokermath.amounts import amount_text, amounts_text, stacks_text
from pokermath.preflop.game import tells_suits_apart
from pokermath.value.seating import Seating, seat_players


@dataclass(frozen=True)
class SolverLinks:
    asked: IcmRequest
    seating: Seating
    hand: str  # the caller's, for the solver's advice; empty with no call

    @property
    def solver(self) -> Address:
        """It has blinds only if the call's pot gives them. Otherwise the page asks for them."""
        seating = self.seating
        fields = {
            "stacks": self._stacks,
            "prizes": prizes_text(seating.prizes, self.asked.unit),
            **payout_fields(seating.stacks, seating.field, seating.bounty_pool),
            **self._call_fields,
        }
        return Address(path_of("solver"), fields)

    @property
    def solver_remark(self) -> str:
        asked, seating = self.asked, self.seating
        shover, caller = (asked.seats[player].name for player in seating.players[-2:])
        if seating.blind:
            said = (
                f"The solver poses this same call. {shover} and {caller} get the pot back, and post "
                f"it as blinds of {amount(seating.blind)} each. The shoving range is locked and "
                "folded cards are ignored, as here. Only the play before the blinds is new."
            )
            if tells_suits_apart(asked.shoves):
                said += (
                    " It doesn't tell suits apart, as this range does, so a close call can differ."
                )
        else:
            said = (
                f"{shover} posts the small blind and {caller} the big blind, out of these stacks. "
                "Every range is solved."
            )
        if seating.field:
            said += f" {len(seating.stacks)} are seated, and the rest are at other tables."
        return said

    @property
    def charts(self) -> str:
        """Empty with a field or bounties, where equal stacks would be another tournament."""
        seating = self.seating
        if seating.field or seating.bounty_pool:
            return ""
        prizes = prizes_text(seating.prizes, self.asked.unit)
        return link("charts", players=len(seating.stacks), prizes=prizes)

    @property
    def _stacks(self) -> str:
        """Anyone who moves takes their label along, even if it is only `Seat 2`."""
        players, stacks = self.seating.players, self.seating.stacks
        seats = [self.asked.seats[player] for player in players]
        if all(seat.name == f"Seat {number}" for number, seat in enumerate(seats, 1)):
            return amounts_text(stacks)
        return stacks_text(stacks, [seat.name for seat in seats])

    @property
    def _call_fields(self) -> Fields:
        if not self.seating.blind:
            return {}
        shove = "f-" * (len(self.seating.players) - 2) + "a"
        return {
            "sb": amount_text(self.seating.blind),
            "bb": amount_text(self.seating.blind),
            f"lock-{shove}": self.asked.shoves.text,
            "folded_cards": "ignore",
            "node": shove,
            "seat": "BB",
            "hand": self.hand,
        }


def solver_links(asked: IcmRequest, hand: str) -> SolverLinks | None:
    seating = seat_players(asked.tournament, asked.call)
    return SolverLinks(asked, seating, hand) if seating else None
