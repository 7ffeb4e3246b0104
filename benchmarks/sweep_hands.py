"""The sweep's rows for hand histories and lessons. Each starts a site, since grading goes on behind."""

import os
import re
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

from benchmarks.review import grade, nine_seats
from pokermath.histories.reading import read_hands
from tests.live.visitor import Visitor
from tests.programs import POKERWEB, Site

_POLL_SECONDS = 0.05
_WAITING = re.compile(r'hx-trigger="every (300ms|1500ms|1s)"')

Work = Callable[[], object]
Doors = dict[str, Work]  # by the names of the sweep's columns
Row = Callable[[Any, str], Doors]  # from a site and a seed


def through_the_api(site: Any, route: str, fields: dict[str, Any]) -> None:
    reply = site.api(f"/api/v1/{route}", post=True, **fields)
    assert "errors" not in reply, reply
    while "job" in reply and (state := site.api(reply["job"])["state"]) != "done":
        assert state != "failed"
        time.sleep(_POLL_SECONDS)


def _upload(site: Any, text: str) -> Visitor:
    visitor = Visitor(site.url)
    visitor.open("/review/")
    visitor.open("/review/", {"text": text})
    return visitor


def _wait_for_grades(site: Any, text: str) -> None:
    visitor = _upload(site, text)
    while _WAITING.search(visitor.page):
        time.sleep(0.3)
        visitor.open(visitor.path)


def _review(hands: int, site: Any, seed: str) -> Doors:
    page, api, library = (nine_seats(hands, f"{seed} {door}") for door in range(3))
    return {
        "Library": partial(grade, library),
        "API": partial(through_the_api, site, "review/", {"text": api}),
        "Page": partial(_wait_for_grades, site, page),
    }


def _import(hands: int, site: Any, seed: str) -> Doors:
    """The page and the command store the hands. The page then shows their statistics, like the API."""
    text, file = nine_seats(hands, seed), Path(site.env["POKERWEB_DATA_DIR"], "hands.txt")
    file.write_text(text)
    run = partial(subprocess.run, env=os.environ | site.env, check=True, capture_output=True)
    run([*POKERWEB, "createsuperuser", "--noinput", "--username=player", "--email="])
    return {
        "Library": lambda: list(read_hands(text)),
        "API": partial(through_the_api, site, "stats/", {"text": text}),
        "Command": partial(run, [*POKERWEB, "import", file, "--user=player"]),
        "Page": lambda: _upload(site, text).open("/stats/frequencies/"),
    }


def _take_the_lesson(site: Any) -> None:
    visitor = Visitor(site.url)
    visitor.open("/l/bubble/")
    visitor.open("/l/bubble/", {})
    steps = dict.fromkeys(re.findall(r"/l/bubble/\d+/", visitor.open("/l/bubble/")))
    assert steps
    for step in steps:
        visitor.open(step)


def rows(seed: int, only: str) -> Iterator[tuple[str, Doors]]:
    """Yield each row's doors while its site is running."""
    found: dict[str, Row] = {
        **{f"A review of {count} hands": partial(_review, count) for count in (1, 20)},
        **{f"Importing {count} hands": partial(_import, count) for count in (10, 1000)},
        "Every step of a lesson": lambda site, _: {"Page": partial(_take_the_lesson, site)},
    }
    for name, doors in found.items():
        if only in name.lower():
            with tempfile.TemporaryDirectory() as folder, Site(Path(folder)) as site:
                yield name, doors(site, f"{seed} {name}")
