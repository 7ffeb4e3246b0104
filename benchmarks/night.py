"""A night's hands and a flop report, as a player waits for them at a real site. It starts its sites.

    python -m benchmarks.night [--hands 500] [--workers]

With `--workers`, each runs on one Celery worker and then on two, with each held to one core.
"""

import argparse
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from benchmarks.review import nine_seats
from pokermath.ranges.starters import BIG_BLIND_CALL, BUTTON_OPEN
from tests.live.visitor import Visitor
from tests.programs import POKERWEB, Redis, Site, new_postgres, wait_for

_REPORT = {"oop": BIG_BLIND_CALL.text, "ip": BUTTON_OPEN.text, "pot": 55, "stack": 228, "flops": 49}
_SIZES = {"bets": 75, "flop_bets": 33, "raises": 60}


def time_review(url: str, hands: int) -> tuple[float, float]:
    """Return the seconds to the first mistake that the page shows, and to the last verdict."""
    visitor, text = Visitor(url), nine_seats(hands)
    visitor.open("/review/")
    start, first = time.monotonic(), 0.0
    page = visitor.open("/review/", {"text": text})
    while 'id="grading"' in page:
        time.sleep(2 if first else 0.5)
        page = visitor.open(visitor.path)
        if not first and 'id="worst-' in page:
            first = time.monotonic() - start
    return first, time.monotonic() - start


def time_report(site: Any) -> float:
    start = time.monotonic()
    job = site.api("/api/v1/postflop/report/", **_REPORT, **_SIZES)["job"]
    while (state := site.api(job)["state"]) != "done":
        assert state != "failed"
        time.sleep(0.5)
    return time.monotonic() - start


def on_workers(folder: Path, count: int, hands: int) -> tuple[float, float]:
    with ExitStack() as stack:
        env = {"DATABASE_URL": new_postgres(), "REDIS_URL": stack.enter_context(Redis()).url}
        site = stack.enter_context(Site(folder, **env))
        for core in range(count):
            command = "taskset", "--cpu-list", core, *POKERWEB, "worker", "--concurrency=2"
            stack.enter_context(site.worker(command))
        wait_for(lambda: site.api("/healthz")["workers"] == count)
        return time_review(site.url, hands)[1], time_report(site)


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.night")
    parser.add_argument("--hands", type=int, default=500)
    parser.add_argument("--workers", action="store_true")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        if not options.workers:
            with Site(Path(folder)) as site:
                first, last = time_review(site.url, options.hands)
            print(
                f"{options.hands} hands: the first mistake in {first:.0f} s, and all in {last:.0f} s."
            )
            return
        times = [on_workers(Path(folder, str(count)), count, options.hands) for count in (1, 2)]
        for name, one, two in zip(("The review", "The report"), *times, strict=True):
            print(
                f"{name}: {one:.0f} s on one worker, and {two:.0f} s on two, or {one / two:.2f}x."
            )


if __name__ == "__main__":
    main()
