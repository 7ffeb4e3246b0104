"""Every way that the betting before the flop can go at one table."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from pokermath.errors import InputError
from pokermath.preflop.tree.lines import START, is_shut_out, play_line, step_of
from pokermath.preflop.tree.rules import SHOVE_OR_FOLD, Rules
from pokermath.table.actions import FOLD, Action, with_action
from pokermath.table.preflop_betting import PreflopBetting
from pokermath.table.table import Table

MOST_DECISIONS = 12_000
_RAISE = re.compile(r"r[0-9]+(?:\.[0-9]+)?")


@dataclass(frozen=True, eq=False)
class PreflopNode:
    """A point in the betting. With no actions, it is an ending."""

    betting: PreflopBetting
    steps: tuple[str, ...]  # every action before it
    actions: tuple[Action, ...] = ()
    children: tuple[PreflopNode, ...] = ()  # one for each action

    @staticmethod
    def alone(betting: PreflopBetting, actions: tuple[Action, ...]) -> PreflopNode:
        """Return a decision with nothing grown below it, which is enough to describe it."""
        return PreflopNode(betting, (), actions, (PreflopNode(betting, ()),) * len(actions))

    @property
    def seat(self) -> int:
        """Return the seat whose turn it is."""
        return self.betting.waiting[0]

    @cached_property
    def path(self) -> str:
        """Return the node's one name: every action before it, like `f-r2-f`, or else `start`."""
        return "-".join(self.steps) or START

    @property
    def if_all_fold(self) -> PreflopNode:
        """Return the ending that follows if everyone still to act folds or checks."""
        return self.children[0].if_all_fold if self.children else self

    def path_of(self, action: int) -> str:
        """Return the path up to one of its actions, without any folds that must follow it."""
        return "-".join(self.children[action].steps[: len(self.steps) + 1])


