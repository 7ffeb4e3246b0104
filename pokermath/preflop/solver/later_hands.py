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
from pokermath.preflop.solver.payoffs import (
    Worth,
    count_outcomes,
    empty_payoffs,
    fill_payoffs,
    outcomes_at,
)
from pokermath.preflop.solver.shoving_steps import follow_and_learn
from pokermath.preflop.solver.strategies import Learner, first_plays
from pokermath.preflop.solver.tuning import Stepping
from pokermath.table.pots import Outcome
from pokermath.table.table import Table

# Only the seats' values are wanted, and they settle long before the charts do. Each pair is the
# iteration that the steps start at, and the one that they stop before.
_FROM_NOTHING, _FROM_NEARBY = (0, 80), (14, 50)
# In a seat's value against a full solve, in big blinds, where play is loosest. A test checks it.
LATER_HAND_ERROR = 0.015
_STEPPING = Stepping(look_ahead=2.0, clear_gap=0.2)
# For three-way showdowns. Rough counts are enough to find the plays, but not to value them.
_ROUGH_TOLERANCE, _TOLERANCE, _REFRESH_EVERY = 0.6, 0.15, 12
_MOST_STARTS = 100  # of one shape of tree, for memory
_WAVE, _SLICE_SECONDS = 8, 0.05
_DISTINCT = 0.75  # about this share of a tree's outcomes differ from one another
_SECONDS_PER_HAND, _SECONDS_PER_DECISION = 0.005, 0.0013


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


# Each decision's seat, and who has entered before it. Trees of one shape can share their plays,
# though a shove in one may be a call in another.
_Shape = tuple[tuple[int, tuple[int, ...]], ...]
_Solved = tuple[_Shape, _Start, Floats]  # the last is each seat's gain


def _next_game(game: PreflopGame, outcome: Outcome) -> tuple[PreflopGame, list[int]] | None:
    if not (found := next_table(game.table, outcome)):
        return None
    folded_cards, future = game.counts_folded_cards, game.future - 1
    return PreflopGame(found[0], counts_folded_cards=folded_cards, future=future), found[1]


class LaterHands:
    """The later hands of one solve. Equal tables are solved once, each from the nearest so far.

    They are solved in waves of a fixed size, so the number of threads changes no start.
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
        for first in range(0, len(games), _WAVE):
            wave = games[first : first + _WAVE]
            found: dict[PreflopGame, _Solved] = {}
            solving = []
            for place, later in enumerate(wave, first):
                yield from ((place + share) / len(games) for share in self.solve_after(later))
                # This part is Python, which would keep the other threads waiting for the GIL.
                copy = replace(later)  # so that the one kept as a key holds no tree
                payoffs = empty_payoffs(copy)
                yield from (
                    place / len(games) for _ in fill_payoffs(copy, payoffs, self.worth_in(copy))
                )
                solving.append(self._solve(copy, PlayEvaluator(copy, payoffs), found))
            while solving:
                going_on = []
                for steps, has_more in zip(solving, in_order(_advance, solving), strict=True):
                    going_on += [steps] * has_more
                    yield place / len(games)
                solving = going_on
            for later in wave:
                shape, start, self._gains[later] = found[later]
                self._starts[shape] = [*self._starts.get(shape, ()), start][-_MOST_STARTS:]

    def worth_in(self, game: PreflopGame) -> Worth:
        """Return the valuation that counts later hands. `solve_after` must have finished first."""

        def worth(outcome: Outcome) -> Floats:
            values = game.valuation.worth(outcome)
            if game.future and (found := _next_game(game, outcome)):
                values[found[1]] += self._gains[found[0]]
            return values

        return worth

    def _solve(
        self, game: PreflopGame, evaluator: PlayEvaluator, found: dict[PreflopGame, _Solved]
    ) -> Iterator[None]:
        sizes = np.log(game.table.stacks)
        shape = tuple((node.seat, node.betting.entered) for node in game.tree.decisions.values())
        starts = self._starts.get(shape, [])
        nearest = min(starts, key=lambda start: np.abs(start.sizes - sizes).sum(), default=None)
        plays = nearest.plays.copy() if nearest else first_plays(game)
        yield from _improve(evaluator, plays, range(*(_FROM_NEARBY if nearest else _FROM_NOTHING)))
        gains = evaluator.balanced_values() * game.valuation.big_blind_worth
        found[game] = shape, _Start(sizes, plays), gains


def _advance(steps: Iterator[object]) -> bool:
    """Run these steps briefly, so that Stop never waits. Return False once they have ended."""
    until = time.monotonic() + _SLICE_SECONDS
    return any(time.monotonic() > until for _ in steps)


def _improve(evaluator: PlayEvaluator, plays: Singles, iterations: range) -> Iterator[None]:
    learner = Learner(evaluator.layout, plays, _STEPPING)
    for at in range(0, len(iterations), _REFRESH_EVERY):
        yield from evaluator.refresh(plays, _ROUGH_TOLERANCE)
        evaluator.find_evs()
        learner.learn(evaluator.evs, evaluator.beliefs.ranges, iterations[at])
        follow_and_learn(evaluator, learner, iterations[at + 1 : at + _REFRESH_EVERY])
    yield from evaluator.refresh(plays, _TOLERANCE)


def seconds_for_later_hands(game: PreflopGame) -> float:
    """Estimate the time from counts alone."""
    if not game.future:
        return 0.0
    later = PreflopGame(game.table, future=game.future - 1)
    each = _SECONDS_PER_HAND + _SECONDS_PER_DECISION * len(later.tree.decisions)
    return _DISTINCT * count_outcomes(game) * (each + seconds_for_later_hands(later))
