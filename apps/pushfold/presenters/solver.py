"""The solver's page: one decision of a solved table, and the ways on to the others."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from apps.core.figures import fixed, percent
from apps.core.links import Address, Preset, link
from apps.core.seating import DrawnSeat, draw_seats
from apps.pushfold.links import game_fields
from apps.pushfold.presenters.charts import Chart
from apps.pushfold.presenters.solved_table import SolvedTable
from apps.pushfold.requests import SolverRequest
from apps.pushfold.words import (
    action_words,
    all_in_word,
    blinds_text,
    describe,
    opponents_text,
    play_name,
)
from pokermath.cards.combos import CLASS_NAMES
from pokermath.decisions import Decision, mean_over_hands
from pokermath.grading import grade, played_differently
from pokermath.kernels.arrays import Floats
from pokermath.preflop.solution import PreflopSolution
from pokermath.preflop.tree import PreflopNode, Tree
from pokermath.ranges import ranked_hands
from pokermath.text import listed

_MOST_LISTED = 8
_MOST_LOCKS_NAMED = 3


@dataclass(frozen=True)
class SolverReport:
    asked: SolverRequest
    solved: SolvedTable
    compared: PreflopSolution | None  # of `asked.compared`
    address: Address

    @property
    def tree(self) -> Tree:
        return self.asked.game.tree

    @property
    def shown(self) -> PreflopNode:
        assert self.asked.shown
        return self.asked.shown

    @property
    def decision(self) -> Decision:
        return self.solved.solution.decisions[self.shown.name]

    @cached_property
    def _turns(self) -> dict[int, PreflopNode]:
        """Each seat's decision: on the way to the one shown, or after it if those between fold."""
        if not self.asked.shown:
            return {}
        nodes = [node for node, _ in self.tree.line_to(self.shown)] + [self.shown]
        while nodes[-1].children[0].actions:
            nodes.append(nodes[-1].children[0])
        return {node.seat: node for node in nodes}

    def _opening(self, label: str, node: PreflopNode | None) -> Preset | None:
        """The visitor's chart is for one decision, so it doesn't come along to another."""
        if not (node and node.actions):
            return None
        chart = {} if node.name == self.shown.name else {"chart": ""}
        return self.address.preset(label, decision=node.name, **chart)

    @property
    def seats(self) -> list[DrawnSeat]:
        opens = [self._opening("", self._turns.get(seat)) for seat in range(len(self.asked.seats))]
        return draw_seats((self.asked.shown or self.tree.root).betting, opens)

    @property
    def middle(self) -> list[str]:
        return blinds_text(self.solved.table)

    @property
    def steps(self) -> list[dict[str, Any]]:
        """For each decision up to the one shown, where each of its actions leads."""
        if not self.asked.shown:
            return []
        rows = []
        for node, taken in [*self.tree.line_to(self.shown), (self.shown, None)]:
            choices = []
            for action, word in enumerate(action_words(node)):
                leads_to = self.shown if action == taken else node.children[action]
                label = word.capitalize()
                choices.append((label, self._opening(label, leads_to), action == taken))
            rows.append({"position": self.solved.table.positions[node.seat], "choices": choices})
        return rows

    @property
    def chart(self) -> Chart:
        return self.solved.chart(self.shown, self.asked.by_ev, self._remarks)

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
    def _remarks(self) -> dict[str, str]:
        if self._own_frequencies is not None:
            whose, theirs = "Your chart", self._own_frequencies
        elif self.compared:
            whose = "In chips" if self.solved.table.prizes else "Under ICM"
            theirs = self.compared.decisions[self.shown.name].frequencies
        else:
            return {}
        action = all_in_word(self.shown)
        return {
            CLASS_NAMES[hand]: f"{whose}: {play_name(action, theirs[-1, hand]).lower()}"
            for hand in np.flatnonzero(played_differently(self.decision.frequencies, theirs))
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
            "cost": mean_over_hands(costs),
            "worst": [
                (CLASS_NAMES[hand], self.decision.evs[-1, hand] < 0, costs[hand])
                for hand in costliest
                if CLASS_NAMES[hand] in self._remarks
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
        return link("trainer", **game_fields(self.asked.game))

    @property
    def payoff_presets(self) -> list[Preset]:
        return [self.address.preset(label, payoffs=label.lower()) for label in ("ICM", "Chips")]

    @property
    def colour_presets(self) -> list[Preset]:
        return self.address.presets({"Play": {"colour": ""}, "EV": {"colour": "ev"}})

    @property
    def own_decision(self) -> Preset | None:
        """The way to the visitor's own grid, if another is shown."""
        own = None if self.asked.own_seat is None else self._turns.get(self.asked.own_seat)
        return None if own is self.asked.shown else self._opening("Show that decision", own)

    @property
    def every_hand(self) -> list[tuple[str, float, float]]:
        choice = self.decision.choices[-1]
        rows = [
            (hand.hand, choice.frequencies[hand.index], choice.evs[hand.index])
            for hand in ranked_hands()
        ]
        return sorted(rows, key=lambda row: -row[2])

    @property
    def advice(self) -> str:
        """The best play for the visitor's seat and hand, and what locks have to do with it."""
        seat, hand = self.asked.own_seat, self.asked.own_hand
        if seat is None and hand is None:
            return ""
        if seat is None or hand is None:
            return "Give both your seat and your hand for advice."
        position = self.solved.table.positions[seat]
        if not any(node.seat == seat for node in self.tree.decisions.values()):
            return f"{position} has no decision: they are all-in from posting, or cover it already."
        if not (node := self._turns.get(seat)):
            return f"With this action, {position} has no decision to make. Choose who goes all-in first."

        return " ".join([self._best_play(node, hand), *self._lock_remarks(node, hand)])

    def _best_play(self, node: PreflopNode, hand: int) -> str:
        position = self.solved.table.positions[node.seat]
        facing = f"facing {opponents_text(node)} all-in" if opponents_text(node) else "first in"
        where, words = f"With {CLASS_NAMES[hand]} as {position}, {facing}", action_words(node)
        decision, is_locked = (
            self.solved.solution.decisions[node.name],
            self.asked.game.is_locked(node),
        )
        found = grade(decision, hand, self.solved.big_blind_worth, is_locked)
        if len(found.right_actions) > 1:
            both = listed([f"a {words[action]}" for action in reversed(found.right_actions)])
            return f"{where}, {both} are too close to call."
        cost, word = min(
            (cost, word) for cost, word in zip(found.costs, words, strict=True) if cost
        )
        price = f"{fixed(cost, self.solved.decimals)} {self.solved.unit}"
        return f"{where}, {words[found.best]}: {word.removesuffix('e')}ing costs {price}."

    def _lock_remarks(self, node: PreflopNode, hand: int) -> Iterator[str]:
        locked = [each for each in self.tree.decisions.values() if self.asked.game.is_locked(each)]
        if node in locked:
            frequency = self.solved.solution.decisions[node.name].frequencies[-1, hand]
            yield (
                f"That sets aside the lock on this range, which {all_in_word(node)}s "
                f"{CLASS_NAMES[hand]} {percent(frequency, 0)} of the time. "
                "The others still play against the lock."
            )
        if others := [describe(each) for each in locked if each is not node]:
            named = (
                "; ".join(others) if len(others) <= _MOST_LOCKS_NAMED else f"{len(others)} ranges"
            )
            yield f"This depends on what is locked: {named}."

    @property
    def overview(self) -> list[dict[str, Any]]:
        solution, rows = self.solved.solution, []
        for index, seat in enumerate(self.asked.seats):
            before, value = solution.before[index], solution.values[index]
            rows.append(
                {
                    "seat": seat,
                    "position": self.solved.table.positions[index],
                    "ranges": [self._range_row(node) for node in self.solved.main_decisions(index)],
                    "before": before,
                    "value": value,
                    "change": value - before,
                }
            )
        return rows

    def _range_row(self, node: PreflopNode) -> dict[str, Any]:
        action = all_in_word(node)
        return {
            "opens": self._opening(f"{action.capitalize()} {opponents_text(node)}".strip(), node),
            "action": action,
            "choice": self.solved.solution.decisions[node.name].choices[-1],
            "is_locked": self.solved.game.is_locked(node),
        }
