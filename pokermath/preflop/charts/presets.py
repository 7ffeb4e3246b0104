"""Common tables, whose solutions ship so that their charts and drills never wait."""

from functools import cache
from itertools import product
from zipfile import ZipFile

from pokermath.preflop.game import PreflopGame
from pokermath.preflop.tree.rules import TREES
from pokermath.shipped import DATA_FOLDER
from pokermath.storing import canonical, key_of
from pokermath.table.table import Table

TABLE_PATH = DATA_FOLDER / "presets.zip"
KIND = "preflop"

DEPTHS = (5, 8, 10, 12, 15, 20)
RAISING_DEPTHS = (10, 12, 15, 20, 25, 30, 40)
_RAISING_GAMES = ((2, 0), (3, 0), (6, 1), (9, 1))  # the players, and the big-blind ante
ANTES = ((0, 0), (0.1, 0), (0.125, 0), (0, 1))
_BUBBLE, _SATELLITE = (50, 30, 20), (25, 25, 25, 25)
_FINAL_TABLE = (30, 20, 14, 10.5, 8, 6, 4.8, 3.7, 3)
_GAMES = ((3, ()), (6, ()), (9, ()), (4, _BUBBLE), (5, _SATELLITE), (9, _FINAL_TABLE))

ICM_TABLES = {
    "Bubble": Table((15, 9, 6, 4), ante=0.125, prizes=_BUBBLE),
    "Final table": Table((22, 8, 15, 5, 30, 12, 9, 18, 11), bb_ante=1, prizes=_FINAL_TABLE),
    "Satellite": Table((14, 4, 20, 8, 11), bb_ante=1, prizes=_SATELLITE),
}
_TABLES = (
    *ICM_TABLES.values(),
    *(
        Table((depth,) * players, 0.5, 1, ante, bb_ante, prizes)
        for (players, prizes), depth, (ante, bb_ante) in product(_GAMES, DEPTHS, ANTES)
    ),
)


def preset_games() -> list[PreflopGame]:
    raising = (
        PreflopGame(Table((depth,) * players, bb_ante=bb_ante), TREES[tree])
        for (players, bb_ante), depth, tree in product(
            _RAISING_GAMES, RAISING_DEPTHS, ("minraise", "full")
        )
    )
    turned = (PreflopGame(each) for table in ICM_TABLES.values() for each in table.orbit[1:])
    return [*map(PreflopGame, _TABLES), *turned, *raising]


def key_for(game: PreflopGame) -> str:
    return key_of(KIND, canonical(game))


def shipped(key: str) -> bytes | None:
    """The packed solution of the game with this key, if it ships."""
    return _shipped_solutions().get(key)


@cache
def _shipped_solutions() -> dict[str, bytes]:
    with ZipFile(TABLE_PATH) as file:
        return {key: file.read(key) for key in file.namelist()}
