"""Solving a push/fold table by fictitious play with a look ahead.

Each iteration moves every frequency a shrinking step toward the better action. Gains are taken as
they are once a decision is reached, so one that is hardly ever reached converges as fast as any.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from math import log

import numpy as np

from pokermath.cards.combos import CLASS_COUNT
from pokermath.errors import InputError
from pokermath.kernels.arrays import Floats
from pokermath.kernels.jit import kernel
from pokermath.progress import Progress, finish
from pokermath.pushfold.evaluation import (
    CLASS_CHANCES,
    Game,
    Play,
    evaluate_seat,
    set_range,
    update_two_way_chances,
)
from pokermath.pushfold.model import Model
from pokermath.pushfold.payoffs import count_prices, price_endings, seconds_per_price, worth
from pokermath.pushfold.strategy import Strategy, tidied
from pokermath.pushfold.tree import Tree
from pokermath.ranges import Range
from pokermath.table.orders import ORDER_COUNT
from pokermath.table.table import Table
from pokermath.text import quote

TARGET = 0.001  # big blinds a hand

# The solver stops at the first of these that it meets: iterations, exploitability, and the most
# that any one hand gives up at any decision.
_GOOD_ENOUGH = ((0, 1e-4, 0.004), (900, TARGET / 3, 0.015), (3000, TARGET, 0.05))
_MOST_ITERATIONS = 8000
_ROUGH_ITERATIONS = 60
_FIRST_CHECK = 300
_REFRESH_EVERY = 10
_WORK_PER_ITERATION = 3000
_STEP, _LOOK_AHEAD = 4.0, 3.0
EV_DECIMALS = 4  # of a big blind, and far finer than the three-way table's error


@dataclass(frozen=True)
class TableSolution:
    """EVs and values are in big blinds won, or under ICM in prize money."""

    decisions: dict[str, Strategy]  # by name, in the order of the tree
    reached: dict[str, float]  # how often each decision comes
    before: tuple[float, ...]
    values: tuple[float, ...]
    exploitability: float  # the most that a seat gains by a best response, in big blinds a hand
    worst_hand: float  # the most that one hand gives up at one decision, in big blinds
    iterations: int

    @property
    def is_converged(self) -> bool:
        return self.exploitability <= TARGET


def check_locks(tree: Tree, names: list[str]) -> None:
    known = [decision.name for decision in tree.decisions]
    for name in names:
        if name not in known:
            some = f"Its decisions are named like {', '.join(known[-1:-5:-1])}." if known else ""
            raise InputError(
                f"This table has no decision {quote(name)} to lock. {some}", f"lock{name}"
            )


def seconds_to_solve(tree: Tree) -> float:
    """An estimate from counts alone. Short stacks play more hands, which three-way sums pay for."""
    table = tree.table
    width = min(1.0, 2 * table.pot / float(np.median(table.stacks)))
    three_way = sum(len(ending.seats) == 3 for ending in tree.endings)
    solving = 0.01 + 0.003 * len(tree.decisions) + three_way * (0.004 + 0.06 * width**2)
    return count_prices(tree) * seconds_per_price(table) + solving


def solve_push_fold(table: Table, locks: Mapping[str, Range] | None = None) -> TableSolution:
    """
    >>> list(solve_push_fold(Table((10, 10, 0.4))).decisions)
    ['1', '2v1']
    """
    return finish(solve_table(table, locks))


def solve_table(
    table: Table, locks: Mapping[str, Range] | None = None
) -> Iterator[Progress[TableSolution]]:
    """A locked decision plays its range, by each class's mean weight, and the rest adjust to it."""
    tree, locks = Tree(table), locks or {}
    check_locks(tree, list(locks))
    before = worth(table, table.stacks)
    payoffs = np.zeros((len(tree.endings), len(table.stacks), ORDER_COUNT))
    prices = count_prices(tree)
    pricing_share = prices * seconds_per_price(table) / seconds_to_solve(tree)
    for done, (ending, order, values) in enumerate(price_endings(tree)):
        payoffs[ending, :, order] = (values - before) / table.blind_worth
        yield Progress(pricing_share * done / prices, None)

    payoffs[np.abs(payoffs) < 1e-10] = (
        0  # or rounding would choose the play when nothing is at stake
    )
    model = Model(tree, payoffs, {name: held.class_weights for name, held in locks.items()})
    for iterations, best in _improve(model, before):
        share = log(1 + iterations / _FIRST_CHECK) / log(2 + _MOST_ITERATIONS / _FIRST_CHECK)
        yield Progress(pricing_share + (1 - pricing_share) * share**0.5, best)
    yield Progress(1.0, best)


