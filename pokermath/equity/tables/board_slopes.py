"""The shipped table of how a class's equity moves when the deck is rich in one rank."""

import numpy as np

from pokermath.kernels.arrays import Floats
from pokermath.shipped import DATA_FOLDER

TABLE_PATH = DATA_FOLDER / "board_slopes.npz"


def board_slopes() -> Floats:
    """[rank, own class, their class], summed over those of their combos that one's own leaves.

    Make each card of a rank likelier to come on the board by a small fraction, and equity changes by
    that fraction of this. It is the covariance of the pot's share with the rank's count on the board.
    """
    with np.load(TABLE_PATH) as table:
        return np.asarray(table["slopes"], np.float64)
