"""Every feature on small and large inputs from a seed, through each door, with the slowest first.

    python -m benchmarks.sweep [SEED] [--only TEXT]

It starts a site. Each door gets an input of its own of the same size, so that none finds a cached
answer. `benchmarks.year` and `benchmarks.night` time far larger imports and reviews.
"""

import argparse
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import product
from pathlib import Path
from random import Random
from typing import Any
from urllib.parse import urlencode

from benchmarks import sweep_hands
from benchmarks.sweep_hands import Doors, Work, through_the_api
from pokermath import Table, calculate_equity, icm_values, solve_postflop, solve_push_fold
from pokermath.cards.deck import CARD_NAMES
from pokermath.warmup import warm_up
from tests.live.visitor import Visitor
from tests.programs import Site

_DOORS = "Page", "API", "Library", "Command"
_STREETS = {"preflop": 0, "flop": 3, "turn": 4, "river": 5}
_WIDTHS = {"narrow": (4, 9), "usual": (15, 35), "wide": (55, 90)}  # percent of hands


@dataclass(frozen=True)
class Asked:
    route: str  # of the page, and under /api/v1/
    fields: dict[str, Any]
    library: Callable[[], object] | None = None  # if it has a public function


Draw = Callable[[Random], Asked]


def _range(chance: Random, width: str) -> str:
    return f"{chance.randint(*_WIDTHS[width])}%"


def _board(chance: Random, street: str) -> str:
    return "".join(chance.sample(CARD_NAMES, _STREETS[street]))


def _listed(numbers: list[int]) -> str:
    return ",".join(map(str, numbers))


def _equity(players: int, width: str, street: str, chance: Random) -> Asked:
    ranges, board = [_range(chance, width) for _ in range(players)], _board(chance, street)
    return Asked("equity/", {"p": ranges, "b": board}, partial(calculate_equity, ranges, board))


def _icm(players: int, chance: Random) -> Asked:
    stacks = [chance.randrange(1000, 90_000) for _ in range(players)]
    prizes = [10_000 // place for place in range(1, max(players // 6, 3) + 1)]
    fields = {"stacks": _listed(stacks), "prizes": _listed(prizes)}
    return Asked("icm/", fields, partial(icm_values, stacks, prizes))


def _preflop(seats: int, depth: int, has_prizes: bool, chance: Random) -> Asked:
    stacks = [round(depth * chance.uniform(0.5, 1.5)) for _ in range(seats)]
    prizes = [50, 30, 20][: seats * has_prizes]
    fields = {"stacks": _listed(stacks), "bb_ante": 1, "prizes": _listed(prizes)}
    if depth > 12:
        return Asked("preflop/", fields)
    table = Table(tuple(stacks), bb_ante=1, prizes=tuple(prizes))
    return Asked("pushfold/solver/", fields, partial(solve_push_fold, table))


def _postflop(width: str, street: str, stack: int, chance: Random) -> Asked:
    game = _range(chance, width), _range(chance, width), _board(chance, street), 100, stack
    fields = dict(zip(("oop", "ip", "b", "pot", "stack"), game, strict=True))
    library = partial(solve_postflop, *game, "70", "60") if street != "flop" else None
    return Asked("postflop/", fields | {"bets": 70, "raises": 60}, library)


def _report(width: str, chance: Random) -> Asked:
    return Asked("postflop/report/", _postflop(width, "preflop", 400, chance).fields | {"flops": 4})


def draws() -> Iterator[tuple[str, Draw]]:
    for players, width, street in product((2, 3, 4, 5, 9), _WIDTHS, _STREETS):
        yield (
            f"Equity, {players} {width} ranges, {street}",
            partial(_equity, players, width, street),
        )
    for players in (9, 24, 200, 5000):
        yield f"ICM, {players} players", partial(_icm, players)
    for seats, depth, has_prizes in product((3, 6, 9), (10, 50), (False, True)):
        name = f"Preflop, {seats} seats of about {depth} bb{', ICM' * has_prizes}"
        yield name, partial(_preflop, seats, depth, has_prizes)
    for width, street, stack in product(("narrow", "wide"), ("flop", "turn", "river"), (200, 1500)):
        name = f"Postflop, {width} ranges, {street}, {stack // 100} pots deep"
        yield name, partial(_postflop, width, street, stack)
    yield "A report of 4 flops, usual ranges", partial(_report, "usual")


def through_the_page(site: Any, asked: Asked) -> None:
    visitor, link = Visitor(site.url), f"/{asked.route}?{urlencode(asked.fields, doseq=True)}"
    link = f"{link}&calculate="
    while 'hx-trigger="every 300ms"' in visitor.open(link):
        time.sleep(0.3)


def _calculators(seed: int, only: str) -> Iterator[tuple[str, Doors]]:
    with (
        tempfile.TemporaryDirectory() as folder,
        Site(Path(folder), POKERWEB_REQUESTS_PER_MINUTE="0") as site,
    ):
        for name, draw in draws():
            if only in name.lower():
                page, api, library = (draw(Random(f"{seed} {name} {door}")) for door in range(3))
                doors: Doors = {
                    "Page": partial(through_the_page, site, page),
                    "API": partial(through_the_api, site, api.route, api.fields),
                }
                yield name, doors | ({"Library": library.library} if library.library else {})


def _seconds(work: Work) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.sweep")
    parser.add_argument("seed", type=int, nargs="?", default=1)
    parser.add_argument("--only", default="", metavar="TEXT", type=str.lower)
    options = parser.parse_args()
    warm_up()
    rows = {
        name: {door: _seconds(work) for door, work in doors.items()}
        for found in (_calculators, sweep_hands.rows)
        for name, doors in found(options.seed, options.only)
    }
    print("| Seconds |", " | ".join(_DOORS), "|\n" + "|---" * (1 + len(_DOORS)) + "|")
    for name, times in sorted(rows.items(), key=lambda row: -max(row[1].values())):
        cells = (f"{times[door]:.3f}" if door in times else "" for door in _DOORS)
        print("|", name, "|", " | ".join(cells), "|")


if __name__ == "__main__":
    main()
