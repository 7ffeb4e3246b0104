"""Heads-up push/fold as a linear program for scipy's HiGHS: a peer for speed, a twin for tests."""

import numpy as np
from scipy.optimize import linprog

from pokermath.cards.combos import CLASS_SIZES
from pokermath.equity.tables.two_way import class_table
from pokermath.kernels.arrays import Floats


def payoffs(stack: float, ante: float, bb_ante: float) -> tuple[Floats, float, float, Floats]:
    """Each pair of classes' chance, and what the small blind wins by a fold, a steal and a showdown.

    The chips are posted one by one here, and not taken from the engine, so that each checks the other.
    """
    each = min(ante, stack)
    small, big = min(0.5, stack - each), min(1, stack - each)
    dead = min(bb_ante, stack - each - big)
    matched = stack - each - dead
    table = class_table()
    chances = CLASS_SIZES[:, None] * table.unblocked / (1326 * 1225)
    showdown = table.equity * (2 * matched + 2 * each + dead) - matched - each
    return chances, -each - small, each + big + dead, showdown


def solve_by_linear_program(
    stack: float, ante: float = 0, bb_ante: float = 0
) -> tuple[float, Floats]:
    """The small blind's value, and their frequencies."""
    chances, fold, steal, showdown = payoffs(stack, ante, bb_ante)
    # The unknowns: how often each class shoves, then what each of the big blind's gains by calling.
    gain_by_calling = 1326 * (chances * (steal - showdown)).T
    found = linprog(
        np.concatenate([CLASS_SIZES * (fold - steal), np.ones(169)]),
        A_ub=np.hstack([gain_by_calling, -np.eye(169)]),
        b_ub=np.zeros(169),
        bounds=[(0, 1)] * 169 + [(0, None)] * 169,
        method="highs",
    )
    return fold - found.fun / 1326, found.x[:169]
