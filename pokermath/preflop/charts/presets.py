"""Common tables, whose solutions ship so that their charts and drills never wait."""

from dataclasses import replace
from functools import cache
from itertools import product
from zipfile import ZipFile

from pokermath.icm.lobby import field_around, typical_prizes
from pokermath.preflop.game import PreflopGame
from pokermath.preflop.tree.rules import TREES
from pokermath.shipped import DATA_FOLDER
from pokermath.storing import canonical, key_of
from pokermath.table.table import Table

TABLE_PATH = DATA_FOLDER / "presets.zip"
KIND = "preflop"

DEPTHS = (5, 8, 10, 12, 15, 20)
RAISING_DEPTHS = (10, 12, 15, 20, 25, 30, 40, 50, 60, 80, 100)
LIBRARY_SEATS = (6, 8, 9)  # with a big-blind ante
_DEEPEST_MIN_RAISE = 40
ANTES = ((0, 0), (0.1, 0), (0.125, 0), (0, 1))
_BUBBLE, _SATELLITE = (50, 30, 20), (25, 25, 25, 25)
_FINAL_TABLE = (30, 20, 14, 10.5, 8, 6, 4.8, 3.7, 3)
_GAMES = ((3, ()), (6, ()), (9, ()), (4, _BUBBLE), (5, _SATELLITE), (9, _FINAL_TABLE))

ICM_TABLES = {
    "Sit-and-go bubble": Table((15, 9, 6, 4), ante=0.125, prizes=_BUBBLE),
    "Final table": Table((22, 8, 15, 5, 30, 12, 9, 18, 11), bb_ante=1, prizes=_FINAL_TABLE),
    "Satellite": Table((14, 4, 20, 8, 11), bb_ante=1, prizes=_SATELLITE),
}
CASH = Table((100,) * 6)
RAKED_CASH = replace(CASH, rake=5, rake_cap=3)


def _in_a_tournament(stacks: tuple[int, ...], left: int, average: int) -> Table:
    """Seat these stacks in a typical tournament of 1,000 entrants, in which 150 are paid."""
    field = field_around(stacks, left, average) if left > len(stacks) else ()
    return Table(stacks, bb_ante=1, prizes=typical_prizes(1000, 10)[:left], field=field)


_NEAR_THE_MONEY = 24, 41, 12, 30, 58, 9, 19, 33
STAGE_TABLES = {
    "near-the-bubble": _in_a_tournament(_NEAR_THE_MONEY, 175, 28),
    "on-the-bubble": _in_a_tournament(_NEAR_THE_MONEY, 151, 30),
    "final-table": _in_a_tournament((27, 11, 48, 19, 7, 35, 62, 15, 23), 9, 0),
}
_TABLES = (
    *ICM_TABLES.values(),
    *(
        Table((depth,) * players, 0.5, 1, ante, bb_ante, prizes)
        for (players, prizes), depth, (ante, bb_ante) in product(_GAMES, DEPTHS, ANTES)
    ),
)


def preset_games() -> list[PreflopGame]:
    ante_games = ((players, 1) for players in LIBRARY_SEATS)
    even = [
        Table((depth,) * players, bb_ante=bb_ante)
        for (players, bb_ante), depth in product(((2, 0), (3, 0), *ante_games), RAISING_DEPTHS)
    ]
    stages = [each for table in STAGE_TABLES.values() for each in (table, table.in_chips)]
    full = [
        PreflopGame(table, TREES["full"])
        for table in dict.fromkeys([*even, *stages, CASH, RAKED_CASH])
    ]
    min_raise = (
        PreflopGame(table, TREES["minraise"])
        for table in even
        if table.stacks[0] <= _DEEPEST_MIN_RAISE and len(table.stacks) != 8
    )
    turned = (PreflopGame(each) for table in ICM_TABLES.values() for each in table.orbit[1:])
    return [*map(PreflopGame, _TABLES), *turned, *min_raise, *full]


def key_for(game: PreflopGame) -> str:
    return key_of(KIND, canonical(game))


def shipped(key: str) -> bytes | None:
    """The packed solution of the game with this key, if it ships."""
    return shipped_solutions().get(key)


@cache
def shipped_solutions() -> dict[str, bytes]:
    with ZipFile(TABLE_PATH) as file:
        return {key: file.read(key) for key in file.namelist()}
