import time
from collections.abc import Callable
from dataclasses import dataclass

Work = Callable[[], object]


@dataclass(frozen=True)
class Case:
    name: str
    ours: Work
    peer_name: str = ""
    peer: Work | None = None
    times_peer: float | None = None  # the budget: this many times the peer's speed,
    seconds: float | None = None  # or about this long
    units: tuple[int, int] = (1, 1)  # how much work each side does, where that differs
    unit_name: str = ""
    rounds: int = 9
    warms_up: bool = True  # with a first run that isn't timed


def best_times(case: Case) -> list[float]:
    """The best of several rounds for each side. They take turns, so a busy moment hits both."""
    sides = [side for side in (case.ours, case.peer) if side]
    if case.warms_up:
        for side in sides:
            side()
    best = [float("inf")] * len(sides)
    for _ in range(case.rounds):
        for index, side in enumerate(sides):
            start = time.perf_counter()
            side()
            best[index] = min(best[index], time.perf_counter() - start)
    return best


def table_row(case: Case) -> str:
    times = [seconds / units for seconds, units in zip(best_times(case), case.units, strict=False)]
    shown = [_rate(time, case.unit_name) if case.unit_name else _duration(time) for time in times]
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


def _rate(seconds: float, unit_name: str) -> str:
    return f"{1e-6 / seconds:.3g} million {unit_name}/s"
