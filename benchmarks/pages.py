"""Ordinary pages, drawn in this process from answers that ship or are cached."""

from collections.abc import Iterator
from functools import partial

from django.test import override_settings

from benchmarks.site import browser, open_page
from benchmarks.timing import Case

_SECONDS, _KILOBYTES = 0.02, 60
_FINAL_TABLE = "stacks=22,8,15,5,30,12,9,18,11&bb_ante=1&prizes=30,20,14,10.5,8,6,4.8,3.7,3"
PAGES = {
    "Home": "/",
    "Equity": "/equity/",
    "Call or fold": "/spot/",
    "Starting hands": "/hands/",
    "ICM, with a call": "/icm/",
    "Deals": "/icm/deal/",
    "ICM examples": "/icm/examples/",
    "Heads-up chart": "/pushfold/",
    "A depth, with every hand": "/pushfold/10bb/",
    "Nash table": "/pushfold/nash/",
    "Chart, nine players": "/pushfold/charts/?players=9&stack=10&bb_ante=1&seat=BB",
    "Sheet, nine players": "/pushfold/sheet/?players=9&stack=10&bb_ante=1",
    "Push/fold guide": "/pushfold/guide/",
    "Solver, nine seats": f"/pushfold/solver/?{_FINAL_TABLE}",
    "Preflop solver, six seats with raises": "/preflop/",
    "Postflop solver": "/postflop/",
    "Study Spot, a wide flop": "/postflop/spots/dry-ace-high/",
    "Drills": "/trainer/",
}


def cases() -> Iterator[Case]:
    client = browser()
    with override_settings(REQUESTS_PER_MINUTE=0):
        for name, path in PAGES.items():
            size = len(client.get(path).content) / 1024
            said = f"{name}: {size:.0f} KB of {_KILOBYTES}{' (missed)' * (size > _KILOBYTES)}"
            yield Case(said, partial(open_page, client, path), seconds=_SECONDS, rounds=40)
