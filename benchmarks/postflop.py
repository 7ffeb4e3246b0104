"""Time to 0.5% of the pot, including set-up."""

from collections.abc import Iterator
from functools import partial

from benchmarks.timing import Case
from pokermath import solve_postflop
from pokermath.ranges.starters import BIG_BLIND_CALL, BUTTON_OPEN

WIDE = BIG_BLIND_CALL.text, BUTTON_OPEN.text
NARROW = "99+,AJs+,KQs,A5s-A4s,AQo+", "QQ-22,ATs+,KJs+,QJs,JTs,T9s,98s,AJo+,KQo"
FLOP = *NARROW, "Qs9s2s", 200, 400, "50", "allin"

solve = partial(solve_postflop, add_allin=0, force_allin=0)


def cases() -> Iterator[Case]:
    for name, game, rounds in (
        ("Single-raised river", (*WIDE, "Ah7d2cTs5h", 100, 400, "50,100", "100"), 40),
        ("Single-raised turn", (*WIDE, "Ah7d2cTs", 100, 400, "75", "100"), 9),
        ("Monotone flop", FLOP, 3),
    ):
        yield Case(name, partial(solve, *game), rounds=rounds)
