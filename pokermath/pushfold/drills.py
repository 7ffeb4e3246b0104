"""Dealing a hand for a decision, and grading the answer."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from pokermath.cards.combos import CLASS_SIZES
from pokermath.equity.tables.two_way import class_table
from pokermath.kernels.arrays import Floats
from pokermath.pushfold.strategy import Strategy, is_mixed
from pokermath.pushfold.tree import Decision
from pokermath.table.table import Table

SAME_EV_BLINDS = 0.01
_CLOSE_SHARE = 0.2


def deal_chances(strategies: Mapping[str, Strategy], decision: Decision) -> Floats:
    """How often each class is held here: by its combos, and by the all-in combos that it leaves."""
    weights = CLASS_SIZES.astype(float)
    for place, seat in enumerate(decision.facing):
        played = strategies[Decision(seat, decision.facing[:place]).name].frequencies
        if any(played):
            weights *= class_table().unblocked @ played
    return np.asarray(weights / weights.sum())


def close_chances(chances: Floats, strategy: Strategy) -> Floats:
    """Only the fifth of the hands dealt that come closest to breaking even."""
    gaps = np.abs(strategy.evs)
    order = np.argsort(gaps)
    widest = gaps[order[np.searchsorted(chances[order].cumsum(), _CLOSE_SHARE)]]
    close = chances * (gaps <= widest)
    return np.asarray(close / close.sum())


def effective_blinds(table: Table, decision: Decision) -> float:
    """The most that this seat can lose to those it faces or, first in, to those behind."""
    rivals = decision.facing or range(decision.seat + 1, len(table.stacks))
    largest = max((table.stacks[seat] for seat in rivals), default=table.stacks[decision.seat])
    return min(table.stacks[decision.seat], largest) / table.big_blind


@dataclass(frozen=True)
class Grade:
    """In big blinds from before posting; or under ICM in percent of the prizes, from folding."""

    frequency: float
    play_ev: float
    fold_ev: float
    best: str  # play, fold or either
    cost: float

    @property
    def is_right(self) -> bool:
        return not self.cost


def grade(table: Table, decision: Decision, strategy: Strategy, hand: int, played: bool) -> Grade:
    frequency, ev = strategy.frequencies[hand], strategy.evs[hand]
    best = "play" if ev > 0 else "fold"
    if is_mixed(frequency) or abs(ev) < SAME_EV_BLINDS * table.blind_worth:
        best = "either"
    if table.prizes:
        gain, fold_ev = 100 * ev / table.pool, 0.0
    else:
        dead = table.dead_ante if decision.seat == len(table.stacks) - 1 else 0
        gain, fold_ev = ev, 0.0 - (table.posts[decision.seat] + dead) / table.big_blind
    is_wrong = best == ("fold" if played else "play")
    return Grade(frequency, fold_ev + gain, fold_ev, best, abs(gain) if is_wrong else 0.0)
