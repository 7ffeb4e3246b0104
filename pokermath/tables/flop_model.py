"""Builds flop_model.json. It first solves each flop that flop_samples/ lacks.

All of them take hours. Each is saved as it is solved, so a run that is stopped can go on.
"""

import os
from concurrent.futures import ThreadPoolExecutor
from math import pow
from pathlib import Path

import msgspec
import numpy as np

from pokermath.kernels.arrays import Floats
from pokermath.preflop.flop_model.fitting import fit
from pokermath.preflop.flop_model.model import TABLE_PATH
from pokermath.preflop.flop_model.pots import POTS, FlopPot
from pokermath.preflop.flop_model.samples import solve_sample
from pokermath.shipped import DATA_FOLDER

FOLDER = DATA_FOLDER / "flop_samples"
_SHALLOW_FLOPS = 32


def flops_wanted(pot: FlopPot) -> int:
    """A deep pot takes many times longer to solve, and so gets fewer."""
    return round(_SHALLOW_FLOPS * pow(1.5 / max(pot.depth, 1.5), 0.6))


def stored_samples() -> dict[FlopPot, Floats]:
    return {
        pot: np.array(
            [np.load(_path_of(pot, number)) for number in range(flops_wanted(pot))], float
        )
        for pot in POTS
    }


def _path_of(pot: FlopPot, number: int) -> Path:
    return FOLDER / pot.name / f"{number:02}.npy"


def _solve(pot: FlopPot, number: int) -> None:
    sample, path = solve_sample(pot, number), _path_of(pot, number)
    path.parent.mkdir(parents=True, exist_ok=True)
    np.save(draft := path.with_name(f"draft-{path.name}"), sample.astype(np.float16))
    draft.replace(path)
    print(f"{pot.name}: flop {number + 1} of {flops_wanted(pot)}", flush=True)


def rebuild() -> None:
    wanted = ((pot, number) for pot in POTS for number in range(flops_wanted(pot)))
    missing = [each for each in wanted if not _path_of(*each).exists()]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(lambda each: _solve(*each), missing))
    model = fit(stored_samples())
    TABLE_PATH.write_bytes(msgspec.json.format(msgspec.json.encode(model)) + b"\n")
    print(f"Over a range: {model.over_a_range}\nOver a kind of hand: {model.over_a_kind}")
