"""Builds presets.npz by solving each preset table."""

from typing import Any

import numpy as np

from pokermath.pushfold.presets import PRESET_TABLES, TABLE_PATH, pack
from pokermath.pushfold.solver import solve_push_fold


def rebuild() -> None:
    arrays: dict[str, Any] = {}
    for table in PRESET_TABLES:
        solution = solve_push_fold(table)
        assert solution.is_converged, table
        arrays |= pack(table, solution)
    np.savez_compressed(TABLE_PATH, **arrays)
