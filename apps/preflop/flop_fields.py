"""A called pot as the fields of the postflop solver, which then needs only the flop."""

from apps.preflop.links import rake_fields
from apps.web.payout_fields import payout_fields
from apps.web.tournaments import prizes_text
from pokermath.amounts import amount_text, amounts_text
from pokermath.postflop.browse.study_spots import CHIPS_PER_BLIND
from pokermath.preflop.flop_start import FlopStart
from pokermath.ranges import Range
from pokermath.table.table import Table
from pokermath.value import Payouts


def flop_fields(start: FlopStart, table: Table, currency: str = "") -> dict[str, str]:
    """Return the ranges, the pot, every stack and the payouts, in the postflop solver's chips."""
    scale = CHIPS_PER_BLIND / table.big_blind
    oop, ip = (Range(held.weights.round(2)).text for held in start.ranges)
    return {
        "oop": oop,
        "ip": ip,
        "pot": str(_whole(start.pot * scale)),
        "stacks": amounts_text(stacks_behind(start, table)),
        "names": ",".join(table.positions[seat] for seat in start.seats),
        "bb": str(CHIPS_PER_BLIND),
        "prizes": prizes_text(table.prizes, currency),
        **rake_fields(table, CHIPS_PER_BLIND),
        **_field_and_bounties(table, (*start.seats, *start.folded), scale),
    }


def stacks_behind(start: FlopStart, table: Table) -> list[int]:
    """Return each stack in the postflop solver's chips, with the two players first."""
    scale = CHIPS_PER_BLIND / table.big_blind
    exact = [round(chips * scale, 6) for chips in (*start.stacks, *start.folded.values())]
    stacks = list(map(_whole, exact))
    if stacks[0] == stacks[1] and exact[0] != exact[1]:  # whoever covers must not bust
        stacks[exact[1] > exact[0]] += 1
    return stacks


def _whole(chips: float) -> int:
    return max(round(chips), 1)


def _field_and_bounties(table: Table, seats: tuple[int, ...], scale: float) -> dict[str, str]:
    """A field that came from the lobby's figures is still written as those, to keep links short."""
    pool = Payouts.at(table).reseated(seats, scale).bounty_pool
    fields = payout_fields(table.stacks, table.field, pool)
    if "average" in fields:
        return fields | {"average": amount_text(round(float(fields["average"]) * scale, 2))}
    return fields | {"field": amounts_text([_whole(stack * scale) for stack in table.field])}
