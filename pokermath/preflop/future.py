"""Valuing each ending by the next hand, solved as shove-or-fold: ICM forgets the blinds to come."""

from collections.abc import Generator, Iterator
from dataclasses import dataclass, replace

import numpy as np

from pokermath.errors import InputError
from pokermath.kernels.arrays import Floats, Singles
from pokermath.preflop.evaluator import PlayEvaluator
from pokermath.preflop.game import PreflopGame
from pokermath.preflop.payoffs import Worth, empty_payoffs, fill_payoffs, plain_worth
from pokermath.preflop.plays import first_plays, improve
from pokermath.table.orders import ORDERS
from pokermath.table.pots import Outcome
from pokermath.table.table import Table

# Only the seats' values are wanted, and they settle long before the charts do. Each pair is the
# iteration that the steps start at, and the one that they stop before.
_FROM_NOTHING, _FROM_NEARBY = (0, 80), (16, 56)
# In a seat's value against a full solve, in big blinds, where play is loosest. A test checks it.
LATER_HAND_ERROR = 0.015
_STEP, _LOOK_AHEAD, _CLEAR_GAP = 4, 2, 0.2
_TOLERANCE, _REFRESH_EVERY = 0.15, 12
_MOST_STARTS = 100  # of one shape of tree, for memory
_DISTINCT = 0.75  # about this share of a tree's outcomes differ from one another
_SECONDS_PER_HAND, _SECONDS_PER_DECISION = 0.005, 0.0013


def next_table(table: Table, outcome: Outcome) -> tuple[Table, list[int]] | None:
    """With the big blind on the next survivor, and each seat's place in this hand.

    None if the solver can't play it: one seat is left, or three would be all-in from posting.
    """
    alive = [seat for seat, stack in enumerate(outcome.stacks) if stack]
    seats = alive[1:] + alive[:1]
    heads = table.heads
    bounties = heads.won(outcome) * heads.progressive + heads.bounties if heads else None
    try:
        following = replace(
            table,
            stacks=tuple(outcome.stacks[seat] for seat in seats),
            prizes=table.prizes[: len(seats) + len(table.field)],
            bounties=() if bounties is None else tuple(bounties[seats].tolist()),
        )
    except InputError:
        return None
    return following, seats


@dataclass(frozen=True, eq=False)
class _Start:
    """A hand that has been solved, for another to start from."""

    sizes: Floats  # the stacks' logarithms
    plays: Singles


class LaterHands:
    """All those of one solve. Equal tables are solved once, and each starts from the nearest so far."""

    def __init__(self) -> None:
        self._gains: dict[PreflopGame, Floats] = {}  # by seat, over playing no more hands
        self._starts: dict[tuple[str, ...], list[_Start]] = {}  # by their decisions' names

    def worth_in(self, game: PreflopGame) -> Worth:
        if not game.future:
            return plain_worth(game)

        def worth(outcome: Outcome) -> Generator[None, None, Floats]:
            values = game.valuation.worth(outcome)
            if found := next_table(game.table, outcome):
                table, seats = found
                later = PreflopGame(
                    table, counts_folded_cards=game.counts_folded_cards, future=game.future - 1
                )
                if later not in self._gains:
                    self._gains[later] = yield from self._solve(later)
                values[seats] += self._gains[later]
            return values

        return worth

    def _solve(self, game: PreflopGame) -> Generator[None, None, Floats]:
        game = replace(game)  # a copy, so that the one kept as a key holds no tree
        payoffs = empty_payoffs(game)
        for _ in fill_payoffs(game, payoffs, self.worth_in(game)):
            yield
        evaluator, sizes = PlayEvaluator(game, payoffs), np.log(game.table.stacks)
        starts = self._starts.setdefault(tuple(game.tree.decisions), [])
        nearest = min(starts, key=lambda start: np.abs(start.sizes - sizes).sum(), default=None)
        plays = nearest.plays.copy() if nearest else first_plays(game)
        yield from _improve(evaluator, plays, range(*(_FROM_NEARBY if nearest else _FROM_NOTHING)))
        starts.append(_Start(sizes, plays))
        del starts[:-_MOST_STARTS]
        return evaluator.balanced_values() * game.valuation.big_blind_worth


def _improve(evaluator: PlayEvaluator, plays: Singles, iterations: range) -> Iterator[None]:
    last_evs = None
    for done in iterations:
        if (done - iterations.start) % _REFRESH_EVERY == 0:
            yield from evaluator.refresh(plays, _TOLERANCE)
        else:
            evaluator.follow(plays)
        evaluator.find_evs()
        evs, step = evaluator.evs.copy(), _STEP / (done + 1 + _STEP)
        hopes = evs if last_evs is None else evs + _LOOK_AHEAD * (evs - last_evs)
        improve(evaluator.layout, hopes, step, _CLEAR_GAP * step, plays)
        last_evs = evs
    yield from evaluator.refresh(plays, _TOLERANCE)


def seconds_for_later_hands(game: PreflopGame) -> float:
    """An estimate from counts alone."""
    if not game.future:
        return 0.0
    later = PreflopGame(game.table, future=game.future - 1)
    each = _SECONDS_PER_HAND + _SECONDS_PER_DECISION * len(later.tree.decisions)
    outcomes = sum(len(ORDERS[len(ending.betting.live)]) for ending in game.tree.endings)
    return _DISTINCT * outcomes * (each + seconds_for_later_hands(later))
