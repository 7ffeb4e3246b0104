"""Every way that the betting before the flop can go at one table."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property, lru_cache

from pokermath.preflop.rules import SHOVE_OR_FOLD, Rules
from pokermath.table.actions import Action, ActionKind
from pokermath.table.betting import FOLD, Betting
from pokermath.table.table import MOST_IN, Table


@dataclass(frozen=True, eq=False)
class PreflopNode:
    """A point in the betting. With no actions, it is an ending."""

    betting: Betting
    name: str  # empty for an ending
    actions: tuple[Action, ...] = ()
    children: tuple[PreflopNode, ...] = ()  # one for each action

    @property
    def seat(self) -> int:
        """Whose turn it is."""
        return self.betting.waiting[0]


class Tree:
    """A decision is named for every action before it, like `f-r2-f`, and the first is `start`.

    In a shove-or-fold tree it is named for seats instead: `4v1v2` is seat 4 facing seats 1 and 2.
    """

    def __init__(self, table: Table, rules: Rules) -> None:
        self.table, self.rules = table, rules
        self.root = self._grow(Betting.start(table))

    @cached_property
    def nodes(self) -> list[PreflopNode]:
        """Depth first: each is followed by all that can come of its first action, and so on."""
        found, waiting = [], [self.root]
        while waiting:
            found.append(node := waiting.pop())
            waiting += reversed(node.children)
        return found

    @cached_property
    def decisions(self) -> dict[str, PreflopNode]:
        return {node.name: node for node in self.nodes if node.actions}

    @cached_property
    def endings(self) -> list[PreflopNode]:
        return [node for node in self.nodes if not node.actions]

    @cached_property
    def lockable(self) -> dict[str, PreflopNode]:
        """Where each action leads, by its path. In shove-or-fold, each all-in, by its decision."""
        if self.rules == SHOVE_OR_FOLD:
            return {name: node.children[-1] for name, node in self.decisions.items()}
        return {
            self._path([*(taken for _, taken in node.betting.history), action]): child
            for node in self.decisions.values()
            for action, child in zip(node.actions, node.children, strict=True)
        }

    def line_to(self, node: PreflopNode) -> list[tuple[PreflopNode, int]]:
        """The decisions on the way to a node, each with the index of the action taken."""
        here, line = self.root, []
        while len(here.betting.history) < len(node.betting.history):
            _, action = node.betting.history[len(here.betting.history)]
            line.append((here, here.actions.index(action)))
            here = here.children[line[-1][1]]
        return line

    def step(self, action: Action) -> str:
        """An action as it is written in a path: `f`, `c`, `r2.5` or `a`."""
        if action.kind == ActionKind.RAISE:
            return f"r{action.amount / self.table.big_blind:.2f}".rstrip("0").rstrip(".")
        return {ActionKind.FOLD: "f", ActionKind.ALL_IN: "a"}.get(action.kind, "c")

    def _grow(self, betting: Betting) -> PreflopNode:
        staying = {*betting.entered, *self.table.all_in_from_posting}
        while len(staying) >= MOST_IN and betting.waiting and betting.waiting[0] not in staying:
            betting = betting.after(FOLD)
        if betting.actor is None:
            return PreflopNode(betting, "")
        actions = self.rules.actions(betting)
        children = tuple(self._grow(betting.after(action)) for action in actions)
        return PreflopNode(betting, self._name(betting), actions, children)

    def _name(self, betting: Betting) -> str:
        if self.rules == SHOVE_OR_FOLD:
            return "v".join(str(seat + 1) for seat in (betting.waiting[0], *betting.entered))
        return self._path([action for _, action in betting.history]) or "start"

    def _path(self, actions: list[Action]) -> str:
        return "-".join(map(self.step, actions))


@lru_cache(maxsize=32)
def tree_of(table: Table, rules: Rules = SHOVE_OR_FOLD) -> Tree:
    return Tree(table, rules)
