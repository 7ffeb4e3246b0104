"""Links from an ICM spot to the push/fold solver and charts."""

from dataclasses import dataclass

from apps.core.figures import amount
from apps.core.links import link
from apps.icm.requests import IcmRequest
from pokermath.amounts import amount_text, amounts_text
from pokermath.amounts.single import unmistakable_text
from pokermath.value.seating import Seating, seat_players

_DEEPEST_CHART = 100


@dataclass(frozen=True)
class SolverLinks:
    solver: str
    charts: str  # empty if there are none for this spot
    assumed: str  # what had to be made up to seat the players


def solver_links(asked: IcmRequest) -> SolverLinks | None:
    if not (seating := seat_players(asked.tournament, asked.pot, asked.call)):
        return None
    return SolverLinks(
        _solver_link(asked, seating), _charts_link(seating), _assumed(asked, seating)
    )


def _solver_link(asked: IcmRequest, seating: Seating) -> str:
    table, stacks = seating.table, amounts_text(seating.table.stacks)
    if any(seat.is_named for seat in asked.seats):
        seats = (asked.seats[player] for player in seating.players)
        stacks = "\n".join(f"{seat.name}: {unmistakable_text(seat.chips)}" for seat in seats)
    return link(
        "solver",
        stacks=stacks,
        sb=amount_text(table.small_blind),
        bb=amount_text(table.big_blind),
        prizes=amounts_text(table.prizes),
        field=amounts_text(table.field),
        decision=f"{len(table.stacks)}v1" if seating.poses_the_call else "",
    )


def _charts_link(seating: Seating) -> str:
    table = seating.table
    if table.field:  # equal stacks at one table would be another tournament altogether
        return ""
    depth = min(max(seating.average_depth, 1), _DEEPEST_CHART)
    prizes = amounts_text(table.prizes)
    return link("charts", players=len(table.stacks), stack=f"{depth:.3g}", prizes=prizes)


def _assumed(asked: IcmRequest, seating: Seating) -> str:
    table = seating.table
    how = "two thirds of the pot" if asked.pot else "a tenth of the average stack"
    assumed = f"Solving sets the big blind to {how}, {amount(table.big_blind)}."
    if asked.call:
        assumed += " The solver has the shover first to act, and the caller in the big blind."
    if table.field:
        assumed += f" {len(table.stacks)} are seated, and the rest are at other tables."
    return assumed
