"""What each ending after the flop is worth to each player, by the game's `Valuation`."""

from collections.abc import Iterable
from functools import cached_property, lru_cache

import numpy as np

from pokermath.errors import InputError
from pokermath.kernels.arrays import Floats
from pokermath.postflop.game import CHIPS_ALONE, PostflopGame
from pokermath.postflop.tree.nodes import Node
from pokermath.table.pots import Stakes, settle_each

LOSE, TIE, WIN = range(3)
_FINISHES = (LOSE, TIE), (TIE, TIE), (WIN, TIE)  # as the two players' ranks
# A pot that moves less than this share of what the players are worth is lost in rounding.
_LEAST_AT_STAKE = 1e-9

_Worths = tuple[list[float], list[float]]  # by player, and then by LOSE, TIE or WIN


class Payoffs:
    """Payoffs are in chips or prize money, and count from giving up the pot as the game opens."""

    def __init__(self, game: PostflopGame) -> None:
        self._game = game
        self._is_unraked_chips = not game.rake and game.payouts == CHIPS_ALONE
        self._found: dict[float, _Worths] = {}
        self.giving_up = self._once_matched((0, 0), LOSE)  # each player's worth then

    def at(self, endings: Iterable[Node]) -> Floats:
        """Return [ending, player, LOSE or TIE or WIN]. After a fold, a player's three are the same."""
        worths: list[float] = []
        for ending in endings:
            first, second = self._worth(min(ending.betting.put_in))
            if (folder := ending.folder) == 0:
                first, second = [first[LOSE]] * 3, [second[WIN]] * 3
            elif folder == 1:
                first, second = [first[WIN]] * 3, [second[LOSE]] * 3
            worths += first + second
        return np.asarray(np.array(worths).reshape(-1, 2, 3) - self.giving_up[:, None])

    def spent(self, node: Node) -> Floats:
        """Return what the chips that each player has put in have cost them, if they now lose."""
        return self.giving_up - self._once_matched(node.put_in, LOSE)

    def pots_at(self, node: Node) -> Floats:
        """Return what the pot at this node is worth to each player, before any rake."""
        if not self._game.payouts.prizes:
            return np.full(2, float(self._game.pot + sum(node.put_in)))
        return self._once_matched(node.put_in[::-1], WIN) - self._once_matched(node.put_in, LOSE)

    @cached_property
    def pot(self) -> float:
        """Return the mean worth of the starting pot, which is the solver's unit."""
        pot = float(self.pots_at(Node(self._game.opening, 0, None)).sum()) / 2
        if pot <= _LEAST_AT_STAKE * self.giving_up.max():
            message = "With these prizes the pot is worth nothing, so there is nothing to solve."
            raise InputError(message, "prizes")
        return pot

    def _once_matched(self, chips: tuple[int, int], result: int) -> Floats:
        """Return each player's worth after this result, if both have put in that player's `chips`."""
        return np.array([self._worth(chips[0])[0][result], self._worth(chips[1])[1][result]], float)

    def _worth(self, matched: float) -> _Worths:
        """Value the endings with this much in each. A bet that isn't called changes nothing."""
        if self._is_unraked_chips:
            chips = [-matched, self._game.pot / 2, self._game.pot + matched]
            return chips, chips
        if matched not in self._found:
            game, (first, second, *others) = self._game, self._game.stacks
            behind = first - matched, second - matched, *others
            stakes = Stakes(behind, (matched, matched, *[0] * len(others)), game.pot)
            outcomes = settle_each(stakes, (0, 1), _FINISHES)
            lost, tied, won = [game.valuation.worth(each).tolist() for each in outcomes]
            self._found[matched] = [lost[0], tied[0], won[0]], [won[1], tied[1], lost[1]]
        return self._found[matched]


@lru_cache(maxsize=16)
def payoffs_of(game: PostflopGame) -> Payoffs:
    """Share one game's payoffs, since valuing a large field takes milliseconds."""
    return Payoffs(game)
