"""Compiling every kernel ahead of time, so that no later call waits on the compiler."""

from contextlib import suppress

from pokermath.cards.holdings import holdings_on
from pokermath.equity.calculator import calculate_equity
from pokermath.errors import InputError
from pokermath.icm.values import icm_values
from pokermath.kernels.jit import compiled_marker
from pokermath.postflop.game import PostflopGame
from pokermath.postflop.solver import solve
from pokermath.progress import finish
from pokermath.pushfold.full_table import solve_push_fold
from pokermath.pushfold.heads_up import HeadsUp, solve_heads_up
from pokermath.ranges import ranked_hands, read_range
from pokermath.table.pots import Outcome
from pokermath.table.table import Table
from pokermath.value import Prizes


def is_compiled() -> bool:
    """Whether `warm_up` has only to load what an earlier run compiled."""
    marker = compiled_marker()
    return bool(marker and marker.exists())


def warm_up() -> None:
    """Run a tiny case of each method, and load the shipped tables."""
    ranked_hands()
    holdings_on((0, 5, 10))
    calculate_equity(["AA", "KK"])
    calculate_equity(["AsAh", "KsKh", "QsQh"])
    calculate_equity(["AA", "KK", "QQ", "JJ"], "2c3d4h5s9c")
    for players in (2, 3):
        calculate_equity(["random"] * players, "2c3d4h5s")
    for ranges in (["AA", "random"], ["QQ+"] * 6):
        calculate_equity(ranges, method="simulate", deals=10)
    with suppress(InputError):  # proving a deal impossible has a kernel of its own
        calculate_equity(["AA"] * 3)
    for players in (2, 20):
        icm_values([1.0] * players, [1.0])
    Prizes((1.0, 1.0), (1.0,), (1.0,) * 20).worth(Outcome((1.0, 1.0)))
    solve_heads_up(HeadsUp(stack=1.25))  # not one that ships
    if not is_compiled():  # its table is large, so later starts leave it until it is wanted
        solve_push_fold(Table((10.0,) * 3))
    held = read_range("AA").range, read_range("KK").range
    for board in ((0, 1, 2), (0, 1, 2, 3)):
        finish(solve(PostflopGame(held, board, 10, 10, ((), (), ()), ()), accuracy=1))
    if marker := compiled_marker():
        marker.touch()


if __name__ == "__main__":
    warm_up()
