"""A decision before the flop, for the study view. The solver, the charts and the trainer all show it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from apps.core.figures import amount
from apps.core.links import Preset
from apps.core.money import Money
from apps.core.seating import draw_seating
from apps.core.strip import Option, Turn
from apps.core.study import GridRequest, Study
from apps.pushfold.words import action_words, describe, situation
from pokermath.preflop.solution import PreflopSolution
from pokermath.preflop.tree import PreflopNode, Tree
from pokermath.table.actions import ActionKind

Opening = Callable[[PreflopNode], Preset]  # a page's way to show a decision

_RAISE_SHADES = 3


def options_at(node: PreflopNode, opening: Opening | None = None) -> list[Option]:
    options, raises = [], 0
    for action, word, child in zip(node.actions, action_words(node), node.children, strict=True):
        label, look = word.capitalize(), word if word in ("fold", "shove") else "call"
        if action.kind == ActionKind.RAISE:
            raises += 1
            label = f"Raise {amount(action.amount / node.betting.table.big_blind)}"
            look = f"raise{min(raises, _RAISE_SHADES)}"
        options.append(
            Option(word, label, look, opening(child) if opening and child.actions else None)
        )
    return options


@dataclass(frozen=True)
class Line:
    """The decisions on the way to one, and those that follow it if the others fold."""

    tree: Tree
    shown: PreflopNode

    @property
    def steps(self) -> list[tuple[PreflopNode, int | None]]:
        """Each with the action taken, if it is before the one shown."""
        steps: list[tuple[PreflopNode, int | None]] = [*self.tree.line_to(self.shown)]
        node: PreflopNode | None = self.shown
        while node:
            steps.append((node, None))
            # Where a fold would end the hand, the line goes on by the all-in.
            onward = (child for child in (node.children[0], node.children[-1]) if child.actions)
            node = next((child for child in onward if child.seat > node.seat), None)
        return steps

    def turn_of(self, seat: int) -> PreflopNode | None:
        own = [node for node, _ in self.steps if node.seat == seat]
        return self.shown if self.shown in own else next(iter(own), None)


def study_of(
    solution: PreflopSolution,
    node: PreflopNode,
    money: Money,
    asked: GridRequest,
    opening: Opening | None = None,
) -> Study:
    """With no `opening` there is nowhere to go, and so no strip or table."""
    game, table = solution.game, solution.game.table
    strip, seats = [], []
    if opening:
        line, opening = Line(game.tree, node), cache(opening)
        strip = [
            Turn(
                table.positions[each.seat],
                amount(table.stacks[each.seat] / table.big_blind, 1),
                opening(each),
                options_at(each, opening),
                taken,
                is_shown=each is node,
            )
            for each, taken in line.steps
        ]
        by_position = {turn.position: turn.opens for turn in strip}
        seats = [by_position.get(position) for position in table.positions]
    return Study(
        describe(node),
        situation(game.tree, node),
        solution.decisions[node.name],
        options_at(node, opening),
        money,
        asked,
        game.is_locked(node),
        strip=strip,
        seating=draw_seating(node.betting, seats) if opening else "",
    )
