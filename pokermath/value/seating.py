"""A tournament's stacks as a hand to solve, which needs blinds and an order of action."""

from dataclasses import dataclass

from pokermath.icm.tournament import Tournament
from pokermath.table.table import MOST_SEATS, Table
from pokermath.value.call import Call

_FULL_TABLE = 9  # seated from a field that is too large for one table
_USUAL_DEPTH = 10  # the average stack in big blinds, when no pot tells


@dataclass(frozen=True)
class Seating:
    table: Table
    players: tuple[int, ...]  # for each seat of the table, its place in the tournament's stacks
    average_depth: float  # in big blinds, over the table and the field
    poses_the_call: bool  # the first seat can shove, and the big blind has chips left to call with


def seat_players(tournament: Tournament, pot: float, call: Call | None = None) -> Seating | None:
    """The pot is taken to be the two blinds. None unless two players have chips.

    The shover acts first and the caller is the big blind, so that the same call comes up.
    """
    stacks = tournament.stacks
    alive = [player for player, stack in enumerate(stacks) if stack]
    if len(alive) < 2:
        return None
    size = len(alive) if len(alive) <= MOST_SEATS else _FULL_TABLE
    if call:
        others = [player for player in alive if player not in (call.shover, call.caller)]
        seated = [call.shover, *others[: size - 2], call.caller]
    else:
        seated = alive[:size]

    average = tournament.chips / len(alive)
    # Without the noise of the division, which would show in a link.
    big_blind = float(f"{2 * pot / 3 or average / _USUAL_DEPTH:.12g}")
    table = Table(
        stacks=tuple(stacks[player] for player in seated),
        small_blind=big_blind / 2,
        big_blind=big_blind,
        prizes=tournament.prizes[: len(alive)],
        field=tuple(stacks[player] for player in alive if player not in seated),
    )
    poses_the_call = call is not None and call.at_risk > big_blind
    return Seating(table, tuple(seated), average / big_blind, poses_the_call)