class Tree:
    """The decisions and endings that a set of rules allows at a table."""

    def __init__(self, table: Table, rules: Rules) -> None:
        self.table, self.rules = table, rules
        self._real = [action for _, action in play_line(table, rules.line).history]
        self._decision_count = 0
        self.root = self._grow(PreflopBetting.start(table), (), is_real=True)

    @cached_property
    def nodes(self) -> list[PreflopNode]:
        """Return every node, depth first, with each decision's actions in order."""
        found, waiting = [], [self.root]
        while waiting:
            found.append(node := waiting.pop())
            waiting += reversed(node.children)
        return found

    @cached_property
    def decisions(self) -> dict[str, PreflopNode]:
        return {node.path: node for node in self.nodes if node.actions}

    @cached_property
    def endings(self) -> list[PreflopNode]:
        return [node for node in self.nodes if not node.actions]

    @cached_property
    def sees_flops(self) -> bool:
        """Whether any ending goes to a flop with chips still to bet."""
        return any(ending.betting.playing_on for ending in self.endings)

    @cached_property
    def has_only_all_ins(self) -> bool:
        """Whether every decision is between folding and going all-in."""
        return not self.sees_flops and all(len(node.actions) <= 2 for node in self.nodes)

    @cached_property
    def has_short_all_in(self) -> bool:
        """Whether a player anywhere may not raise, because an all-in didn't reopen the betting."""
        return any(node.betting.is_raising_closed for node in self.decisions.values())

    @cached_property
    def lockable(self) -> dict[str, PreflopNode]:
        """Map the path of each action to the node that it leads to."""
        return {
            node.path_of(action): child
            for node in self.decisions.values()
            for action, child in enumerate(node.children)
        }

    def line_to(self, node: PreflopNode) -> list[tuple[PreflopNode, int]]:
        """Return the decisions on the way to a node, each with the index of the action taken."""
        return self.follow(node.steps)

    def follow(self, steps: tuple[str, ...]) -> list[tuple[PreflopNode, int]]:
        """Return the decisions and actions along as many of these steps as the tree has."""
        here, line = self.root, []
        while (turn := len(here.steps)) < len(steps) and here.steps == steps[:turn]:
            offered = [child.steps[turn] for child in here.children]
            if steps[turn] not in offered:
                break
            line.append((here, offered.index(steps[turn])))
            here = here.children[line[-1][1]]
        return line

    def nearest(self, steps: tuple[str, ...]) -> tuple[str, ...]:
        """Return these steps as this tree has them, after a change of sizes or stacks.

        A raise takes the nearest size. Going all-in may have become a call, or the other way round.
        """
        here = self.node_after(steps)
        turn = len(here.steps)
        if turn >= len(steps) or here.steps != steps[:turn] or not here.actions:
            return steps
        step, offered = steps[turn], [child.steps[turn] for child in here.children]
        if _RAISE.fullmatch(step) and (sizes := [*filter(_RAISE.fullmatch, offered)]):
            step = min(sizes, key=lambda each: abs(float(each[1:]) - float(steps[turn][1:])))
        elif step == "a" or (step == "c" and here.betting.faces_all_in):
            step = offered[-1]
        else:
            return steps
        return self.nearest((*here.steps, step, *steps[turn + 1 :]))

    def decision(self, path: str) -> PreflopNode:
        """Return the decision at this path, or else the last decision on the way there."""
        node = self.node_after(tuple(path.split("-")))
        return node if node.actions else self.line_to(node)[-1][0]

    def node_after(self, steps: tuple[str, ...]) -> PreflopNode:
        """Return the furthest node that these steps reach."""
        line = self.follow(steps)
        return line[-1][0].children[line[-1][1]] if line else self.root

    def turns_through(self, node: PreflopNode) -> list[tuple[PreflopNode, int | None]]:
        """Return the line to a node, then the node itself and each later seat's turn if all fold.

        The turns that are still to come have None for their action.
        """
        turns: list[tuple[PreflopNode, int | None]] = [*self.line_to(node)]
        here: PreflopNode | None = node
        while here:
            turns.append((here, None))
            # Where a fold would end the hand, the line goes on by the least raise.
            raises = (
                child
                for each, child in zip(here.actions, here.children, strict=True)
                if each.is_aggressive
            )
            onward = [child for child in (here.children[0], *raises) if child.actions]
            here = next((child for child in onward if child.seat > here.seat), None)
        return turns

    def _grow(self, betting: PreflopBetting, steps: tuple[str, ...], is_real: bool) -> PreflopNode:
        while is_shut_out(betting):
            betting, steps = betting.after(FOLD), (*steps, "f")
        if betting.actor is None:
            return PreflopNode(betting, steps)
        self._decision_count += 1
        if self._decision_count > MOST_DECISIONS:
            raise InputError(f"This tree has over {MOST_DECISIONS:,} decisions.", code="too_large")
        actions = self.rules.actions(betting, is_real)
        if len(steps) < self.rules.early_folds:
            return self._early_fold(betting, steps, actions[-1], is_real)
        real = self._real[len(steps)] if is_real and len(steps) < len(self._real) else None
        if real and real not in actions:
            actions = with_action(actions, real, self.rules.near)
        children = tuple(
            self._grow(betting.after(each), (*steps, step_of(each, self.table)), each == real)
            for each in actions
        )
        return PreflopNode(betting, steps, actions, children)

    def _early_fold(
        self, betting: PreflopBetting, steps: tuple[str, ...], play: Action, is_real: bool
    ) -> PreflopNode:
        """Build a decision that isn't solved, which exists only to give its fold a range.

        Its other action ends the hand at once, so nothing grows below that.
        """
        played, path = betting.after(play), (*steps, step_of(play, self.table))
        while played.actor is not None:
            played, path = played.after(FOLD), (*path, "f")
        children = (
            self._grow(betting.after(FOLD), (*steps, "f"), is_real),
            PreflopNode(played, path),
        )
        return PreflopNode(betting, steps, (FOLD, play), children)

    @property
    def early_folds(self) -> list[PreflopNode]:
        """Return the opening decisions that are taken as folds and aren't solved."""
        return [node for node, _ in self.follow(("f",) * self.rules.early_folds)]


@lru_cache(maxsize=16)
def tree_of(table: Table, rules: Rules = SHOVE_OR_FOLD) -> Tree:
    return Tree(table, rules)


def sizes_differ(one: Sequence[str], other: Sequence[str]) -> bool:
    """Whether two lists of steps have other raises."""
    return [*filter(_RAISE.fullmatch, one)] != [*filter(_RAISE.fullmatch, other)]
