"""Pricing a real decision before the flop: screen it twice, and confirm whatever is in doubt.

Only the full solve, which the decision's link opens, may call a play a mistake.
"""

from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Any

import numpy as np

from pokermath.analysis.grading import costs_by_hand
from pokermath.analysis.reviewed import Method, Priced
from pokermath.analysis.screening import SMALL_LOSS, can_be_screened, chart_for, read_off
from pokermath.decisions import Decision
from pokermath.kernels.arrays import Flags
from pokermath.preflop.charts import presets
from pokermath.preflop.game import PreflopGame
from pokermath.preflop.solution import PreflopSolution
from pokermath.preflop.tree.lines import play_line
from pokermath.preflop.tree.rules import TREES
from pokermath.progress import Progress, as_part

_SOLVED_IN_FULL = 3  # seats
# How far a shortcut's EVs may be off, in big blinds: first in, and facing a raise.
_SHORTCUT_MARGINS = 0.05, 0.08

PreflopSolver = Callable[[PreflopGame], Iterator[Progress[PreflopSolution]]]


@dataclass(frozen=True)
class PricedLine:
    """One solution's decisions along a real line, by the number of steps before each."""

    steps: dict[int, Priced]
    assumed: frozenset[int] = frozenset()  # the steps whose ranges it had to assume


def price_line(
    game: PreflopGame,
    line: tuple[str, ...],
    hand: int,
    solve: PreflopSolver,
    to_the_flop: tuple[str, ...] = (),
) -> Generator[Progress[Any], None, PricedLine]:
    """Price a line, whose last step this hand took.

    If its ranges are to be used after the flop, `to_the_flop` is the line with all later steps. A
    chart's ranges are too rough for that.
    """
    whole = to_the_flop or line
    if not to_the_flop and (charted := cleared_by_a_chart(game, line, hand)):
        return charted
    if not presets.shipped(presets.key_for(game)) and (shortcut := shortcut_of(game, line)):
        solution = yield from as_part(solve(shortcut), 0, 0.15)
        priced = _along(solution, whole, Method.SHORTCUT)
        last = priced.steps[len(line) - 1]
        if shortcut_clears(last.decision, last.played, game)[hand]:
            return priced
    solution = yield from as_part(solve(game), 0.15, 1)
    return _along(solution, whole, Method.PREFLOP)


def cleared_by_a_chart(game: PreflopGame, line: tuple[str, ...], hand: int) -> PricedLine | None:
    usual = replace(TREES["full"], line=game.rules.line, prices_the_last=game.rules.prices_the_last)
    if game != PreflopGame(game.table, usual):
        return None
    chart = chart_for(play_line(game.table, line[:-1]))
    if not ((last := read_off(chart, game, line)) and last.clears(hand)):
        return None
    found = {at: read_off(chart, game, line[: at + 1]) for at in range(len(line) - 1)}
    return PricedLine(
        {
            at: Priced(Method.CHART, each.decision, each.played, chart)
            for at, each in (found | {len(line) - 1: last}).items()
            if each
        }
    )


def shortcut_of(game: PreflopGame, line: tuple[str, ...]) -> PreflopGame | None:
    """Return a game with a far smaller tree, unless the whole one is small anyway.

    A seat that folded before anyone entered matters only for its cards, so it gets a usual range.
    Off the line, only the last seat may flat an open, and a cold 4-bet is all-in.
    """
    if len(game.table.stacks) <= _SOLVED_IN_FULL or not (
        game.rules.opens and can_be_screened(game.table)
    ):
        return None
    rules = replace(
        game.rules,
        line=max(game.rules.line, line[:-1], key=len),
        early_folds=len(list(takewhile("f".__eq__, line[:-1]))),
        few_three_ways=True,
    )
    return replace(game, rules=rules.simplified())


def shortcut_clears(decision: Decision, played: int, game: PreflopGame) -> Flags:
    """Find the classes for which a shortcut has this action right, and ahead by its margin."""
    losses = np.delete(decision.evs, played, axis=0).max(axis=0) - decision.evs[played]
    is_first_in = set(game.rules.line[: decision.seat]) <= {"f"} and decision.held is None
    room = (SMALL_LOSS - _SHORTCUT_MARGINS[not is_first_in]) * game.valuation.big_blind_worth
    return np.asarray((losses < room) & (costs_by_hand(decision)[played] == 0))


def _along(solution: PreflopSolution, line: tuple[str, ...], method: Method) -> PricedLine:
    followed = solution.game.tree.follow(line)[solution.game.rules.early_folds :]
    steps = {
        len(node.steps): Priced(method, solution.decisions[node.path], played)
        for node, played in followed
    }
    return PricedLine(steps, frozenset(lock.name.count("-") for lock in solution.assumed))
