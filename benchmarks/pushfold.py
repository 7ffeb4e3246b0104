from collections.abc import Iterator
from functools import partial

from benchmarks.linear_program import solve_by_linear_program
from benchmarks.timing import Case
from pokermath.preflop.charts.heads_up import HeadsUp, solve_heads_up
from pokermath.preflop.charts.nash_table import DEPTHS, nash_table
from pokermath.preflop.solver.two_seats import find_equilibrium, solve_two_seats


def _afresh(stack: float) -> None:
    """Past the caches, and past the solutions that ship."""
    find_equilibrium(HeadsUp(stack).payoffs)


def _table_afresh(ante: float) -> None:
    solve_two_seats.cache_clear()
    solve_heads_up.cache_clear()
    nash_table.cache_clear()
    nash_table(ante, 0.0)


def cases() -> Iterator[Case]:
    for stack in (10, 25, 100):
        peer = partial(solve_by_linear_program, stack)
        yield Case(f"One solve at {stack} bb", partial(_afresh, stack), "HiGHS", peer, seconds=0.03)
    yield Case(
        "The Nash table for a new ante: 49 solves",
        partial(_table_afresh, 0.15),
        "HiGHS",
        lambda: [solve_by_linear_program(stack, 0.15) for stack in DEPTHS],
        seconds=1,
        rounds=3,
    )
