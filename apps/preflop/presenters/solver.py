"""The solver's page: one decision of a solved table, and the ways on to the others."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from apps.preflop.links import game_fields
from apps.preflop.presenters.real_hand import RealHandReport
from apps.preflop.presenters.solved_table import SolvedTable
from apps.preflop.presenters.study import differences, study_of
from apps.preflop.presenters.width_plot import WidthPlot, width_plot
from apps.preflop.requests import SolverRequest
from apps.preflop.words import action_words, describe_action
from apps.ui.study import Study, with_remarks
from apps.web.links import Address, Preset, link
from pokermath.cards.combos import CLASS_NAMES
from pokermath.decisions import Decision
from pokermath.kernels.arrays import Floats
from pokermath.preflop.solution import PreflopSolution
from pokermath.preflop.tree.nodes import PreflopNode

_MOST_LISTED = 8
_MOST_LOCKS_NAMED = 3


@dataclass(frozen=True)
class SolverReport:
    asked: SolverRequest
    solved: SolvedTable
    compared: PreflopSolution | None  # of `asked.compared`
    address: Address

    @property
    def shown(self) -> PreflopNode:
        assert self.asked.shown
        return self.asked.shown

    @property
    def decision(self) -> Decision:
        return self.solved.solution.decisions[self.shown.path]

    @cached_property
    def study(self) -> Study | None:
        if not self.asked.shown:
            return None
        solved = self.solved
        study = study_of(solved.solution, self.shown, solved.money, self.asked.grid, self._opening)
        seat = self.asked.seats[self.shown.seat]
        where = f"{seat.name} as {study.where}" if seat.is_named else study.where
        dealt = self.asked.real.cards if self.asked.real else ()
        return with_remarks(replace(study, where=where, dealt=dealt), self._remarks)

    def _opening(self, node: PreflopNode) -> Preset:
        """The visitor's seat and chart are for one decision, so they don't come along to another."""
        is_shown = self.asked.shown and node.path == self.shown.path
        left = ("decision",) if is_shown else ("decision", "seat", "chart")
        cleared = {name: "" for name in left if name in self.address.fields}
        if node in self.asked.game.tree.early_folds:
            cleared["early_folds"] = ""
        return self.address.preset("", **cleared | {"node": node.path})

    @property
    def real_hand(self) -> RealHandReport | None:
        real = self.asked.real
        if not (real and self.asked.shown):
            return None
        return RealHandReport(real, self.solved, self.shown, self._opening)

    @property
    def solving_everyone(self) -> Preset:
        return self.address.preset("", early_folds="")

    @cached_property
    def _own_frequencies(self) -> Floats | None:
        """Return the visitor's chart by [action, class]. It folds whatever it doesn't play."""
        if self.asked.own_chart is None:
            return None
        frequencies = np.zeros_like(self.decision.frequencies)
        frequencies[-1] = self.asked.own_chart.class_weights
        frequencies[0] = 1 - frequencies[-1]
        return frequencies

    @cached_property
    def _remarks(self) -> dict[int, str]:
        words = action_words(self.shown)
        if self._own_frequencies is not None:
            whose, theirs = "Your chart", self._own_frequencies
        elif self.compared and (node := self._compared_node):
            whose, words = self.compared_as.capitalize().replace("icm", "ICM"), action_words(node)
            theirs = self.compared.decisions[node.path].frequencies
        else:
            return {}
        return differences(self.solved.solution, self.shown, whose, words, theirs)

    @cached_property
    def _compared_node(self) -> PreflopNode | None:
        node = self.compared.game.tree.node_after(self.shown.steps) if self.compared else None
        return node if node and node.actions and node.steps == self.shown.steps else None

    @property
    def is_against_shoves(self) -> bool:
        return bool(self.compared and self.compared.game.rules != self.asked.game.rules)

    @property
    def compared_as(self) -> str:
        if self.is_against_shoves:
            return "in shove-or-fold"
        if self.compared and self.compared.game.future != self.asked.game.future:
            return "under plain ICM" if self.solved.table.prizes else "without later hands"
        return "in chips" if self.solved.table.prizes else "under ICM"

    @property
    def has_twin(self) -> bool:
        """Whether the game that it is compared with has this decision too."""
        return self._compared_node is not None

    @property
    def worth_of_options(self) -> str:
        """Say what this seat would lose here by only folding or shoving, against the same ranges."""
        evs = self.decision.evs
        return self.solved.money.phrase(
            self.decision.mean(evs.max(axis=0) - evs[[0, -1]].max(axis=0))
        )

    @property
    def changed(self) -> int:
        return len(self._remarks)

    @property
    def comparison(self) -> dict[str, Any] | None:
        """Return what the visitor's chart loses at the decision shown, against the solved ranges."""
        if self._own_frequencies is None:
            return None
        costs = self.decision.costs_of(self._own_frequencies)
        costliest = np.argsort(-costs, kind="stable")[:_MOST_LISTED]
        return {
            "share": self.decision.mean(self._own_frequencies[-1]),
            "cost": self.solved.money.phrase(self.decision.mean(costs)),
            "worst": [
                (
                    CLASS_NAMES[hand],
                    self.decision.evs[-1, hand] < 0,
                    self.solved.money.figure(costs[hand]),
                )
                for hand in costliest
                if hand in self._remarks
            ],
        }

    @property
    def is_locked(self) -> bool:
        return self.asked.game.is_locked(self.shown)

    @property
    def is_assumed(self) -> bool:
        return self.solved.solution.is_locked(self.shown) and not self.is_locked

    @property
    def lock_links(self) -> list[dict[str, Any]]:
        """Return a link for each action, from all-in down, that unlocks it or locks it as solved."""
        game, links = self.asked.game, []
        for action, word in enumerate(action_words(self.shown)):
            is_locked = self.shown.children[action] in game.locked
            text = "" if is_locked else self.decision.choices[action].short_text or "0%"
            links.append(
                {
                    "word": word,
                    "is_locked": is_locked,
                    "link": self._lock_link(self.shown, action, text),
                }
            )
        return links[::-1]

    def _lock_link(self, node: PreflopNode, action: int, text: str) -> str:
        path = node.path_of(action)
        # The link may have locked this action under another name, such as an earlier size.
        fields = {self.asked.lock_fields.get(path, "decision"): "", "decision": ""}
        fields |= {"node": self.shown.path, f"lock-{path}": text}
        return self.address.changed(**fields).link + f"#id_lock-{path}" * bool(text)

    @property
    def assumed(self) -> list[dict[str, Any]]:
        tree, rows = self.asked.game.tree, []
        for lock in self.solved.solution.assumed:
            node, action = tree.line_to(after := tree.lockable[lock.name])[-1]
            choice = self.solved.solution.decisions[node.path].choices[action]
            link = self._lock_link(node, action, choice.text or "0%")
            rows.append({"action": describe_action(tree, after), "choice": choice, "link": link})
        return rows

    @property
    def assuming_link(self) -> str:
        return self.address.changed(line=self.shown.path, node="", decision="").link

    @property
    def real_actions(self) -> dict[str, Any]:
        """Return the controls that add this seat's real action to the tree."""
        betting, before = self.shown.betting, "".join(f"{step}-" for step in self.shown.steps)
        may_call = betting.call not in self.shown.actions and bool(betting.all_in)
        label = "Call" if betting.raises else "Limp"
        call = self.address.preset(label, line=f"{before}c", node="", decision="", seat="")
        return {
            "before": before,
            "call": call if may_call else None,
            "may_raise": bool(betting.all_in),
        }

    @cached_property
    def width(self) -> WidthPlot | None:
        study = self.study
        return (
            width_plot(self.solved.solution, self.shown, study.hand, study.money) if study else None
        )

    @property
    def compare_preset(self) -> Preset | None:
        if self.asked.game.tree.has_only_all_ins:
            return None
        return self.address.preset("", compare="" if self.is_against_shoves else "shoves")

    @property
    def drill_link(self) -> str:
        return link("trainer", **game_fields(self.asked.game, self.asked.currency))

    @property
    def payoff_presets(self) -> list[Preset]:
        return [
            self.address.preset(label, payoffs=label.lower(), compare="")
            for label in ("ICM", "Chips")
        ]

    @property
    def other_locks(self) -> str:
        game = self.asked.game
        named = [
            describe_action(game.tree, each)
            for each in game.locked
            if each not in self.shown.children and game.locked[each] in game.locks
        ]
        return "; ".join(named) if len(named) <= _MOST_LOCKS_NAMED else f"{len(named)} ranges"

    @property
    def overview(self) -> list[dict[str, Any]]:
        solution, money = self.solved.solution, self.solved.money
        figures = solution.before, solution.values, self.solved.range_sizes(self._opening)
        return [
            {
                "seat": seat,
                "position": position,
                "sizes": sizes,
                "before": money.figure(before),
                "change": money.change(value - before),
                "more": money.change(value - self.compared.values[seat.number - 1])
                if self.compared
                else "",
            }
            for seat, position, before, value, sizes in zip(
                self.asked.seats, self.solved.table.positions, *figures, strict=True
            )
        ]
