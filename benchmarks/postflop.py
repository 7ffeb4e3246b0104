"""Time to 0.5% of the pot, and quick flops beside that. Both include set-up."""

import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache, partial
from random import Random

from benchmarks.peers import postflop_solver
from benchmarks.peers.postflop_solver import NAME, timed_with_ev
from benchmarks.peers.programs import running
from benchmarks.quick_flops import CHECK_BACK, DEFENCE, EARLY_OPEN, LIMP, THREE_BET, THREE_BET_CALL
from benchmarks.timing import Case, Options, Timed
from pokermath import read_range, solve_postflop
from pokermath.cards.deck import cards_text, read_board
from pokermath.postflop.game import PostflopGame
from pokermath.postflop.payoffs import payoffs_of
from pokermath.postflop.solution import PostflopSolution
from pokermath.postflop.solver import iteration
from pokermath.postflop.tree.sizes import read_sizes
from pokermath.progress import finish
from pokermath.ranges.starters import BIG_BLIND_CALL, BUTTON_OPEN

Typed = tuple[str, str, str, int, int, str, str]  # the arguments of `solve`

ACCURACY, _RANDOM_RIVERS = 0.005, 25
WIDE = BIG_BLIND_CALL.text, BUTTON_OPEN.text
NARROW = "99+,AJs+,KQs,A5s-A4s,AQo+", "QQ-22,ATs+,KJs+,QJs,JTs,T9s,98s,AJo+,KQo"
RIVER = *WIDE, "Ah7d2cTs5h", 100, 400, "50,100", "100"
BUSY_RIVER = *WIDE, "Ah7d2cTs5h", 100, 1500, "25,50,75,100,150", "50,100"
TURN = *WIDE, "Ah7d2cTs", 100, 400, "75", "100"
BUSY_TURN = *WIDE, "Kc9d5d2h", 100, 700, "33,75,150", "60"
FLOP = *NARROW, "Qs9s2s", 200, 400, "50", "allin"

solve = partial(solve_postflop, add_allin=0, force_allin=0, accuracy=ACCURACY)


def _game(
    oop: str, ip: str, board: str, pot: int, stack: int, bets: str, raises: str
) -> PostflopGame:
    """Return the game that `solve` reads from the same arguments."""
    ranges = read_range(oop).range, read_range(ip).range
    sizes, raise_sizes = read_sizes(bets)[0], read_sizes(raises, raises=True)[0]
    return PostflopGame(ranges, read_board(board), pot, stack, (sizes,) * 3, raise_sizes, 0, 0)


def _flop(ranges: tuple[str, str], board: str, pot: int, stack: int) -> PostflopGame:
    game = _game(*ranges, board, pot, stack, "75", "60")
    return replace(game, bets=(read_sizes("33")[0], *game.bets[1:]))


QUICK_FLOPS = {
    "Quick flop: limped, 15 bb": _flop((LIMP, CHECK_BACK), "Jd6s2c", 30, 140),
    "Quick flop: button against big blind, 25 bb": _flop(WIDE, "Qd9c4s", 55, 228),
    "Quick flop: single-raised, 100 bb": _flop((DEFENCE, EARLY_OPEN), "Kh7h4d", 55, 975),
    "Quick flop: 3-bet, 100 bb": _flop((THREE_BET, THREE_BET_CALL), "Td7c3c", 205, 905),
}


def cases(options: Options) -> Iterator[Case]:
    with running(NAME, options.postflop_solver) as ask:
        peer = (
            partial(postflop_solver.solve, ask, accuracy=ACCURACY, threads=options.threads)
            if ask
            else None
        )
        for name, typed, rounds, goal in (
            ("Single-raised river", RIVER, 40, 2.5),
            ("A deep river with five sizes", BUSY_RIVER, 9, 2.5),
            ("Single-raised turn", TURN, 9, 4),
            ("A deep turn with three sizes", BUSY_TURN, 3, 4),
            ("Monotone flop", FLOP, 3, 4),
        ):
            theirs = partial(peer, _game(*typed)) if peer else None
            yield Case(
                name,
                partial(_timed_once_read, typed),
                NAME,
                theirs,
                goal if peer else None,
                rounds=rounds,
            )
        for number, typed in enumerate(_random_rivers(), 1):
            theirs = partial(peer, _game(*typed)) if peer else None
            name = f"Random river {number}: {typed[0]} against {typed[1]}, betting {typed[5]}"
            yield Case(name, partial(_timed_once_read, typed), NAME, theirs, 2.5 if peer else None)
        # These load the kernels, since a quick flop's rows have no round to warm up in.
        solve(*TURN)
        quickly(_flop(NARROW, "Qs9s2s", 200, 400))
        for name, flop in QUICK_FLOPS.items():
            yield from _quick_flop_cases(name, flop, peer)


def _random_rivers() -> Iterator[Typed]:
    """Draw rivers that nothing was tuned on, some with only a few hands and a few nodes."""
    draw = Random(0)
    for _ in range(_RANDOM_RIVERS):
        oop, ip = (f"{draw.randint(8, 60)}%" for _ in range(2))
        board, stack = cards_text(draw.sample(range(52), 5)), draw.choice([60, 100, 200, 400, 800])
        bets = draw.choice(["75", "50,100", "33,75", "33,75,150"])
        yield oop, ip, board, 100, stack, bets, draw.choice(["60", "100", "allin"])


def _quick_flop_cases(
    name: str, flop: PostflopGame, peer: Callable[[PostflopGame], Timed] | None
) -> Iterator[Case]:
    """Compare the solvers in pairs. An exact flop can take minutes, so each solves it only once."""
    quick, exact = (cache(partial(_timed, method, flop)) for method in (quickly, _exactly))
    once = partial(Case, rounds=1, warms_up=False)
    yield once(name, quick, "exact", exact, times_peer=20)
    if peer:
        theirs = cache(partial(peer, flop))
        yield once(name, quick, NAME, theirs)
        yield once(name.replace("Quick", "Exact"), exact, NAME, theirs, times_peer=4)


def quickly(game: PostflopGame) -> PostflopSolution:
    return finish(iteration.solve_quickly(game, is_browsed=False))


def _exactly(game: PostflopGame) -> PostflopSolution:
    return finish(iteration.solve(game, ACCURACY, is_browsed=False))


def _timed_once_read(typed: Typed) -> Timed:
    """The peer's clock starts once it has read the ranges and sizes, and so does this one."""
    _game(*typed)
    return _timed(solve, *typed)


def _timed(method: Callable[..., PostflopSolution], *arguments: object) -> Timed:
    payoffs_of.cache_clear()  # or a later round would have less to set up
    start = time.perf_counter()
    solution = method(*arguments)
    return timed_with_ev(time.perf_counter() - start, solution.players[0].ev)


if __name__ == "__main__":
    # numpy has loaded by now, and only a new process can hold it to one thread.
    sys.exit(subprocess.call([sys.executable, "-m", "benchmarks", "postflop", *sys.argv[1:]]))
