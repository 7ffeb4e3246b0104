"""What each seat gains or loses at each ending of a tree, for each way that the cards can fall."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from pokermath.kernels.arrays import Floats
from pokermath.preflop.game import PreflopGame
from pokermath.table.orders import ORDER_COUNT, ORDERS
from pokermath.table.pots import Outcome, settle_each

# Less than this is rounding, which would otherwise choose the play when nothing is at stake.
_NOTHING = 1e-10
_SECONDS_TO_SETTLE = 2e-5

Worth = Callable[[Outcome], Floats]  # by seat


def worth_before(game: PreflopGame) -> Floats:
    return game.valuation.worth(Outcome(game.table.stacks))


def empty_payoffs(game: PreflopGame) -> Floats:
    return np.zeros((len(game.tree.endings), len(game.table.stacks), ORDER_COUNT))


def outcomes_of(game: PreflopGame) -> Iterator[tuple[int, int, Outcome]]:
    """Yield every outcome, after the index of its ending and the index of its order."""
    for index, ending in enumerate(game.tree.endings):
        stakes, live = ending.betting.stakes, ending.betting.live
        for order, outcome in enumerate(settle_each(stakes, live, ORDERS[len(live)])):
            # With no flop, nothing is raked.
            yield index, order, outcome if live[1:] else replace(outcome, won=())


def count_outcomes(game: PreflopGame) -> int:
    return sum(len(ORDERS[len(ending.betting.live)]) for ending in game.tree.endings)


def fill_payoffs(game: PreflopGame, payoffs: Floats, worth: Worth) -> Iterator[float]:
    """Fill `payoffs[ending, seat, order]` in big blinds, yielding the share done.

    Chips that are left behind stay there: `called_pots.py` adds what later betting does.
    """
    before, blind = worth_before(game), game.valuation.big_blind_worth
    known: dict[Outcome, Floats] = {}
    is_filled = np.zeros((len(payoffs), 1, ORDER_COUNT), bool)  # two seats have fewer orders
    for ending, order, outcome in outcomes_of(game):
        # Equal stacks can come of unequal pots, which are raked unequally.
        if (found := known.get(outcome)) is None or game.table.rake:
            yield ending / len(payoffs)
            found = known[outcome] = worth(outcome)
        payoffs[ending, :, order], is_filled[ending, 0, order] = found, True
    payoffs[:] = (payoffs - before[:, None]) / blind * is_filled
    payoffs[np.abs(payoffs) < _NOTHING] = 0


def seconds_for_payoffs(game: PreflopGame) -> float:
    return count_outcomes(game) * (_SECONDS_TO_SETTLE + game.valuation.seconds)
