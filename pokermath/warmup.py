"""Compiling every kernel ahead of time, so that no later call waits on the compiler."""

import gc
import os
import subprocess
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import suppress
from pathlib import Path

from pokermath.cards.holdings import holdings_on
from pokermath.equity.calculator import calculate_equity
from pokermath.errors import InputError
from pokermath.icm.values import icm_values
from pokermath.kernels.jit import cache_folder, compiled_marker
from pokermath.postflop.game import PostflopGame
from pokermath.postflop.solver.iteration import solve, solve_quickly
from pokermath.preflop.charts.heads_up import HeadsUp, solve_heads_up
from pokermath.preflop.game import PreflopGame
from pokermath.preflop.solver.iteration import solve_preflop
from pokermath.preflop.tree.rules import TREES
from pokermath.progress import finish
from pokermath.ranges import ranked_hands, read_range
from pokermath.table.pots import Outcome
from pokermath.table.table import Table
from pokermath.text import listed
from pokermath.value import Prizes


def _preflop() -> None:
    ranked_hands()
    solve_heads_up(HeadsUp(stack=1.25))  # not one that ships
    if not is_compiled():  # its table is large, so later starts leave it until it is wanted
        load_preflop_solver()


def load_preflop_solver() -> None:
    finish(solve_preflop(PreflopGame(Table((10.0,) * 3), TREES["full"])))
    finish(solve_preflop(PreflopGame(Table((10.0, 5.0), prizes=(1.0,)), future=1)))


def _showdowns() -> None:
    for ranges in (["AA", "random"], ["QQ+"] * 6):
        calculate_equity(ranges, method="simulate", deals=10)
    for board in ("", "2c3d4h5s9c"):
        calculate_equity(["AsAh", "KsKh", "QsQh"], board)
    calculate_equity(["AA", "KK", "QQ", "JJ"], "2c3d4h5s9c")


def _postflop() -> None:
    holdings_on((0, 5, 10))
    held = read_range("AA").range, read_range("KK").range
    for board in ((0, 1, 2), (0, 1, 2, 3)):
        finish(solve(PostflopGame(held, board, 10, 10, ((), (), ()), ()), accuracy=1))


def _quick_flops() -> None:
    held = read_range("AA").range, read_range("KK").range
    finish(solve_quickly(PostflopGame(held, (0, 1, 2), 10, 10, ((), (), ()), ())))


def _sweeps() -> None:
    calculate_equity(["AA", "KK"])
    calculate_equity(["AsAh", "KsKh", "QsQh"], "2c3d4h5s")
    for players in (2, 3):
        calculate_equity(["random"] * players, "2c3d4h5s")
    with suppress(InputError):  # proving a deal impossible has a kernel of its own
        calculate_equity(["AA"] * 3)


def _icm() -> None:
    for players in (2, 20):
        icm_values([1.0] * players, [1.0])
    Prizes((1.0, 1.0), (1.0,), (1.0,) * 20).worth(Outcome((1.0, 1.0)))


# Each runs a tiny case of its methods. The slowest to compile come first.
PARTS = {
    "the preflop solver": _preflop,
    "the postflop solver": _postflop,
    "the quick flop solver": _quick_flops,
    "simulated equity": _showdowns,
    "exact equity": _sweeps,
    "ICM": _icm,
}


def is_compiled() -> bool:
    """Whether `warm_up` has only to load what an earlier run compiled."""
    marker = compiled_marker()
    return bool(marker and marker.exists())


def warm_up() -> None:
    for part in PARTS.values():
        part()
    _mark_compiled()


def compile_parts(processes: int) -> Iterator[str]:
    """Side by side, and each in a process, since the compiler never gives its memory back.

    It yields each one's name as it ends. Any that fails is left for `warm_up`, which says why.
    """
    if not (folder := cache_folder()):
        return
    children, is_over = [], threading.Event()

    def run(name: str) -> int:
        child = subprocess.Popen(
            [sys.executable, "-m", "pokermath.warmup", name],
            cwd=Path(__file__).parent.parent,
            env={**os.environ, "POKERMATH_CACHE_DIR": str(folder.parent)},
            stderr=subprocess.DEVNULL,
        )
        children.append(child)
        if is_over.is_set():  # Ctrl-C came while it was starting
            child.kill()
        return child.wait()

    pool = ThreadPoolExecutor(processes)
    try:
        running = {pool.submit(run, name): name for name in PARTS}
        yield from (running[ended] for ended in as_completed(running))
    finally:  # so that Ctrl-C waits for nothing
        is_over.set()
        pool.shutdown(wait=False, cancel_futures=True)
        for child in children:
            child.kill()
    if not any(ended.result() for ended in running):
        _mark_compiled()


def _mark_compiled() -> None:
    if marker := compiled_marker():
        marker.touch()


if __name__ == "__main__":
    if sys.argv[1:]:
        gc.set_threshold(100_000)  # or a tenth of the time goes on looking for garbage
        PARTS[sys.argv[1]]()
    elif not is_compiled():
        print("Compiled", listed([*compile_parts(os.cpu_count() or 1)]))
        warm_up()
