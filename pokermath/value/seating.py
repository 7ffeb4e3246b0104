"""A tournament's stacks as a hand to solve, which needs blinds and an order of action."""

from dataclasses import dataclass

from pokermath.icm.tournament import Tournament
from pokermath.table.pots import ROUNDING
from pokermath.table.table import MOST_SEATS, Table
from pokermath.value.call import Call

_FULL_TABLE = 9  # seated from a field that is too large for one table
_USUAL_DEPTH = 10  # the average stack in big blinds, when no pot tells


@dataclass(frozen=True)
class Seating:
    table: Table
    players: tuple[int, ...]  # for each seat of the table, its place in the tournament's stacks
    average_depth: float  # over the table and the field, if the pot is the usual two blinds
    poses_the_call: bool  # the small blind can shove, and the big blind has chips left to call with
    is_the_same_call: bool  # and each way that it ends leaves the call's own stacks


def seat_players(tournament: Tournament, pot: float, call: Call | None = None) -> Seating | None:
    """None unless two players have chips. A call's shover and caller are the blinds.

    A call's pot is in nobody's stack, so those two get half of it each, and post it again as equal
    blinds. Unequal ones would put more at risk for one of them. With no call or no pot, the stacks
    stay as they are and the usual blinds come out of them.
    """
    stacks = list(tournament.stacks)
    alive = [player for player, stack in enumerate(stacks) if stack]
    if len(alive) < 2:
        return None
    size = len(alive) if len(alive) <= MOST_SEATS else _FULL_TABLE
    blinds = [call.shover, call.caller] if call else []
    seated = [player for player in alive if player not in blinds][: size - len(blinds)] + blinds

    average = tournament.chips / (len(alive) + len(tournament.field))
    usual_blind = _tidy(2 * pot / 3 or average / _USUAL_DEPTH)
    small_blind, big_blind = usual_blind / 2, usual_blind
    if call and pot:
        small_blind = big_blind = pot / 2
        for player in blinds:
            stacks[player] = _tidy(stacks[player] + big_blind)
    heads = tournament.heads
    bounties = tuple(heads.bounties[player] for player in seated) if heads else ()
    table = Table(
        stacks=tuple(stacks[player] for player in seated),
        small_blind=small_blind,
        big_blind=big_blind,
        prizes=tournament.prizes[: len(alive) + len(tournament.field)],
        field=tuple(stacks[player] for player in alive if player not in seated) + tournament.field,
        bounties=bounties,
        progressive=heads.progressive if heads else 0.0,
        field_bounties=_tidy(heads.total - sum(bounties)) if heads else 0.0,
    )
    poses_the_call = bool(call) and min(table.stacks[-2:]) > big_blind * (1 + ROUNDING)
    is_the_same_call = poses_the_call and pot > 0
    return Seating(table, tuple(seated), average / usual_blind, poses_the_call, is_the_same_call)


def _tidy(chips: float) -> float:
    """Without the noise of the arithmetic, which would show in a link."""
    return float(f"{chips:.12g}")
