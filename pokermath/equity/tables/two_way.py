"""The shipped table of every heads-up all-in before the flop, counted over all boards."""

from dataclasses import dataclass
from functools import cache
from math import comb

import numpy as np

from pokermath.cards.combos import CLASS_COMBOS, COMBO_COUNT, COMBO_MASKS
from pokermath.cards.suits import RENAMED_COMBOS
from pokermath.kernels.arrays import Floats, Integers, frozen
from pokermath.kernels.jit import kernel
from pokermath.shipped import DATA_FOLDER

TABLE_PATH = DATA_FOLDER / "preflop.npz"
BOARDS_PER_MATCHUP = comb(48, 5)

# The file has a row for one combo of each class; renaming suits gives the other combos' rows.
STORED_COMBOS = frozen(np.array([combos[0] for combos in CLASS_COMBOS]))


@cache
def combo_wins() -> Integers:
    """[a, b] is the boards on which combo a beats combo b outright, or 0 if they share a card.

    The boards that they split are those that neither wins.
    """
    with np.load(TABLE_PATH) as table:
        stored = table["wins"]
    wins = np.zeros((COMBO_COUNT, COMBO_COUNT), np.int32)
    for renamed in RENAMED_COMBOS:
        wins[np.ix_(renamed[STORED_COMBOS], renamed)] = stored
    return frozen(wins)


@dataclass(frozen=True, eq=False)
class ClassTable:
    """For one combo of the row's class against the column's class."""

    unblocked: Floats  # how many of the column's combos are left
    win: Floats
    tie: Floats

    @property
    def equity(self) -> Floats:
        return self.win + self.tie / 2


@cache
def class_table() -> ClassTable:
    def by_class(counts: Integers) -> Floats:
        return np.stack([counts[:, combos].sum(axis=1, dtype=float) for combos in CLASS_COMBOS], 1)

    wins = combo_wins()
    unblocked = by_class(COMBO_MASKS[STORED_COMBOS, None] & COMBO_MASKS == 0)
    boards = unblocked * BOARDS_PER_MATCHUP
    won, lost = by_class(wins[STORED_COMBOS]), by_class(wins[:, STORED_COMBOS].T)
    return ClassTable(
        frozen(unblocked), frozen(won / boards), frozen((boards - won - lost) / boards)
    )


@kernel
def wins_and_losses(wins: Integers, weights: Floats) -> tuple[Floats, Floats]:
    """[player, combo], each summed over the other player's range."""
    won, lost = np.zeros(weights.shape), np.zeros(weights.shape)
    for player in range(2):
        for combo in range(len(wins)):
            weight, total = weights[player, combo], 0.0
            if weight == 0:
                continue
            for other in range(len(wins)):
                boards = weight * weights[1 - player, other] * wins[combo, other]
                total += boards
                lost[1 - player, other] += boards
            won[player, combo] = total
    return won, lost
