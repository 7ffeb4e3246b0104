"""One long calculation on two threads, beside the same on one. Two virtual CPUs can be one core."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from operator import call

from benchmarks import postflop, review, solver
from benchmarks.equity import SIX_RANGES, THREE_RANGES
from benchmarks.site import browser
from benchmarks.timing import Case, Work
from pokermath import calculate_equity
from pokermath.kernels.threads import using_threads
from pokermath.preflop.game import PreflopGame

_GOAL = 1.8


def cases() -> Iterator[Case]:
    six_seats = PreflopGame(solver.WITH_THE_NEXT_HAND["The next hand too: six seats"][0], future=1)
    single_raised = postflop.QUICK_FLOPS["Quick flop: single-raised, 100 bb"]
    works: dict[str, Work] = {
        "Six ranges, simulated": partial(calculate_equity, SIX_RANGES, deals=50_000_000),
        "Three ranges preflop, exact": partial(calculate_equity, THREE_RANGES, method="exact"),
        "Monotone flop": partial(postflop.solve, *postflop.FLOP),
        "A deep turn with three sizes": partial(postflop.solve, *postflop.BUSY_TURN),
        "A quick flop: single-raised, 100 bb": partial(postflop.quickly, single_raised),
        "The next hand too: six seats": partial(solver.solve_afresh, six_seats),
    }
    # These share nothing, so they show what the machine's second core is worth just now.
    pair = [works["A deep turn with three sizes"]] * 2
    two, one = (partial(_side_by_side, pair, lanes) for lanes in (2, 1))
    yield Case("For scale: two separate deep turns", two, "one thread", one, warms_up=False)
    for name, work in works.items():
        yield Case(name, partial(_on_two_threads, work), "one thread", work, _GOAL, warms_up=False)
    browser()  # before two threads can both set Django up
    hands = [partial(review.grade, hand) for hand in review.nine_seats(40).split("\n\n\n")]
    two, one = (partial(_side_by_side, hands, lanes) for lanes in (2, 1))
    yield Case("A review of 40 hands", two, "one thread", one, _GOAL, rounds=5, warms_up=False)


def _on_two_threads(work: Work) -> None:
    with using_threads(lambda: 2):
        work()


def _side_by_side(works: Sequence[Work], lanes: int) -> None:
    with ThreadPoolExecutor(lanes) as pool:
        list(pool.map(call, works))
