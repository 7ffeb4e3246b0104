"""Time to 0.5% of the pot, and quick flops beside that. Both include set-up."""

from collections.abc import Callable, Iterator
from functools import partial

from benchmarks.quick_flops import CHECK_BACK, DEFENCE, EARLY_OPEN, LIMP, THREE_BET, THREE_BET_CALL
from benchmarks.timing import Case
from pokermath import read_range, solve_postflop
from pokermath.cards.deck import read_board
from pokermath.postflop.game import PostflopGame
from pokermath.postflop.solver.iteration import Steps, solve_quickly
from pokermath.postflop.solver.iteration import solve as solve_exactly
from pokermath.postflop.tree.sizes import read_sizes
from pokermath.progress import finish
from pokermath.ranges.starters import BIG_BLIND_CALL, BUTTON_OPEN

WIDE = BIG_BLIND_CALL.text, BUTTON_OPEN.text
NARROW = "99+,AJs+,KQs,A5s-A4s,AQo+", "QQ-22,ATs+,KJs+,QJs,JTs,T9s,98s,AJo+,KQo"
FLOP = *NARROW, "Qs9s2s", 200, 400, "50", "allin"


def _flop(ranges: tuple[str, str], board: str, pot: int, stack: int) -> PostflopGame:
    oop, ip = (read_range(text).range for text in ranges)
    small, large, raises = (
        read_sizes("33")[0],
        read_sizes("75")[0],
        read_sizes("60", raises=True)[0],
    )
    return PostflopGame(
        (oop, ip), read_board(board), pot, stack, (small, large, large), raises, 0, 0
    )


QUICK_FLOPS = {
    "Quick flop: limped, 15 bb": _flop((LIMP, CHECK_BACK), "Jd6s2c", 30, 140),
    "Quick flop: button against big blind, 25 bb": _flop(WIDE, "Qd9c4s", 55, 228),
    "Quick flop: single-raised, 100 bb": _flop((DEFENCE, EARLY_OPEN), "Kh7h4d", 55, 975),
    "Quick flop: 3-bet, 100 bb": _flop((THREE_BET, THREE_BET_CALL), "Td7c3c", 205, 905),
}

solve = partial(solve_postflop, add_allin=0, force_allin=0)


def cases() -> Iterator[Case]:
    for name, game, rounds in (
        ("Single-raised river", (*WIDE, "Ah7d2cTs5h", 100, 400, "50,100", "100"), 40),
        ("Single-raised turn", (*WIDE, "Ah7d2cTs", 100, 400, "75", "100"), 9),
        ("Monotone flop", FLOP, 3),
    ):
        yield Case(name, partial(solve, *game), rounds=rounds)
    _finished(solve_quickly, _flop(NARROW, "Qs9s2s", 200, 400))  # which loads its kernels
    for name, flop in QUICK_FLOPS.items():
        quick, exact = (
            partial(_finished, method, flop) for method in (solve_quickly, solve_exactly)
        )
        yield Case(name, quick, "exact", exact, times_peer=20, rounds=1, warms_up=False)


def _finished(method: Callable[..., Steps], game: PostflopGame) -> None:
    finish(method(game, is_browsed=False))
