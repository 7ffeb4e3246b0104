"""Builds solved_spots/. The largest needs about 4 GB of memory, and several minutes."""

import gzip
from dataclasses import replace

import msgspec

from pokermath.postflop.browse.study_spots import FOLDER, STUDY_SPOTS
from pokermath.postflop.solver.iteration import solve
from pokermath.progress import finish


def rebuild() -> None:
    FOLDER.mkdir(exist_ok=True)
    for spot in STUDY_SPOTS.values():
        solution = replace(finish(solve(spot.game, spot.accuracy)), next_street=None)
        spot.path.write_bytes(gzip.compress(msgspec.json.encode(solution), mtime=0))
        print(
            f"{spot.slug}: {solution.iterations} iterations, {solution.exploitability:.2%} of the pot",
            flush=True,
        )
