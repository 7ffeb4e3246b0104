"""The charts at equal stacks: one decision in the study view, or every position on a sheet."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from apps.core.links import Address, Preset, link, path_of
from apps.core.study import GridRequest, Study
from apps.pushfold.links import chart_fields, game_fields
from apps.pushfold.presenters.heads_up import HeadsUpWorking
from apps.pushfold.presenters.solved_table import SolvedTable
from apps.pushfold.presenters.study import study_of
from apps.pushfold.requests import ChartsRequest
from pokermath.cards.combos import CLASS_NAMES
from pokermath.preflop.tree import PreflopNode
from pokermath.pushfold.heads_up import HeadsUp, solve_heads_up


@dataclass(frozen=True)
class ChartsReport:
    asked: ChartsRequest
    solved: SolvedTable
    address: Address

    @cached_property
    def study(self) -> Study | None:
        if not (node := self.asked.shown):
            return None
        study = study_of(
            self.solved.solution, node, self.solved.money, self.asked.grid, self._opening
        )
        return replace(study, remarks=self.heads_up.remarks(node.seat)) if self.heads_up else study

    @cached_property
    def heads_up(self) -> HeadsUpWorking | None:
        game = HeadsUp.at(self.solved.table)
        return HeadsUpWorking(solve_heads_up(game)) if game else None

    @property
    def sizes(self) -> list[tuple[str, str]]:
        rows = self.solved.range_sizes(self._opening)
        return list(zip(self.solved.table.positions, rows, strict=True))

    @property
    def drill_link(self) -> str:
        return self._drill_link(self.asked.shown)

    @property
    def solver_link(self) -> str:
        shown, grid = self.asked.shown, self.asked.grid
        return link(
            "solver",
            **game_fields(self.asked.game, self.asked.currency),
            decision=shown.name if shown else "",
            colour="ev" * grid.by_ev,
            hand="" if grid.hand is None else CLASS_NAMES[grid.hand],
        )

    @property
    def sheet(self) -> list[dict[str, Any]]:
        """Each seat's decision against the same opponents as the one shown."""
        against = self.asked.shown.betting.opponents_in if self.asked.shown else ()
        decisions = self.solved.game.tree.decisions.values()
        nodes = [node for node in decisions if node.betting.opponents_in == against]
        if not against:  # the big blind is never first in
            small_blind = len(self.solved.table.stacks) - 2
            nodes += [node for node in decisions if node.betting.opponents_in == (small_blind,)]
        grid, charts = GridRequest(fade=self.asked.grid.fade), path_of("charts")
        return [
            {
                "study": study_of(self.solved.solution, node, self.solved.money, grid),
                "link": Address(charts, {**self.address.fields, **_where(node)}).link,
                "drill_link": self._drill_link(node),
            }
            for node in sorted(nodes, key=lambda node: node.seat)
        ]

    @property
    def sheet_presets(self) -> list[Preset]:
        shovers = self.solved.table.positions[:-1]
        choices = {"First in": "", **{f"Calling {position}": position for position in shovers}}
        return [
            replace(
                self.address.preset(label, against=position, seat=""),
                is_current=position
                == (_where(self.asked.shown)["against"] if self.asked.shown else ""),
            )
            for label, position in choices.items()
        ]

    def _opening(self, node: PreflopNode) -> Preset:
        return self.address.preset("", **_where(node))

    def _drill_link(self, node: PreflopNode | None) -> str:
        fields = chart_fields(self.solved.game, self.asked.currency)
        return link("trainer", **fields, decision=node.name if node else "")


def _where(node: PreflopNode) -> dict[str, str]:
    """By position, so that it means the same chart when the number of players changes."""
    positions = node.betting.table.positions
    against = ",".join(positions[seat] for seat in node.betting.opponents_in)
    return {"seat": positions[node.seat], "against": against}
