"""Builds presets.zip by solving each preset table."""

from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from math import ceil
from zipfile import ZipFile, ZipInfo

import numpy as np

from pokermath.preflop.charts.presets import TABLE_PATH, key_for, preset_games
from pokermath.preflop.game import PreflopGame
from pokermath.preflop.solution import COMMON, PreflopSolution
from pokermath.preflop.solver.iteration import solve_preflop
from pokermath.progress import finish
from pokermath.storing import pack

# From each reach up: the step of an EV in big blinds, and the parts that a hand is cut into.
_ROUNDING = (COMMON, 0.005, 1000), (1e-5, 0.04, 50), (0, 0.2, 10)
_USUAL_POT = 15  # big blinds. At a rare decision, the step grows with a larger pot


def solved(game: PreflopGame) -> bytes:
    solution = finish(solve_preflop(game, is_thorough=True))
    assert solution.is_converged, game
    return pack(_coarsened(solution) if game.rules.opens else solution, is_shipped=True)


def _coarsened(solution: PreflopSolution) -> PreflopSolution:
    """Keep fewer digits where they mean little: everywhere in EVs, and more so at rare decisions."""
    frequencies, evs = solution.frequencies.copy(), solution.evs.copy()
    for node, reach in zip(solution.game.tree.decisions.values(), solution.reaches, strict=True):
        _, step, parts = next(each for each in _ROUNDING if reach >= each[0])
        rows, pot = solution.rows_of(node), node.betting.pot / solution.game.table.big_blind
        step *= 1 if reach >= COMMON else ceil(pot / _USUAL_POT)
        evs[rows] = ((evs[rows] / step).round() * step).round(4) + 0.0
        # Rounding the running total keeps the sum at 1.
        totals = (frequencies[rows].cumsum(axis=0) * parts).round() / parts
        frequencies[rows] = np.diff(totals, axis=0, prepend=0).round(4) + 0.0
    return replace(solution, frequencies=frequencies, evs=evs)


def rebuild() -> None:
    games = preset_games()
    with ProcessPoolExecutor() as pool:
        packed = dict(zip(map(key_for, games), pool.map(solved, games), strict=True))
    with ZipFile(TABLE_PATH, "w") as file:
        for key, solution in packed.items():
            file.writestr(ZipInfo(key), solution)
