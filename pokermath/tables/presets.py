"""Builds presets.zip by solving each preset table."""

from concurrent.futures import ProcessPoolExecutor
from zipfile import ZipFile, ZipInfo

from pokermath.preflop.charts.presets import TABLE_PATH, key_for, preset_games
from pokermath.preflop.game import PreflopGame
from pokermath.preflop.solver.iteration import solve_preflop
from pokermath.progress import finish
from pokermath.storing import pack


def solved(game: PreflopGame) -> bytes:
    solution = finish(solve_preflop(game))
    assert solution.is_converged, game
    return pack(solution)


def rebuild() -> None:
    games = preset_games()
    with ProcessPoolExecutor() as pool:
        packed = dict(zip(map(key_for, games), pool.map(solved, games), strict=True))
    with ZipFile(TABLE_PATH, "w") as file:
        for key, solution in packed.items():
            file.writestr(ZipInfo(key), solution)
