"""What the ICM tools can be asked. The calculator's form and the worked examples both ask it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from apps.web.fields import RangeField
from apps.web.payout_fields import Read, read_payouts
from apps.web.tournaments import Note, Seat, seat_index, seats_of
from pokermath.errors import InputError
from pokermath.icm.deals import Fixed
from pokermath.icm.standings import Standings
from pokermath.ranges import Range, read_range
from pokermath.text import quote
from pokermath.value.call import Call

USUAL_SHOVES = "20%"
# The calculator opens on this bubble, and the guide works through it.
OPENING_SPOT = {
    "stacks": "6000,3500,2500,1500",
    "prizes": "50,30,20",
    "shover": "1",
    "caller": "2",
    "pot": "300",
}


@dataclass(frozen=True)
class IcmRequest:
    seats: tuple[Seat, ...]
    tournament: Standings
    unit: str  # of the prizes
    pot: float
    call: Call | None
    shoves: Range
    worked_seat: int  # whose working is shown, counted from 0


@dataclass(frozen=True)
class DealRequest:
    seats: tuple[Seat, ...]
    tournament: Standings
    unit: str  # of the prizes
    keep: float  # out of first prize, to play for
    step: float  # what shares are rounded to
    fixed: Fixed | None = None


def tournament_of(read: Read, note: Note) -> Standings:
    stacks, prizes = read["stacks"], read["prizes"]
    if not prizes.values:
        raise InputError("Give the prizes, like 50,30,20.", "prizes")
    payouts = read_payouts(read, stacks, 0.0, note)
    tournament = Standings(stacks.values, payouts.prizes, payouts.field, payouts.bounty_pool)
    if prizes.unit == "%" and sum(prizes.values) > 100.01:
        note("These percentages add up to more than 100.")
    return tournament


def icm_request(read: Read, typed: Mapping[str, Any], note: Note) -> IcmRequest:
    """From each field as it was `read`, or raise InputError. Messages quote it as it was `typed`."""
    stacks, prizes = read["stacks"], read["prizes"]
    seats = seats_of(stacks)
    tournament = tournament_of(read, note)
    shover, caller, chosen_seat = (
        seat_index(read[name], name, seats, note) if read.get(name) else None
        for name in ("shover", "caller", "seat")
    )

    if read["pot"] and read["pot"].unit not in ("", stacks.unit or "chips"):
        raise InputError(f"{quote(typed['pot'])} isn't in the same unit as the stacks.", "pot")
    pot = read["pot"].value if read["pot"] else 0.0

    shoves = read_range(USUAL_SHOVES).range if read["range"] is RangeField.blank else read["range"]
    if not shoves.distinct_combos:
        raise InputError(f"{quote(typed['range'])} has no hands in it.", "range")

    return IcmRequest(
        seats=tuple(seats),
        tournament=tournament,
        unit=prizes.unit,
        pot=pot,
        call=_call(tournament, shover, caller, pot),
        shoves=shoves,
        worked_seat=next(seat for seat in (chosen_seat, caller, 0) if seat is not None),
    )


def _call(tournament: Standings, shover: int | None, caller: int | None, pot: float) -> Call | None:
    if shover is None and caller is None:
        return None
    if shover is None or caller is None:
        missing = "shover" if shover is None else "caller"
        raise InputError(f"A call needs a {missing} too.", missing)
    return Call(tournament, shover, caller, pot)
