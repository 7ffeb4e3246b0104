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

    name: str  # the path of the action. Stored keys and solutions hold this field's name
    weights: tuple[float, ...]  # by class

    @property
    def range(self) -> Range:
        return Range.of_classes(self.weights)


def locks_of(ranges: Mapping[str, Range]) -> tuple[PreflopLock, ...]:
    """Lock the action at each path. Suits aren't told apart, so a class gets its mean weight."""
    return tuple(
        PreflopLock(path, tuple(ranges[path].class_weights.round(12).tolist()))
        for path in sorted(ranges)
    )


def tells_suits_apart(held: Range) -> bool:
    """Whether a lock made of this range would be another range."""
    return not np.allclose(Range.of_classes(held.class_weights).weights, held.weights)


def usual_opening_share(behind: int) -> float:
    """Return the share of hands that is opened: 17% with eight behind, and 48% on the button."""
    return float(0.8 / max(behind, 1) ** 0.75)


def _usual_opens(behind: int) -> tuple[float, ...]:
    width = usual_opening_share(behind)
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
                some = ", ".join([*self.tree.lockable][-1:-5:-1])
                message = f"This table has no action {quote(lock.name)} to lock."
                message += f" They are named like {some}." if some else ""
                raise InputError(message, f"lock-{lock.name}", code="no_such_decision")
        for node in self.tree.decisions.values() if self.locks else ():
            self._check_locks_at(node)

    @cached_property
    def tree(self) -> Tree:
        return tree_of(self.table, self.rules)

    @cached_property
    def valuation(self) -> Valuation:
        return valuation_of(self.table)

    @property
    def models_flops(self) -> bool:
        """Whether any pot is valued by the model of the betting after the flop."""
        return self.rules.flops == "realised" and self.tree.sees_flops

    @cached_property
    def locked(self) -> dict[PreflopNode, PreflopLock]:
        """Map the node that each locked action leads to, to its lock. Early folds count too."""
        usual = {
            node.children[-1]: PreflopLock(
                node.path_of(-1), _usual_opens(len(node.betting.waiting) - 1)
            )
            for node in self.tree.early_folds
        }
        return usual | {self.tree.lockable[lock.name]: lock for lock in self.locks}

    def is_locked(self, node: PreflopNode) -> bool:
        """Whether any of a decision's actions is locked."""
        return any(child in self.locked for child in node.children)

    def _check_locks_at(self, node: PreflopNode) -> None:
        locks = [self.locked[child] for child in node.children if child in self.locked]
        if len(locks) < 2:
            return
        total = np.sum([lock.weights for lock in locks], axis=0)
        names, field = listed([quote(lock.name) for lock in locks]), f"lock-{locks[-1].name}"
        if total.max() > 1 + _CRUMB:
            message = f"The locks {names} together play a hand more than all the time."
            raise InputError(message, field, code="locks_overlap")
        if len(locks) == len(node.children) and total.min() < 1 - _CRUMB:
            message = f"The locks {names} leave some hands with no action. Unlock one."
            raise InputError(message, field, code="locks_leave_hands")
