"""Valuing each ending by the next hand, solved as shove-or-fold: ICM forgets the blinds to come."""

import threading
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
from pokermath.preflop.solver.shoving_steps import learn_and_value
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
_MOST_STARTS = 100  # of one shape of tree, for memory
_FIRST_WAVE, _LARGEST_WAVE = 8, 32
_TURN_SECONDS = 0.05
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
        # Setting up is Python. Two threads in it at once would only pass the GIL to and fro.
        self._turn_to_set_up = threading.Lock()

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
            found: dict[PreflopGame, _Solved] = {}
            solving = []
            for place, later in enumerate(wave, first):
                yield from ((place + share) / len(games) for share in self.solve_after(later))
                solving.append(self._solve(later, found))
            while solving:
                going_on, paused = [], in_order(lambda steps: next(steps, False), solving)
                for steps, has_more in zip(solving, paused, strict=True):
                    going_on += [steps] * has_more
                    yield (first + len(found)) / len(games)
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

    def _solve(self, key: PreflopGame, found: dict[PreflopGame, _Solved]) -> Iterator[bool]:
        """Solve one later hand into `found`. It yields True at each pause."""
        game = replace(key)  # so that the one kept as a key holds no tree
        setting_up = self._set_up(game)
        while not (evaluator := self._take_a_turn(setting_up)):
            yield True
        sizes = np.log(game.table.stacks)
        turns = tuple((node.seat, node.betting.entered) for node in game.tree.decisions.values())
        shape = len(sizes), turns
        starts = self._starts.get(shape, [])
        nearest = _nearest(starts, sizes) if starts else None
        plays = nearest.plays.copy() if nearest else first_plays(game)
        iterations = range(*(_FROM_NEARBY if nearest else _FROM_NOTHING))
        learn_and_value(evaluator, Learner(evaluator.layout, plays, _STEPPING), iterations)
        gains = evaluator.balanced_values() * game.valuation.big_blind_worth
        found[key] = shape, _Start(sizes, plays), gains

    def _set_up(self, game: PreflopGame) -> Iterator[PlayEvaluator | None]:
        payoffs = empty_payoffs(game)
        yield from (None for _ in fill_payoffs(game, payoffs, self.worth_in(game)))
        yield PlayEvaluator(game, payoffs)

    def _take_a_turn(self, setting_up: Iterator[PlayEvaluator | None]) -> PlayEvaluator | None:
        """A turn is brief, so that Stop never waits. Return None if there is more to do."""
        with self._turn_to_set_up:
            until = time.monotonic() + _TURN_SECONDS
            return next(step for step in setting_up if step or time.monotonic() > until)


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
