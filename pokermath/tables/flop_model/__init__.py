"""Builds flop_model.bin. It first measures each round of pots that flop_pots.bin lacks.

A round solves its tables with the model so far, solves their pots on many flops, and fits the model
again. Each flop is kept in build/flop-model as it is solved, so a run that is stopped can go on.
"""

import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

from pokermath.kernels.arrays import Floats
from pokermath.preflop.flop_model.model import TABLE_PATH, flop_model
from pokermath.shipped import DATA_FOLDER
from pokermath.storing import pack, unpack
from pokermath.tables.flop_model.fitting import fit
from pokermath.tables.flop_model.measuring import MeasuredPot, measure
from pokermath.tables.flop_model.pots import ROUNDS, FlopPot, pots_at
from pokermath.tables.flop_model.samples import solve_sample

POTS_PATH = DATA_FOLDER / "flop_pots.bin"
_WORK_FOLDER = Path("build/flop-model")
_FLOPS = 24  # for each pot


def measured_rounds() -> list[list[MeasuredPot]]:
    return unpack(POTS_PATH.read_bytes(), list[list[MeasuredPot]]) if POTS_PATH.exists() else []


def _pots_of(number: int) -> list[FlopPot]:
    path = _WORK_FOLDER / f"pots-{number}"
    if not path.exists():
        _write(path, pack([pot for each in ROUNDS[number].items() for pot in pots_at(*each)]))
    return unpack(path.read_bytes(), list[FlopPot])


def _sample(pot: FlopPot, flop: int) -> Floats:
    path = _WORK_FOLDER / f"{pot.name}-{flop}"
    if not path.exists():
        _write(path, solve_sample(pot, flop).astype("<f4").tobytes())
    return np.fromfile(path, "<f4").reshape(2, 3, -1).astype(float)


def _measured(pot: FlopPot) -> MeasuredPot:
    measured = measure(pot, np.array([_sample(pot, flop) for flop in range(_FLOPS)]))
    print(f"{len(pot.table.stacks)} seats, {'-'.join(pot.line)}, SPR {pot.spr:.1f}", flush=True)
    return measured


def _write(path: Path, content: bytes) -> None:
    """Write the whole file or none of it, in case the run is stopped."""
    (draft := path.with_name(f"{path.name}.draft")).write_bytes(content)
    draft.replace(path)


def _refit(rounds: list[list[MeasuredPot]]) -> None:
    _write(TABLE_PATH, pack(fit([each for pots in rounds for each in pots])))
    flop_model.cache_clear()


def rebuild() -> None:
    rounds = measured_rounds()
    _WORK_FOLDER.mkdir(parents=True, exist_ok=True)
    for number in range(len(rounds), len(ROUNDS)):
        if rounds:
            _refit(rounds)
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            rounds.append(list(pool.map(_measured, _pots_of(number))))
        _write(POTS_PATH, pack(rounds))
    _refit(rounds)
    for pots in ("single_raised", "limped", "reraised", "under_icm"):
        print(pots, getattr(flop_model(), pots))
