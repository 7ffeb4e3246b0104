"""A tournament's stacks as a hand to solve, which needs an order of action."""

from dataclasses import dataclass

from pokermath.icm.standings import Standings
from pokermath.table.bounties import BountyPool
from pokermath.table.pots import ROUNDING, tidy
from pokermath.table.table import MOST_SEATS
from pokermath.value.call import Call

_FULL_TABLE = 9  # seated from a field that is too large for one table


@dataclass(frozen=True)
class Seating:
    players: tuple[int, ...]  # for each seat of the table, its place in the tournament's stacks
    stacks: tuple[float, ...]
    field: tuple[float, ...]
    prizes: tuple[float, ...]
    bounty_pool: BountyPool | None
    blind: float  # what each blind posts to pose the call, or 0 if the blinds aren't known


def seat_players(tournament: Standings, call: Call | None = None) -> Seating | None:
    """None unless two players have chips. A call's shover and caller are the blinds.

    A call's pot is in nobody's stack, so those two get half of it each, and post it again as equal
    blinds. Unequal ones would put more at risk for one of them. With no call or no pot, nothing
    says what the blinds are, and the stacks stay as they are.
    """
    stacks = list(tournament.stacks)
    alive = [player for player, stack in enumerate(stacks) if stack]
    if len(alive) < 2:
        return None
    size = len(alive) if len(alive) <= MOST_SEATS else _FULL_TABLE
    blinds = [call.shover, call.caller] if call else []
    seated = [player for player in alive if player not in blinds][: size - len(blinds)] + blinds

    blind = call.pot / 2 if call else 0.0
    if any(stacks[player] <= blind * ROUNDING for player in blinds):
        blind = 0.0  # beside such a pot, nothing would be left to shove or call with
    for player in blinds:
        stacks[player] = tidy(stacks[player] + blind)
    if bounty_pool := tournament.bounty_pool:
        bounties = tuple(bounty_pool.bounties[player] for player in seated)
        bounty_pool = BountyPool(
            bounties, bounty_pool.progressive, tidy(bounty_pool.total - sum(bounties))
        )
    return Seating(
        players=tuple(seated),
        stacks=tuple(stacks[player] for player in seated),
        field=tuple(stacks[player] for player in alive if player not in seated) + tournament.field,
        prizes=tournament.prizes[: len(alive) + len(tournament.field)],
        bounty_pool=bounty_pool,
        blind=blind,
    )
