"""The dearest requests to refuse: the fault is found last, or the fields are as large as can be."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import count
from typing import Any
from urllib.parse import urlencode

from django.test import override_settings

from benchmarks.site import browser
from benchmarks.timing import Case
from pokermath.cards.combos import CLASS_NAMES, COMBO_NAMES

_BUDGET_SECONDS = 0.2
_FIELD = 64 * 1024
_FLOP = {"oop": "random", "ip": "random", "b": "Ah7d2c", "pot": 100, "method": "exact"}
_EIGHT_SIZES = "10,20,33,50,66,75,100,150"


def _full_field(entry: Callable[[int], str]) -> str:
    text, numbers = "", count()
    while len(text) < _FIELD - 100:
        text += entry(next(numbers)) + ","
    return text


def _locks(number: int, text: str) -> dict[str, str]:
    """Of decisions that the table doesn't have."""
    return {"stacks": "9x9", **{f"lock{seat}": text for seat in range(20, 20 + number)}}


def _requests() -> Iterator[tuple[str, str, dict[str, Any]]]:
    trees = {
        "too many branches": {"stack": 10**6, "bets": _EIGHT_SIZES, "raises": _EIGHT_SIZES},
        "too many branches later": {"stack": 3000, "bets": _EIGHT_SIZES, "flop_bets": "33"},
        "too much memory": {"stack": 2000, "bets": "25,50,100", "raises": "60"},
        "every cut too large": {"stack": 10**9, "bets": "10,20,33", "raises": "60"},
    }
    for name, tree in trees.items():
        yield f"Postflop tree, {name}", "postflop/", {**_FLOP, **tree}

    pairs = _full_field(lambda _: "AA")
    weighted = _full_field(lambda number: f"{CLASS_NAMES[number % 169]}:0.{number}")
    shares = _full_field(lambda number: f"{number / 100}%")
    every_combo = ",".join(f"{name}:0.{'3' * 40}" for name in COMBO_NAMES)
    every_class = ",".join(f"{name}:0.5" for name in CLASS_NAMES)
    yield "46 locks of 64 KB", "pushfold/solver/", _locks(46, weighted)
    yield "46 locks of every combo", "pushfold/solver/", _locks(46, every_combo)
    yield "130 locks of every class", "pushfold/solver/", _locks(130, every_class)
    for name, text in (("pairs", pairs), ("weights", weighted), ("top shares", shares)):
        yield f"Ten 64 KB ranges of {name}", "equity/", {"p": [text] * 9 + [text + "oops"]}
        yield f"Two 64 KB ranges of {name}", "equity/", {"p": [text, text + "oops"]}
    yield "One 64 KB range of pairs", "equity/", {"p": ["KK", pairs + "oops"]}
    yield "Ten ranges of every combo", "equity/", {"p": [every_combo] * 9 + [every_combo + ",oops"]}
    lists = dict.fromkeys(("stacks", "prizes", "field"), _full_field(lambda _: "1"))
    yield "Three 64 KB lists", "pushfold/solver/", lists


def _refuse(path: str, body: str) -> None:
    with override_settings(REQUESTS_PER_MINUTE=0, JOB_MEMORY_MB=4000):
        status = browser().post(path, body, "application/x-www-form-urlencoded").status_code
    assert status == 400, f"{path} gave {status}"


def cases() -> Iterator[Case]:
    browser()  # sets the site up
    for name, path, fields in _requests():
        body = urlencode(fields, doseq=True, safe=",:")
        for kind, prefix in (("API", "/api/v1/"), ("page", "/")):
            refuse = partial(_refuse, prefix + path, body)
            yield Case(f"{name} ({kind})", refuse, seconds=_BUDGET_SECONDS, rounds=3)
