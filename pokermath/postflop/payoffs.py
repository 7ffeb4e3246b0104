"""What each ending after the flop is worth to each player, by the game's `Valuation`."""

import numpy as np

from pokermath.kernels.arrays import Floats
from pokermath.postflop.game import PostflopGame
from pokermath.postflop.tree.nodes import Node
from pokermath.table.pots import settle

LOSE, TIE, WIN = range(3)


class Payoffs:
    """Endings with the same chips in are worth the same, so each is valued once."""

    def __init__(self, game: PostflopGame) -> None:
        self._valuation = game.valuation
        self._found: dict[tuple[tuple[int, int], int | None], Floats] = {}

    def at(self, ending: Node) -> Floats:
        """Return [player, LOSE or TIE or WIN]. After a fold, a player's three are the same."""
        key = ending.put_in, ending.folder
        if key not in self._found:
            stakes, worth = ending.betting.stakes, self._valuation.worth
            if ending.folder is None:
                lost, tied, won = (
                    worth(settle(stakes, {0: rank, 1: TIE})) for rank in (LOSE, TIE, WIN)
                )
            else:
                lost = tied = won = worth(settle(stakes, {1 - ending.folder: 0}))
            self._found[key] = np.array([[lost[0], tied[0], won[0]], [won[1], tied[1], lost[1]]])
        return self._found[key]
