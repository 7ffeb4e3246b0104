"""What each seat gains or loses at each ending of a tree, for each way that the cards can fall."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache

import numpy as np

from pokermath.kernels.arrays import Floats
from pokermath.preflop.game import PreflopGame
from pokermath.preflop.tree.nodes import PreflopNode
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


def outcomes_at(ending: PreflopNode) -> list[Outcome]:
    """Return an ending's outcome for each order that its showdown can finish in."""
    stakes, live = ending.betting.stakes, ending.betting.live
    outcomes = settle_each(stakes, live, ORDERS[len(live)])
    # With no flop, nothing is raked.
    return [*outcomes] if live[1:] else [replace(each, won=()) for each in outcomes]


def count_outcomes(game: PreflopGame) -> int:
    return sum(len(ORDERS[len(ending.betting.live)]) for ending in game.tree.endings)


def fill_payoffs(game: PreflopGame, payoffs: Floats, worth: Worth) -> Iterator[float]:
    """Fill `payoffs[ending, seat, order]` in big blinds, yielding the share done.

    Chips that are left behind stay there: `called_pots.py` adds what later betting does.
    """
    before, blind = worth_before(game), game.valuation.big_blind_worth
    # Equal stacks can come of unequal pots, which are raked unequally.
    worth = worth if game.table.rake else cache(worth)
    by_order = np.tile(before, (len(payoffs), ORDER_COUNT, 1))
    for index, ending in enumerate(game.tree.endings):
        yield index / len(payoffs)
        worths = [*map(worth, outcomes_at(ending))]
        by_order[index, : len(worths)] = worths
    payoffs[:] = ((by_order - before) / blind).swapaxes(1, 2)
    payoffs[np.abs(payoffs) < _NOTHING] = 0


def seconds_for_payoffs(game: PreflopGame) -> float:
    return count_outcomes(game) * (_SECONDS_TO_SETTLE + game.valuation.seconds)