def _improve(model: Model, before: Floats) -> Iterator[tuple[int, TableSolution | None]]:
    last_gains = np.zeros_like(model.play.gains)
    # The first iterations swing wildly, and real three-way sums for them would take most of the time.
    for done in range(0, _ROUGH_ITERATIONS, 2):
        model.guess_three_way()
        _iterate(model.game, model.play, last_gains, done, 2)
        yield done, None

    best, next_check, next_refresh = None, _FIRST_CHECK, 0
    for done in range(_ROUGH_ITERATIONS, _MOST_ITERATIONS + 1, _REFRESH_EVERY):
        if done >= next_refresh:
            work = model.three_way_work
            for _ in model.refresh_three_way(steps=10 if done < _FIRST_CHECK / 2 else 100):
                yield done, best
            # Wide ranges make a refresh dear, and they also change slowest.
            next_refresh = done + min((model.three_way_work - work) // _WORK_PER_ITERATION, 40)
        if done >= min(next_check, _MOST_ITERATIONS):
            _tidy(model)
            for _ in model.refresh_three_way():
                yield done, best
            latest = _measure(model, before, done)
            best = latest if not best or _rank(latest) < _rank(best) else best
            next_check = int(done * 1.4)
            yield done, best
            if any(
                done >= least and best.exploitability <= gain and best.worst_hand <= loss
                for least, gain, loss in _GOOD_ENOUGH
            ):
                return
        _iterate(model.game, model.play, last_gains, done, _REFRESH_EVERY)
        yield done, best


def _rank(solution: TableSolution) -> tuple[float, float]:
    return max(solution.exploitability, _GOOD_ENOUGH[0][1]), solution.worst_hand


def _tidy(model: Model) -> None:
    frequencies = tidied(model.frequencies, model.evaluate())
    model.set_frequencies(np.where(model.game.is_locked[:, None], model.frequencies, frequencies))


def _measure(model: Model, before: Floats, iterations: int) -> TableSolution:
    tree, gains, reaches = model.tree, model.evaluate(), model.own_reaches()
    losses = (np.maximum(gains, 0) - model.frequencies * gains) * ~model.game.is_locked[:, None]
    # A seat acts at most once, so its best response is the better action at each decision.
    by_seat = np.bincount(model.game.actors, (losses * reaches) @ CLASS_CHANCES, minlength=1)
    names, blind = [decision.name for decision in tree.decisions], tree.table.blind_worth
    evs = np.round(gains, EV_DECIMALS) * blind + 0.0
    return TableSolution(
        decisions=dict(zip(names, map(Strategy.of, model.frequencies, evs), strict=True)),
        reached=dict(zip(names, (reaches @ CLASS_CHANCES).tolist(), strict=True)),
        before=tuple(before.tolist()),
        values=tuple((before + model.seat_values() * blind).tolist()),
        exploitability=float(by_seat.max()),
        worst_hand=float(losses.max(initial=0)),
        iterations=iterations,
    )


@kernel
def _iterate(game: Game, play: Play, last_gains: Floats, done: int, more: int) -> None:
    moved = np.empty(CLASS_COUNT)
    for iteration in range(done + 1, done + more + 1):
        step = _STEP / (iteration + _STEP)
        update_two_way_chances(game, play)
        for seat in range(game.payoffs.shape[1] - 1, -1, -1):
            evaluate_seat(game, play, seat)
            for decision in range(len(game.actors)):
                if game.actors[decision] != seat or game.is_locked[decision]:
                    continue
                now, gains, last = (
                    play.frequencies[decision],
                    play.gains[decision],
                    last_gains[decision],
                )
                for hand in range(CLASS_COUNT):
                    # Answering where the gain is heading damps the cycles of plain fictitious play.
                    better = (
                        1.0 if gains[hand] + _LOOK_AHEAD * (gains[hand] - last[hand]) > 0 else 0.0
                    )
                    last[hand] = gains[hand]
                    # A hand that has all but arrived stops moving, and so stops costing time.
                    left = (now[hand] - better) * (1 - step)
                    moved[hand] = better + (left if abs(left) > step / 5 else 0.0)
                set_range(game, play, decision, moved)
