"""Time to 0.5% of the pot. The budgets are 1.5 times what postflop-solver is reported to take."""

from collections.abc import Iterator
from functools import partial

from benchmarks.timing import Case
from pokermath import solve_postflop
from pokermath.ranges.starters import BIG_BLIND_CALL, BUTTON_OPEN

WIDE = BIG_BLIND_CALL.text, BUTTON_OPEN.text
NARROW = "99+,AJs+,KQs,A5s-A4s,AQo+", "QQ-22,ATs+,KJs+,QJs,JTs,T9s,98s,AJo+,KQo"

solve = partial(solve_postflop, add_allin=0, force_allin=0)


def cases() -> Iterator[Case]:
    yield Case(
        "Single-raised river", partial(solve, *WIDE, "Ah7d2cTs5h", 100, 400, "50,100", "100")
    )
    yield Case(
        "Single-raised turn", partial(solve, *WIDE, "Ah7d2cTs", 100, 400, "75", "100"), seconds=1.05
    )
    flop = partial(solve, *NARROW, "Qs9s2s", 200, 400, "50", "allin")
    yield Case("Monotone flop", flop, seconds=9, rounds=3)
