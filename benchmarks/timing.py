import time
from collections.abc import Callable
from dataclasses import dataclass

Work = Callable[[], object]


@dataclass(frozen=True)
class Timed:
    """Work that keeps its own time returns this, with any remark to show beside that time."""

    seconds: float
    remark: str = ""


@dataclass(frozen=True)
class Options:
    """For the suites that have a native peer."""

    threads: int = 1  # for pokerweb, and for the native peers
    ompeval: str | None = None  # these two are programs: see `peers/`
    postflop_solver: str | None = None


@dataclass(frozen=True)
class Case:
    name: str
    ours: Work
    peer_name: str = ""
    peer: Work | None = None
    times_peer: float | None = None  # the budget: this many times the peer's speed,
    seconds: float | None = None  # or about this long
    rounds: int = 9
    warms_up: bool = True  # with a first run that isn't timed


def best_times(case: Case) -> list[Timed]:
    """The best of several rounds for each side. They take turns, so a busy moment hits both."""
    sides = [side for side in (case.ours, case.peer) if side]
    if case.warms_up:
        for side in sides:
            side()
    rounds = [[_time(side) for side in sides] for _ in range(case.rounds)]
    return [min(runs, key=lambda run: run.seconds) for runs in zip(*rounds, strict=True)]


def _time(work: Work) -> Timed:
    start = time.perf_counter()
    result = work()
    return result if isinstance(result, Timed) else Timed(time.perf_counter() - start)


def table_row(case: Case) -> str:
    best = best_times(case)
    times = [run.seconds for run in best]
    shown = [_duration(run.seconds) + (f" ({run.remark})" if run.remark else "") for run in best]
    peer = ratio = budget = ""
    if case.peer:
        peer, ratio = f"{case.peer_name}: {shown[1]}", _ratio(times[1] / times[0])
    if case.times_peer:
        budget = f"{case.times_peer:,g}x" + _missed(times[1] / times[0] < case.times_peer)
    elif case.seconds:
        budget = _duration(case.seconds) + _missed(times[0] > case.seconds)
    return f"| {case.name} | {shown[0]} | {peer} | {ratio} | {budget} |"


def _ratio(times: float) -> str:
    return f"{times:,.{1 if times < 10 else 0}f}x"


def _missed(missed: bool) -> str:
    return " (missed)" if missed else ""


def _duration(seconds: float) -> str:
    return f"{seconds:.3g} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"
