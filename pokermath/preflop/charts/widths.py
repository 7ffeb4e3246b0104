"""Calling one all-in: the equity that it needs, and how its EV moves with the width of the shove."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from pokermath.cards.combos import CLASS_CHANCES
from pokermath.equity.tables.two_way import class_table
from pokermath.preflop.solution import PreflopSolution
from pokermath.preflop.tree.nodes import PreflopNode
from pokermath.table.pots import settle
from pokermath.table.price import Price
from pokermath.table.table import Table
from pokermath.value import Valuation, valuation_of

Point = tuple[float, float]  # the share of all hands that shove, and the EV against folding


@dataclass(frozen=True)
class WidthCurve:
    shover: int
    points: list[Point]
    solved: Point

    @property
    def flip(self) -> tuple[float, bool] | None:
        """Return the nearest width at which the answer changes, and whether it is a call beyond it."""
        flips = [
            (start + (end - start) * before / (before - after), after > 0)
            for (start, before), (end, after) in pairwise(self.points)
            if (before > 0) != (after > 0)
        ]
        return min(flips, key=lambda flip: abs(flip[0] - self.solved[0]), default=None)


def width_curve(solution: PreflopSolution, node: PreflopNode, hand: int) -> WidthCurve | None:
    """Return a call's EV at each width of the shove, or None unless one real all-in is faced.

    To narrow the shoving range, it removes the hands with the lowest shove EV. To widen it, it adds the
    folding or calling hands that lose least by shoving. Hands that raise less go on doing so.
    """
    ending, others_fold = node.children[-1], 1.0
    while ending.actions:
        others_fold *= solution.decisions[ending.path].choices[0].share
        ending = ending.children[0]
    shover, *more = [seat for seat in ending.betting.live if seat != node.seat] or [node.seat]
    turns = [turn for turn in solution.game.tree.line_to(node) if turn[0].seat == shover]
    if more or not (turns and node.betting.is_all_in(shover)):
        return None
    decision, action = solution.decisions[turns[-1][0].path], turns[-1][1]
    held = solution.range_at(turns[-1][0], shover)
    if not (shoved := held * decision.frequencies[action]).any():
        return None

    # Each class comes twice: first as much of it as is shoved, and later as much as is passive.
    is_passive = np.array([not each.is_aggressive for each in decision.actions])
    is_passive[action] = False
    passive = held * decision.frequencies[is_passive].sum(axis=0)
    kept = np.argsort(-decision.evs[action], kind="stable")
    added = np.argsort(decision.evs[is_passive].max(axis=0) - decision.evs[action], kind="stable")
    classes, weights = np.append(kept, added), np.append(shoved[kept], passive[added])
    classes, weights = classes[weights > 0], weights[weights > 0]
    table = class_table()
    met = weights * table.unblocked[hand, classes]
    equities = (met * table.equity[hand, classes]).cumsum() / met.cumsum()
    widths = (weights * CLASS_CHANCES[classes]).cumsum()

    won, lost = _won_and_lost(solution.game.valuation, ending, node.seat, shover)
    solved = np.count_nonzero(shoved) - 1
    swing = others_fold * (won - lost)
    evs = solution.decisions[node.path].evs[-1, hand] + swing * (equities - equities[solved])
    points = list(zip(widths.tolist(), evs.tolist(), strict=True))
    return WidthCurve(shover, points, points[solved])


def equity_needed(table: Table, node: PreflopNode) -> float | None:
    """Return the equity needed to call one all-in, if those behind fold and no pot is split.

    Return None if the decision isn't such a call.
    """
    called, folded = node.children[-1].if_all_fold, node.children[0].if_all_fold
    others = [seat for seat in called.betting.live if seat != node.seat]
    if len(others) != 1 or not node.betting.is_all_in(others[0]) or len(folded.betting.live) > 1:
        return None
    valuation = valuation_of(table)
    fold = valuation.worth(settle(folded.betting.stakes, {others[0]: 0}))[node.seat]
    win, lose = _won_and_lost(valuation, called, node.seat, others[0])
    return Price(fold, win, lose, (win + lose) / 2).needs if lose <= fold <= win else None


def _won_and_lost(valuation: Valuation, ending: PreflopNode, seat: int, other: int) -> list[float]:
    outcomes = (settle(ending.betting.stakes, {seat: rank, other: 1 - rank}) for rank in (1, 0))
    return [valuation.worth(outcome)[seat] for outcome in outcomes]
