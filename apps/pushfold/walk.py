"""The solver's page: one decision of a solved table, and the ways on to the others."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from apps.core.fields import RangeField
from apps.core.figures import fixed
from apps.core.links import Preset, link
from apps.core.seating import DrawnSeat, draw_seats
from apps.pushfold.solved import Solved, action_of, blinds_text, table_fields
from apps.pushfold.strategies import Chart, play_name
from apps.pushfold.table_forms import SolverForm
from pokermath.cards.combos import CLASS_NAMES
from pokermath.kernels.arrays import Floats
from pokermath.pushfold.solver import TableSolution
from pokermath.pushfold.strategy import Strategy, costs_of, differ, mean_over_hands
from pokermath.pushfold.tree import Decision
from pokermath.ranges import ranked_hands
from pokermath.table.table import positions
from pokermath.text import listed

_TOO_CLOSE_BLINDS = 0.005
_MOST_LISTED = 8


@dataclass(frozen=True)
class Walk:
    form: SolverForm
    solved: Solved
    other: TableSolution | None  # in chips if this is under ICM, and the other way round

    @cached_property
    def positions(self) -> tuple[str, ...]:
        return positions(len(self.form.seats))

    @property
    def strategy(self) -> Strategy:
        assert self.form.shown
        return self.solved.solution.decisions[self.form.shown.name]

    def decision_at(self, seat: int) -> Decision | None:
        """This seat's, after as much of the shown action as comes before it."""
        facing = (
            tuple(each for each in self.form.shown.facing if each < seat) if self.form.shown else ()
        )
        return Decision(seat, facing) if Decision(seat, facing) in self.form.tree.children else None

    def opening(self, label: str, decision: object) -> Preset | None:
        """The visitor's chart is for one decision, so it doesn't come along to another."""
        if not isinstance(decision, Decision):
            return None
        chart = {} if decision == self.form.shown else {"chart": ""}
        return self.form.address.preset(label, decision=decision.name, **chart)

    @property
    def seats(self) -> list[DrawnSeat]:
        opens = [self.opening("", self.decision_at(seat)) for seat in range(len(self.positions))]
        return draw_seats(self.form.table, self.form.shown, opens)

    @property
    def middle(self) -> list[str]:
        return blinds_text(self.form.table)

    @property
    def steps(self) -> list[dict[str, Any]]:
        """For each seat up to the one shown, where its fold and its all-in lead."""
        shown, rows = self.form.shown, []
        for seat in range(shown.seat + 1 if shown else 0):
            if shown and (decision := self.decision_at(seat)):
                labels = "Fold", action_of(decision).capitalize()
                taken = None if seat == shown.seat else seat in shown.facing
                choices = [
                    (
                        label,
                        self.opening(label, shown if taken is bool(plays) else child),
                        taken is bool(plays),
                    )
                    for plays, (label, child) in enumerate(
                        zip(labels, self.form.tree.children[decision], strict=True)
                    )
                ]
                rows.append({"position": self.positions[seat], "choices": choices})
        return rows

    @property
    def chart(self) -> Chart:
        assert self.form.shown
        return self.solved.chart(
            self.form.shown, self.form.cleaned_data["colour"] == "ev", self._remarks
        )

    @property
    def reached(self) -> float:
        assert self.form.shown
        return self.solved.solution.reached[self.form.shown.name]

    @cached_property
    def _remarks(self) -> dict[str, str]:
        assert self.form.shown
        own, action = np.array(self.strategy.frequencies), action_of(self.form.shown)
        if self._own_chart is not None:
            whose, theirs = "Your chart", self._own_chart
        elif self.other:
            whose = "In chips" if self.form.table.prizes else "Under ICM"
            theirs = np.array(self.other.decisions[self.form.shown.name].frequencies)
        else:
            return {}
        changed = np.flatnonzero(differ(own, theirs) | differ(theirs, own))
        return {
            CLASS_NAMES[at]: f"{whose}: {play_name(action, theirs[at]).lower()}" for at in changed
        }

    @property
    def changed(self) -> int:
        return len(self._remarks)

    @cached_property
    def _own_chart(self) -> Floats | None:
        held = self.form.cleaned_data["chart"]
        return None if held is RangeField.blank else held.class_weights

    @property
    def comparison(self) -> dict[str, Any] | None:
        """What the visitor's chart gives up at the decision shown, against the solved ranges."""
        if self._own_chart is None:
            return None
        costs = costs_of(self._own_chart, self.strategy)
        worst = [
            at
            for at in np.argsort(-costs, kind="stable")[:_MOST_LISTED]
            if CLASS_NAMES[at] in self._remarks
        ]
        return {
            "share": mean_over_hands(self._own_chart),
            "cost": mean_over_hands(costs),
            "worst": [(CLASS_NAMES[at], self.strategy.evs[at] < 0, costs[at]) for at in worst],
        }

    @property
    def lock(self) -> dict[str, Any]:
        assert self.form.shown
        name, typed = (
            f"lock{self.form.shown.name}",
            {**self.form.typed(), "decision": self.form.shown.name},
        )
        is_locked = self.form.shown.name in self.form.locks
        text = "" if is_locked else self.strategy.text or "0%"
        return {
            "is_locked": is_locked,
            "link": f"{link('solver', **{**typed, name: text})}#id_{name}",
        }

    @property
    def drill_link(self) -> str:
        return link("trainer", **table_fields(self.form.table, self.form.locks))

    @property
    def payoff_presets(self) -> list[Preset]:
        return [
            self.form.address.preset(label, payoffs=label.lower()) for label in ("ICM", "Chips")
        ]

    @property
    def colour_presets(self) -> list[Preset]:
        return [
            self.form.address.preset("Play", colour=""),
            self.form.address.preset("EV", colour="ev"),
        ]

    @property
    def own_decision(self) -> Preset | None:
        """The way to the visitor's own grid, if another is shown."""
        own = None if self.form.own_seat is None else self.decision_at(self.form.own_seat)
        return None if own == self.form.shown else self.opening("Show that decision", own)

    @property
    def every_hand(self) -> list[tuple[str, float, float]]:
        strategy = self.strategy
        rows = [
            (hand.hand, strategy.frequencies[hand.index], strategy.evs[hand.index])
            for hand in ranked_hands()
        ]
        return sorted(rows, key=lambda row: -row[2])

    @property
    def advice(self) -> str:
        """One sentence for the visitor's seat and hand."""
        seat, hands = self.form.own_seat, self.form.own_hands
        if seat is None or not hands:
            return (
                ""
                if seat is None and not hands
                else "Give both your seat and your hand for advice."
            )
        hand, position = CLASS_NAMES[hands[0]], self.positions[seat]
        if not any(each.seat == seat for each in self.form.tree.decisions):
            return f"{position} has no decision: they are all-in from posting, or cover it already."
        if not (decision := self.decision_at(seat)):
            return f"With this action, {position} has no decision to make. Choose who goes all-in first."
        ev, action = (
            self.solved.solution.decisions[decision.name].evs[hands[0]],
            action_of(decision),
        )
        facing = listed([self.positions[each] for each in decision.facing])
        where = f"With {hand} as {position}, {f'facing {facing} all-in' if facing else 'first in'}"
        if abs(ev) < _TOO_CLOSE_BLINDS * self.form.table.blind_worth:
            return f"{where}, a {action} and a fold are worth the same."
        best, other = (action, "folding") if ev > 0 else ("fold", f"{action.rstrip('e')}ing")
        cost = fixed(abs(ev), self.solved.decimals)
        return f"{where}, {best}: {other} costs {cost} {self.solved.unit}."

    @property
    def overview(self) -> list[dict[str, Any]]:
        solution, rows = self.solved.solution, []
        for index, seat in enumerate(self.form.seats):
            own = [
                each
                for each in self.form.tree.decisions
                if each.seat == index and len(each.facing) < 2
            ]
            ranges = [
                {
                    "opens": self.opening(
                        f"Call {self.positions[each.facing[0]]}" if each.facing else "Shove", each
                    ),
                    "action": action_of(each),
                    "strategy": solution.decisions[each.name],
                    "is_locked": each.name in self.form.locks,
                }
                for each in sorted(own, key=lambda each: each.facing)
            ]
            before, value = solution.before[index], solution.values[index]
            row = {"seat": seat, "position": self.positions[index], "ranges": ranges}
            rows.append({**row, "before": before, "value": value, "change": value - before})
        return rows
