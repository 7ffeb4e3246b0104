"""All that a solution depends on."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pokermath.errors import InputError
from pokermath.preflop.tree.nodes import PreflopNode, Tree, tree_of
from pokermath.preflop.tree.rules import SHOVE_OR_FOLD, Rules
from pokermath.ranges import Range, ranked_hands
from pokermath.table.table import Table
from pokermath.text import listed, quote
from pokermath.value import Valuation, valuation_of

_CRUMB = 1e-6


@dataclass(frozen=True)
class PreflopLock:
    """An action that each class takes exactly this often. The rest of each hand is solved."""

    name: str  # one of `Tree.lockable`
    weights: tuple[float, ...]  # by class

    @property
    def field(self) -> str:
        return lock_field(self.name)

    @property
    def range(self) -> Range:
        return Range.of_classes(self.weights)


def lock_field(name: str) -> str:
    """`lock4v1` or `lock-f-r2`."""
    return f"lock{name}" if name[0].isdigit() else f"lock-{name}"


def locks_of(ranges: Mapping[str, Range]) -> tuple[PreflopLock, ...]:
    """Suits aren't told apart, so each class has its mean weight."""
    return tuple(
        PreflopLock(name, tuple(ranges[name].class_weights.round(12).tolist()))
        for name in sorted(ranges)
    )


def tells_suits_apart(held: Range) -> bool:
    """Whether a lock made of this range would be another range."""
    return not np.allclose(Range.of_classes(held.class_weights).weights, held.weights)


def _usual_opens(behind: int) -> tuple[float, ...]:
    """By class: 17% of hands with eight players behind, and 48% on the button."""
    width = 0.8 / max(behind, 1) ** 0.75
    hands = sorted(ranked_hands(), key=lambda hand: hand.index)
    return tuple(float(hand.cumulative_share <= width) for hand in hands)


@dataclass(frozen=True)
class PreflopGame:
    table: Table
    rules: Rules = SHOVE_OR_FOLD
    locks: tuple[PreflopLock, ...] = ()
    counts_folded_cards: bool = True
    future: int = 0  # later hands to play out before `valuation` values the stacks

    def __post_init__(self) -> None:
        for lock in self.locks:
            if lock.name not in self.tree.lockable:
                named = [
                    name
                    for name in self.tree.lockable
                    if name[0].isdigit() == lock.name[0].isdigit()
                ]
                some = f" They are named like {', '.join(named[-1:-5:-1])}." if named else ""
                what = "decision" if lock.name[0].isdigit() else "action"
                message = f"This table has no {what} {quote(lock.name)} to lock.{some}"
                raise InputError(message, lock.field, code="no_such_decision")
        for node in self.tree.decisions.values() if self.locks else ():
            self._check_locks_at(node)

    @cached_property
    def tree(self) -> Tree:
        return tree_of(self.table, self.rules)

    @cached_property
    def valuation(self) -> Valuation:
        return valuation_of(self.table)

    @cached_property
    def locked(self) -> dict[PreflopNode, PreflopLock]:
        """By the node that the action leads to."""
        usual = {
            node.children[-1]: PreflopLock(
                node.path_of(-1), _usual_opens(len(node.betting.waiting) - 1)
            )
            for node in self.tree.early_folds
        }
        return usual | {self.tree.lockable[lock.name]: lock for lock in self.locks}

    def is_locked(self, node: PreflopNode) -> bool:
        """Whether any of a decision's actions is."""
        return any(child in self.locked for child in node.children)

    def _check_locks_at(self, node: PreflopNode) -> None:
        locks = [self.locked[child] for child in node.children if child in self.locked]
        if len(locks) < 2:
            return
        total = np.sum([lock.weights for lock in locks], axis=0)
        names, field = listed([quote(lock.name) for lock in locks]), locks[-1].field
        if total.max() > 1 + _CRUMB:
            message = f"The locks {names} together play a hand more than all the time."
            raise InputError(message, field, code="locks_overlap")
        if len(locks) == len(node.children) and total.min() < 1 - _CRUMB:
            message = f"The locks {names} leave some hands with no action. Unlock one."
            raise InputError(message, field, code="locks_leave_hands")
