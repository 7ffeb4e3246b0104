"""What each ending after the flop is worth to each player, by the game's `Valuation`."""

from functools import cached_property, lru_cache

import numpy as np

from pokermath.errors import InputError
from pokermath.kernels.arrays import Floats
from pokermath.postflop.game import PostflopGame
from pokermath.postflop.tree.nodes import Node
from pokermath.table.pots import Stakes, settle, settle_each

LOSE, TIE, WIN = range(3)
_FINISHES = (LOSE, TIE), (TIE, TIE), (WIN, TIE)  # as the two players' ranks
# A pot that moves less than this share of what the players are worth is lost in rounding.
_LEAST_AT_STAKE = 1e-9


class Payoffs:
    """Payoffs are in chips or prize money, and count from giving up the pot as the game opens."""

    def __init__(self, game: PostflopGame) -> None:
        self._game = game
        self._found: dict[tuple[tuple[int, int], int | None], Floats] = {}
        self.giving_up: Floats = self._worth((0, 0), None)[:, LOSE]  # each player's worth then

    def at(self, ending: Node) -> Floats:
        """Return [player, LOSE or TIE or WIN]. After a fold, a player's three are the same."""
        return np.asarray(self._worth(ending.put_in, ending.folder) - self.giving_up[:, None])

    def spent(self, node: Node) -> Floats:
        """Return what the chips that each player has put in have cost them, if they now lose."""
        return self.giving_up - self._once_matched(node.put_in)[:, LOSE]

    def pots_at(self, node: Node) -> Floats:
        """Return what the pot at this node is worth to each player, before any rake."""
        if not self._game.payouts.prizes:
            return np.full(2, float(self._game.pot + sum(node.put_in)))
        won, lost = self._once_matched(node.put_in[::-1]), self._once_matched(node.put_in)
        return np.asarray(won[:, WIN] - lost[:, LOSE])

    @cached_property
    def pot(self) -> float:
        """Return the mean worth of the starting pot, which is the solver's unit."""
        pot = float(self.pots_at(Node(self._game.opening, 0, None)).mean())
        if pot <= _LEAST_AT_STAKE * self.giving_up.max():
            message = "With these prizes the pot is worth nothing, so there is nothing to solve."
            raise InputError(message, "prizes")
        return pot

    def _once_matched(self, chips: tuple[int, int]) -> Floats:
        """Return each player's own results of a showdown in which both have put in their `chips`."""
        return np.array([self._worth((own, own), None)[player] for player, own in enumerate(chips)])

    def _worth(self, put_in: tuple[int, int], folder: int | None) -> Floats:
        """Endings with the same chips in are worth the same, so each is valued once."""
        if (put_in, folder) not in self._found:
            game, worth = self._game, self._game.valuation.worth
            by_seat = put_in + (0,) * (len(game.stacks) - 2)
            behind = tuple([own - spent for own, spent in zip(game.stacks, by_seat, strict=True)])
            stakes = Stakes(behind, by_seat, game.pot)
            if folder is None:
                lost, tied, won = map(worth, settle_each(stakes, (0, 1), _FINISHES))
            else:
                lost = tied = won = worth(settle(stakes, {1 - folder: 0}))
            results = [[lost[0], tied[0], won[0]], [won[1], tied[1], lost[1]]]
            self._found[put_in, folder] = np.array(results)
        return self._found[put_in, folder]


@lru_cache(maxsize=16)
def payoffs_of(game: PostflopGame) -> Payoffs:
    """Share one game's payoffs, since valuing a large field takes milliseconds."""
    return Payoffs(game)
