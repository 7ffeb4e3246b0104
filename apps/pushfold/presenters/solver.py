"""The solver's page: one decision of a solved table, and the ways on to the others."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from apps.core.links import Address, Preset, link
from apps.core.study import Study
from apps.pushfold.links import game_fields
from apps.pushfold.presenters.solved_table import SolvedTable
from apps.pushfold.presenters.study import study_of
from apps.pushfold.requests import SolverRequest
from apps.pushfold.words import all_in_word, describe, play_name
from pokermath.cards.combos import CLASS_COUNT, CLASS_NAMES
from pokermath.decisions import Decision, mean_over_hands
from pokermath.grading import played_differently
from pokermath.kernels.arrays import Floats
from pokermath.preflop.solution import PreflopSolution
from pokermath.preflop.tree import PreflopNode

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
        return self.solved.solution.decisions[self.shown.name]

    @cached_property
    def study(self) -> Study | None:
        if not self.asked.shown:
            return None
        solved = self.solved
        study = study_of(solved.solution, self.shown, solved.money, self.asked.grid, self._opening)
        remarks = [self._remarks.get(hand, "") for hand in range(CLASS_COUNT)]
        seat = self.asked.seats[self.shown.seat]
        where = f"{seat.name} as {study.where}" if seat.is_named else study.where
        return replace(study, where=where, remarks=remarks, marked=frozenset(self._remarks))

    def _opening(self, node: PreflopNode) -> Preset:
        """The visitor's seat and chart are for one decision, so they don't come along to another."""
        is_shown = self.asked.shown and node.name == self.shown.name
        left = {name: "" for name in ("seat", "chart") if name in self.address.fields}
        return self.address.preset("", decision=node.name, **({} if is_shown else left))

    @cached_property
    def _own_frequencies(self) -> Floats | None:
        """[action, class] of the visitor's chart, which folds whatever it doesn't play."""
        if self.asked.own_chart is None:
            return None
        frequencies = np.zeros_like(self.decision.frequencies)
        frequencies[-1] = self.asked.own_chart.class_weights
        frequencies[0] = 1 - frequencies[-1]
        return frequencies

    @cached_property
    def _remarks(self) -> dict[int, str]:
        if self._own_frequencies is not None:
            whose, theirs = "Your chart", self._own_frequencies
        elif self.compared:
            whose = "In chips" if self.solved.table.prizes else "Under ICM"
            theirs = self.compared.decisions[self.shown.name].frequencies
        else:
            return {}
        action = all_in_word(self.shown)
        return {
            hand: f"{whose}: {play_name(action, theirs[-1, hand]).lower()}."
            for hand in np.flatnonzero(
                played_differently(self.decision.frequencies, theirs)
            ).tolist()
        }

    @property
    def changed(self) -> int:
        return len(self._remarks)

    @property
    def comparison(self) -> dict[str, Any] | None:
        """What the visitor's chart gives up at the decision shown, against the solved ranges."""
        if self._own_frequencies is None:
            return None
        costs = self.decision.costs_of(self._own_frequencies)
        costliest = np.argsort(-costs, kind="stable")[:_MOST_LISTED]
        return {
            "share": mean_over_hands(self._own_frequencies[-1]),
            "cost": self.solved.money.phrase(mean_over_hands(costs)),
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
    def lock_link(self) -> str:
        """It unlocks the decision shown, or locks it to its solved range."""
        field = f"lock{self.shown.name}"
        text = "" if self.is_locked else self.decision.choices[-1].text or "0%"
        return f"{self.address.changed(decision=self.shown.name, **{field: text}).link}#id_{field}"

    @property
    def drill_link(self) -> str:
        return link("trainer", **game_fields(self.asked.game, self.asked.currency))

    @property
    def payoff_presets(self) -> list[Preset]:
        return [self.address.preset(label, payoffs=label.lower()) for label in ("ICM", "Chips")]

    @property
    def other_locks(self) -> str:
        game = self.asked.game
        others = [each for each in game.tree.decisions.values() if each is not self.shown]
        named = [describe(each) for each in others if game.locks and game.is_locked(each)]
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
            }
            for seat, position, before, value, sizes in zip(
                self.asked.seats, self.solved.table.positions, *figures, strict=True
            )
        ]
