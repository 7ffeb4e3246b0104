"""The charts at equal stacks: one decision in the study view, or every position on a sheet."""

from dataclasses import dataclass, replace
from functools import cached_property

from apps.preflop.links import chart_fields, solver_link
from apps.preflop.presenters.solved_table import SolvedTable
from apps.preflop.presenters.study import differences, study_of
from apps.preflop.words import action_words
from apps.pushfold.presenters.heads_up import HeadsUpWorking
from apps.pushfold.presenters.sheet import Sheet
from apps.pushfold.requests import ChartsRequest
from apps.ui.study import Study, with_remarks
from apps.web.links import Address, Preset, link, path_of
from pokermath.amounts import amount_text
from pokermath.cards.combos import CLASS_NAMES
from pokermath.preflop.charts.heads_up import HeadsUp, solve_heads_up
from pokermath.preflop.solution import PreflopSolution
from pokermath.preflop.tree.nodes import PreflopNode


@dataclass(frozen=True)
class ChartsReport:
    asked: ChartsRequest
    solved: SolvedTable
    address: Address
    without_later_hands: PreflopSolution | None = None

    @cached_property
    def changes(self) -> dict[int, str]:
        """Return a remark for each class that plays differently because of later hands."""
        if not (self.without_later_hands and (node := self.asked.shown)):
            return {}
        theirs = self.without_later_hands.decisions[node.path].frequencies
        whose = "Without later hands"
        return differences(self.solved.solution, node, whose, action_words(node), theirs)

    @cached_property
    def study(self) -> Study | None:
        if not (node := self.asked.shown):
            return None
        study = study_of(
            self.solved.solution, node, self.solved.money, self.asked.grid, self._opening
        )
        if self.heads_up:
            return replace(study, remarks=self.heads_up.remarks(node.seat))
        return with_remarks(study, self.changes)

    @cached_property
    def heads_up(self) -> HeadsUpWorking | None:
        game = HeadsUp.of(self.solved.game)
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
        return solver_link(
            self.asked.game,
            shown,
            self.asked.currency,
            colour="ev" * grid.by_ev,
            fade=amount_text(grid.fade) if grid.fade else "",
            hand="" if grid.hand is None else CLASS_NAMES[grid.hand],
        )

    @property
    def assuming_link(self) -> str:
        assert self.asked.shown
        game = self.asked.game
        real = replace(game, rules=replace(game.rules, line=self.asked.shown.steps))
        return solver_link(real, None, self.asked.currency)

    @cached_property
    def sheet(self) -> Sheet:
        def chart_link(node: PreflopNode) -> str:
            return Address(
                path_of("charts"), {**self.address.fields, **self._where(node), "facing": ""}
            ).link

        asked = self.asked
        return Sheet(
            self.solved, self.address, asked.facing, chart_link, self._drill_link, asked.grid.fade
        )

    def _where(self, node: PreflopNode) -> dict[str, str]:
        """Name a decision by positions, which keep their meaning when the number of players changes."""
        positions = self.solved.table.positions
        against = ",".join(positions[seat] for seat in node.betting.opponents_in)
        is_plain = self.solved.game.tree.has_only_all_ins or not against
        return {
            "seat": positions[node.seat],
            "against": against,
            "node": "" if is_plain else node.path,
        }

    def _opening(self, node: PreflopNode) -> Preset:
        return self.address.preset("", **self._where(node))

    def _drill_link(self, node: PreflopNode | None) -> str:
        game = self.solved.game
        fields = chart_fields(game, self.asked.currency)
        return link("trainer", **fields, decision=node.path if node else "")
