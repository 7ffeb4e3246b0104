"""Builds presets.zip by solving each preset table."""

from zipfile import ZipFile, ZipInfo

from pokermath.preflop.solver import solve_preflop
from pokermath.progress import finish
from pokermath.pushfold.presets import TABLE_PATH, key_for, preset_games
from pokermath.storing import pack


def rebuild() -> None:
    packed = {}
    for game in preset_games():
        solution = finish(solve_preflop(game))
        assert solution.is_converged, game
        packed[key_for(game)] = pack(solution)
    with ZipFile(TABLE_PATH, "w") as file:
        for key, solved in packed.items():
            file.writestr(ZipInfo(key), solved)
