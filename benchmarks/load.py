"""50 visitors for a minute while an equity job, preflop solves and a review run. It starts its sites."""

import argparse
import random
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.review import nine_seats
from tests.live.compose import composed
from tests.live.visitor import Visitor
from tests.programs import Site

VISITORS = 50
PAGES = [
    "/",
    "/hands/",
    "/icm/examples/",
    "/pushfold/nash/",
    "/pushfold/10bb/",
    "/pushfold/charts/",
    "/equity/",
]
Timings = dict[str, list[float]]


def _calculation(chance: random.Random) -> tuple[str, dict[str, Any]]:
    stacks = ",".join(str(chance.randrange(1000, 9000)) for _ in range(6))
    choices: list[tuple[str, dict[str, Any]]] = [
        ("/equity/", {"p": [f"{chance.randrange(5, 60)}%" for _ in range(2)], "b": "Ah7d2c"}),
        ("/icm/", {"stacks": stacks, "prizes": "50,30,20", "shover": 1, "caller": 2, "pot": 300}),
        ("/pushfold/", {"stack": chance.randrange(4, 51) / 2}),
    ]
    return chance.choice(choices)


def _visit(url: str, until: float, timings: Timings, number: int) -> None:
    """One action every one to three seconds, which is a busy person."""
    chance = random.Random(number)
    driller, reader = (
        Visitor(url, headers={"X-Forwarded-For": f"192.0.2.{number}"}) for _ in range(2)
    )
    time.sleep(chance.uniform(0, 3))
    driller.start(chance.choice(["stack=5-15", "players=9&stack=10&bb_ante=1"]) + "&length=endless")
    while time.monotonic() < until:
        actions: dict[str, Callable[[], object]] = {
            "Pages": partial(reader.open, chance.choice(PAGES)),
            "Trainer answers": driller.answer,
            "Calculations": partial(reader.open, *_calculation(chance), live=True),
        }
        kind, began = chance.choice(list(actions)), time.monotonic()
        try:
            actions[kind]()
        except OSError:
            kind = "Errors"
        timings[kind].append(time.monotonic() - began)
        time.sleep(chance.uniform(1, 3))


def _solve_preflop(site: Any, until: float) -> int:
    """Nine seats with raises, one table after another. Returns how many were solved."""
    chance, solved = random.Random(0), 0
    while time.monotonic() < until:
        stacks = ",".join(str(chance.randrange(10, 30)) for _ in range(9))
        job = site.api("/api/v1/preflop/", stacks=stacks, bb_ante=1)["job"]
        while (state := site.api(job)["state"]) in (
            "queued",
            "running",
        ) and time.monotonic() < until:
            time.sleep(0.3)
        assert state != "failed"
        solved += state == "done"
    return solved


def _measure(name: str, site: Any, programs: list[Any], seconds: int) -> None:
    def megabytes() -> float:
        members = (member for program in programs for member in program.family())
        return float(sum(member.memory_full_info().pss for member in members) / 2**20)

    for path in PAGES * 4:
        site.request(path)
    endless = {"p": ["20%"] * 4, "deals": 10**10}
    job, reviewer = site.api("/api/v1/equity/", **endless)["job"], Visitor(site.url)
    reviewer.open("/review/")
    reviewer.open("/review/", {"text": nine_seats(100)})
    timings: Timings = defaultdict(list)
    memory = []
    with ThreadPoolExecutor(VISITORS + 1) as pool:
        solves = pool.submit(_solve_preflop, site, time.monotonic() + seconds)
        visits = pool.map(
            partial(_visit, site.url, time.monotonic() + seconds, timings), range(VISITORS)
        )
        for _ in range(3):
            time.sleep(seconds / 3)
            memory.append(f"{megabytes():.0f}")
            assert site.api(job)["state"] == "running"
        list(visits)
    graded = sum(",,,,,," not in row for row in reviewer.open("/review/hands.csv").splitlines()[1:])
    slowest = [
        f"{np.percentile(timings[kind], 95) * 1000:.0f} ms"
        for kind in ("Pages", "Trainer answers", "Calculations")
    ]
    cells = (
        name,
        f"{sum(map(len, timings.values())):,}",
        len(timings["Errors"]),
        *slowest,
        solves.result(),
        graded,
        ", ".join(memory),
    )
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def _arrive_together(site: Any) -> str:
    """Twenty visitors each open a page, as soon as a new server says that it is ready."""

    def wait(path: str) -> float:
        began = time.monotonic()
        assert site.request(path)[0] == 200
        return time.monotonic() - began

    with ThreadPoolExecutor(20) as pool:
        waits = list(pool.map(wait, (PAGES * 3)[:20]))
    return f"Twenty at a new server wait {np.median(waits):.2f} s, and {max(waits):.2f} s at most."


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.load")
    parser.add_argument("--seconds", type=int, default=60)
    seconds = parser.parse_args().seconds
    with tempfile.TemporaryDirectory() as folder, Site(Path(folder)) as site:
        print(_arrive_together(site), end="\n\n")
    print(
        "| Set-up | Requests | Errors | Pages | Answers | Calculations | Solves | Graded | Memory, MB |"
    )
    print("|---" * 9 + "|")
    with tempfile.TemporaryDirectory() as folder:
        with Site(Path(folder, "embedded"), POKERWEB_PROXIES="1") as site:
            _measure("Embedded", site, [site], seconds)
        with composed(Path(folder, "composed"), POKERWEB_HTTPS="false", POKERWEB_PROXIES="1") as (
            site,
            workers,
        ):
            _measure("As composed", site, [site, *workers], seconds)


if __name__ == "__main__":
    main()
