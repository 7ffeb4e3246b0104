"""Every position's chart on one printable sheet: first in, or against one opening action."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from apps.preflop.presenters.solved_table import SolvedTable
from apps.preflop.presenters.study import study_of
from apps.preflop.words import deeds
from apps.ui.study import GridRequest, Study
from apps.web.links import Address, Preset
from pokermath.preflop.solver.assumed_ranges import RARE
from pokermath.preflop.tree.nodes import PreflopNode


@dataclass(frozen=True)
class SheetChart:
    study: Study
    link: str
    drill_link: str


@dataclass(frozen=True)
class Sheet:
    solved: SolvedTable
    address: Address
    facing: tuple[str, ...]  # the steps up to an opening action, or none
    chart_link: Callable[[PreflopNode], str]
    drill_link: Callable[[PreflopNode], str]
    fade: float = 0

    @cached_property
    def charts(self) -> list[SheetChart]:
        return self.charts_after(self.shown_steps)

    @property
    def shown_steps(self) -> tuple[str, ...]:
        return self.facing if self.facing in self._ways_in else ()

    def charts_after(self, steps: tuple[str, ...]) -> list[SheetChart]:
        """Return a chart for the decision after these steps, and for each later seat's if all fold."""
        solved, tree, grid = self.solved, self.solved.game.tree, GridRequest(fade=self.fade)
        turns = [
            node for node, taken in tree.turns_through(tree.node_after(steps)) if taken is None
        ]
        studies = (study_of(solved.solution, node, solved.money, grid) for node in turns)
        return [
            SheetChart(study, self.chart_link(node), self.drill_link(node))
            for study, node in zip(studies, turns, strict=True)
        ]

    @property
    def presets(self) -> list[Preset]:
        choices = {"First in": {"facing": ""}}
        for steps, node in self._ways_in.items():
            ((seat, deed),) = deeds(node.betting)
            label = f"v {self.solved.table.positions[seat]}'s {deed.split()[0]}"
            choices[label] = {"facing": "-".join(steps)}
        return self.address.presets(choices)

    @cached_property
    def _ways_in(self) -> dict[tuple[str, ...], PreflopNode]:
        """Map the steps of each opening that the solution plays to the decision that answers it."""
        tree, decisions = self.solved.game.tree, self.solved.solution.decisions
        return {
            tuple(node.path_of(action).split("-")): child
            for node, _ in tree.turns_through(tree.root)
            for action, child in enumerate(node.children)
            if action and child.actions and not node.betting.entered
            if decisions[node.path].choices[action].share > RARE
        }
