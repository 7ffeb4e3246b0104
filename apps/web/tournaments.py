"""What the tools that take stacks and prizes share."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from apps.web.figures import with_unit
from apps.web.links import Address, Preset
from pokermath.amounts import AmountList, amounts_text
from pokermath.amounts.lists import MOST_PRIZES
from pokermath.amounts.single import runs, unmistakable_text
from pokermath.errors import InputError
from pokermath.table.table import MOST_SEATS
from pokermath.text import TypedText, listed, quote

PAYOUTS = {
    "50/30/20": "50,30,20",
    "65/35": "65,35",
    "Winner takes all": "100",
    "Final table": "30,20,14,10.5,8,6,4.8,3.7,3",
    "Satellite: 2 seats": "50,50",
    "4 seats": "25,25,25,25",
}
PAYOUT_PRESETS = {name: {"prizes": text} for name, text in PAYOUTS.items()}

Note = Callable[[str], None]  # is told how doubtful input was read


@dataclass(frozen=True)
class Seat:
    number: int
    name: str
    chips: float

    @property
    def is_named(self) -> bool:
        return self.name != f"Seat {self.number}"


def seats_of(stacks: AmountList) -> list[Seat]:
    rows = enumerate(zip(stacks.names, stacks.values, strict=True), 1)
    return [Seat(number, name or f"Seat {number}", chips) for number, (name, chips) in rows]


def seat_presets(address: Address, field: str, players: int) -> list[Preset]:
    """A button for each seat at a table. With more players than that, the number is typed."""
    numbers = range(1, players + 1) if players <= MOST_SEATS else ()
    return address.presets({str(number): {field: str(number)} for number in numbers})


def seat_index(text: str, field: str, seats: list[Seat], note: Note) -> int:
    wanted = TypedText(text).plain.strip()
    found = [seat for seat in seats if str(seat.number) == wanted] or [
        seat
        for seat in seats
        if TypedText(seat.name).plain == wanted or wanted == f"seat {seat.number}"
    ]
    if len(found) == 1:
        if wanted.isdigit() and re.match(rf"Seat (?!{wanted}\b)[0-9]", found[0].name):
            note(f"Seats count down the list, so {wanted} is {quote(found[0].name)}.")
        return found[0].number - 1
    if found:
        numbers = listed([str(seat.number) for seat in found[:5]])
        raise InputError(f"{quote(text)} could be any of seats {numbers}. Give the number.", field)
    raise InputError(f"There is no seat {quote(text)}. The seats are 1 to {len(seats):,}.", field)


def prizes_text(prizes: Sequence[float], currency: str = "") -> str:
    """For a link. The first prize carries the currency for them all."""
    if not (prizes and currency):
        return amounts_text(prizes)
    first = with_unit(unmistakable_text(prizes[0]), currency)
    others = (
        f"{unmistakable_text(prize)}{f'x{count}' * (count > 1)}"
        for prize, count in runs(prizes[1:])
    )
    return ";".join([first, *others])


def prizes_left(prizes: tuple[float, ...], players: int, note: Note) -> tuple[float, ...]:
    if len(prizes) > players > 1:
        note(
            f"With {players} players left, the prizes from place {players + 1} down have been paid "
            "already, so they were left out."
        )
    if (paid := len(prizes[:players])) > MOST_PRIZES:
        message = f"That leaves {paid:,} paid places to play for, and the most is {MOST_PRIZES:,}."
        raise InputError(message, "prizes")
    return prizes[:players]
