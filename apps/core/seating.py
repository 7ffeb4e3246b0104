"""A table drawn from above. core/seating.html draws it."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import copysign, cos, pi, sin

from apps.core.figures import amount, short
from apps.core.links import Preset
from pokermath.table.betting import Betting

_CENTRE, _RADII = (180, 136), (144, 111)


@dataclass(frozen=True)
class DrawnSeat:
    position: str
    stack: str
    chips: str  # if they aren't big blinds
    state: str  # folded, all-in, in, acting or waiting
    has_button: bool
    x: int
    y: int
    opens: Preset | None


def draw_seats(
    betting: Betting, opens: Sequence[Preset | None] = (), bottom: int = -1
) -> list[DrawnSeat]:
    """The action runs clockwise, with the `bottom` seat nearest."""
    table, count = betting.table, len(betting.put_in)
    seats = []
    for seat, (position, stack) in enumerate(zip(table.positions, table.stacks, strict=True)):
        angle = pi / 2 + 2 * pi * (seat - bottom) / count
        # Squarer than an ellipse, so that ten seats don't touch.
        across, down = (copysign(abs(part) ** 0.82, part) for part in (cos(angle), sin(angle)))
        seats.append(
            DrawnSeat(
                position,
                stack=f"{amount(stack / table.big_blind, 1)} bb",
                chips=short(stack) if table.big_blind != 1 else "",
                state=_state(betting, seat),
                has_button=seat == max(count - 3, 0),
                x=round(_CENTRE[0] + _RADII[0] * across),
                y=round(_CENTRE[1] + _RADII[1] * down),
                opens=opens[seat] if opens else None,
            )
        )
    return seats


def _state(betting: Betting, seat: int) -> str:
    if seat not in betting.live:
        return "folded"
    if seat == betting.actor:
        return "acting"
    return "all-in" if betting.is_all_in(seat) else "in" if seat in betting.entered else "waiting"
