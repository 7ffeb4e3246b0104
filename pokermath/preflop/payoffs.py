"""What each seat gains or loses at each ending of a tree, for each way that the cards can fall."""

from collections.abc import Callable, Generator, Iterator

import numpy as np

from pokermath.kernels.arrays import Floats
from pokermath.preflop.game import PreflopGame
from pokermath.table.orders import ORDER_COUNT, ORDERS
from pokermath.table.pots import Outcome, settle

# Less than this is rounding, which would otherwise choose the play when nothing is at stake.
_NOTHING = 1e-10
_SECONDS_TO_SETTLE = 2e-5

# By seat. One that is slow pauses now and then.
Worth = Callable[[Outcome], Generator[None, None, Floats]]


def plain_worth(game: PreflopGame) -> Worth:
    def worth(outcome: Outcome) -> Generator[None, None, Floats]:
        yield
        return game.valuation.worth(outcome)

    return worth


def worth_before(game: PreflopGame) -> Floats:
    return game.valuation.worth(Outcome(game.table.stacks))


def empty_payoffs(game: PreflopGame) -> Floats:
    return np.zeros((len(game.tree.endings), len(game.table.stacks), ORDER_COUNT))


def fill_payoffs(game: PreflopGame, payoffs: Floats, worth: Worth) -> Iterator[float]:
    """[ending, seat, order], in big blinds. It yields the share done.

    Chips that are left behind stay there: `realising.py` adds what later betting does.
    """
    valuation, endings = game.valuation, game.tree.endings
    before, blind = worth_before(game), valuation.big_blind_worth
    known: dict[Outcome, Floats] = {}
    for index, ending in enumerate(endings):
        stakes, live = ending.betting.stakes, ending.betting.live
        for order, ranks in enumerate(ORDERS[len(live)]):
            outcome = settle(stakes, dict(zip(live, ranks, strict=True)))
            if outcome not in known:
                found = yield from _with_progress(worth(outcome), index / len(endings))
                known[outcome] = (found - before) / blind
            payoffs[index, :, order] = known[outcome]
    payoffs[np.abs(payoffs) < _NOTHING] = 0


def _with_progress(
    work: Generator[None, None, Floats], share: float
) -> Generator[float, None, Floats]:
    try:
        while True:
            next(work)
            yield share
    except StopIteration as finished:
        return np.asarray(finished.value)


def seconds_for_payoffs(game: PreflopGame) -> float:
    outcomes = sum(len(ORDERS[len(ending.betting.live)]) for ending in game.tree.endings)
    return outcomes * (_SECONDS_TO_SETTLE + game.valuation.seconds)
