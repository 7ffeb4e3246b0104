"""Valuing each ending by the next hand, solved as shove-or-fold: ICM forgets the blinds to come."""

import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain

import numpy as np

from pokermath.errors import InputError
from pokermath.kernels.arrays import Floats, Singles
from pokermath.kernels.threads import in_order
from pokermath.preflop.game import PreflopGame
from pokermath.preflop.solver.evaluator import PlayEvaluator
from pokermath.preflop.solver.learner import Learner
from pokermath.preflop.solver.payoffs import (
    Worth,
    count_outcomes,
    empty_payoffs,
    fill_payoffs,
    outcomes_at,
)
from pokermath.preflop.solver.schedule import rough_schedule
from pokermath.preflop.solver.strategies import first_plays
from pokermath.table.pots import Outcome
from pokermath.table.table import Table

# Only the seats' values are wanted, and they settle long before the charts do. Each is the
# iterations whose steps are taken.
_FROM_NOTHING, _FROM_NEARBY = range(80), range(14, 50)
# In a seat's value against a full solve, in big blinds, where play is loosest. A test checks it.
LATER_HAND_ERROR = 0.015
_MOST_STARTS = 100  # of one shape of tree, for memory
_FIRST_WAVE, _LARGEST_WAVE = 8, 32
_PAUSE_SECONDS = 0.05
_DISTINCT = 0.75  # about this share of a tree's outcomes differ from one another
_SECONDS_PER_HAND, _SECONDS_PER_DECISION = 0.0015, 0.0003


def next_table(table: Table, outcome: Outcome) -> tuple[Table, list[int]] | None:
    """Return the next hand's table, and the seat that each of its players had in this hand.

    The big blind moves to the next survivor. Return None if the solver can't play that hand,
    because one seat is left or three would be all-in from posting.
    """
    alive = [seat for seat, stack in enumerate(outcome.stacks) if stack]
    seats = alive[1:] + alive[:1]
    bounty_pool = table.bounty_pool
    bounties = (
        bounty_pool.won(outcome) * bounty_pool.progressive + bounty_pool.bounties
        if bounty_pool
        else None
    )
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


# The number of seats; and each decision's seat, and who has entered before it. Trees of one shape can
# share their plays, though a shove in one may be a call in another.
_Shape = tuple[int, tuple[tuple[int, tuple[int, ...]], ...]]
_Solved = tuple[_Shape, _Start, Floats]  # the last is each seat's gain


@dataclass(frozen=True)
class _Unsolved:
    shape: _Shape
    sizes: Floats
    learner: Learner
    big_blind_worth: float


def _next_game(game: PreflopGame, outcome: Outcome) -> tuple[PreflopGame, list[int]] | None:
    if not (found := next_table(game.table, outcome)):
        return None
    folded_cards, future = game.counts_folded_cards, game.future - 1
    return PreflopGame(found[0], counts_folded_cards=folded_cards, future=future), found[1]


class LaterHands:
    """The later hands of one solve. Equal tables are solved once, each from the nearest so far.

    They are solved in waves of fixed sizes, so the number of threads changes no start.
    """

    def __init__(self) -> None:
        self._gains: dict[PreflopGame, Floats] = {}  # by seat, over playing no more hands
        self._starts: dict[_Shape, list[_Start]] = {}

    def solve_after(self, game: PreflopGame) -> Iterator[float]:
        """Solve every hand that can follow this one, yielding the share done."""
        if not game.future:
            return
        unsolved: dict[PreflopGame, None] = {}
        for outcome in chain.from_iterable(map(outcomes_at, game.tree.endings)):
            if (following := _next_game(game, outcome)) and following[0] not in self._gains:
                unsolved[following[0]] = None
            yield 0.0  # in a large field, even listing them takes a second
        games = list(unsolved)
        for first, wave in _waves(games):
            for place, later in enumerate(wave, first):
                yield from ((place + share) / len(games) for share in self.solve_after(later))
            solved = []
            for hand in in_order(_solve, self._set_up_each(wave)):
                solved += [hand] if hand else []
                yield (first + len(solved)) / len(games)
            for later, (shape, start, gains) in zip(wave, solved, strict=True):
                self._gains[later] = gains
                self._starts[shape] = [*self._starts.get(shape, ()), start][-_MOST_STARTS:]

    def worth_in(self, game: PreflopGame) -> Worth:
        """Return the valuation that counts later hands. `solve_after` must have finished first."""

        def worth(outcome: Outcome) -> Floats:
            values = game.valuation.worth(outcome)
            if game.future and (found := _next_game(game, outcome)):
                values[found[1]] += self._gains[found[0]]
            return values

        return worth

    def _set_up_each(self, wave: list[PreflopGame]) -> Iterator[_Unsolved | None]:
        """Setting up is Python, so one thread does all of it. A None is a pause, for Stop."""
        for game in map(replace, wave):  # so that the one kept as a key holds no tree
            payoffs, pause_at = empty_payoffs(game), time.monotonic() + _PAUSE_SECONDS
            for _ in fill_payoffs(game, payoffs, self.worth_in(game)):
                if time.monotonic() > pause_at:
                    yield None
                    pause_at = time.monotonic() + _PAUSE_SECONDS
            yield self._started(game, PlayEvaluator(game, payoffs))

    def _started(self, game: PreflopGame, evaluator: PlayEvaluator) -> _Unsolved:
        sizes = np.log(game.table.stacks)
        turns = tuple((node.seat, node.betting.entered) for node in game.tree.decisions.values())
        shape = len(sizes), turns
        starts = self._starts.get(shape, [])
        nearest = _nearest(starts, sizes) if starts else None
        plays = nearest.plays.copy() if nearest else first_plays(game)
        schedule = rough_schedule(_FROM_NEARBY if nearest else _FROM_NOTHING)
        learner = Learner(evaluator, plays, schedule)
        return _Unsolved(shape, sizes, learner, game.valuation.big_blind_worth)


def _solve(hand: _Unsolved | None) -> _Solved | None:
    if not hand:
        return None
    learner = hand.learner
    for _ in learner.learn(until=len(learner.schedule.steps)):
        pass  # even at nine seats, the whole is no longer than a pause should be
    gains = learner.evaluator.balanced_values() * hand.big_blind_worth
    return hand.shape, _Start(hand.sizes, learner.plays), gains


def _nearest(starts: list[_Start], sizes: Floats) -> _Start:
    distances = np.abs(np.array([start.sizes for start in starts]) - sizes).sum(axis=1)
    return starts[int(distances.argmin())]


def _waves(games: list[PreflopGame]) -> Iterator[tuple[int, list[PreflopGame]]]:
    """Yield each with the place of its first hand. They grow, since threads idle as a wave ends."""
    first = 0
    while first < len(games):
        size = min(max(first, _FIRST_WAVE), _LARGEST_WAVE)
        yield first, games[first : first + size]
        first += size


def seconds_for_later_hands(game: PreflopGame) -> float:
    """Estimate the time from counts alone."""
    if not game.future:
        return 0.0
    later = PreflopGame(game.table, future=game.future - 1)
    each = _SECONDS_PER_HAND + _SECONDS_PER_DECISION * len(later.tree.decisions)
    return _DISTINCT * count_outcomes(game) * (each + seconds_for_later_hands(later))
