"""Solutions in the API's shapes."""

from typing import Any

from pokermath.cards.combos import CLASS_NAMES
from pokermath.decisions import Choice, Decision
from pokermath.preflop.seat_names import by_seat_name
from pokermath.preflop.solution import PreflopSolution
from pokermath.preflop.tree.lines import step_of
from pokermath.preflop.tree.nodes import PreflopNode


def choice_json(choice: Choice) -> dict[str, Any]:
    rows = zip(CLASS_NAMES, choice.frequencies, choice.evs, strict=True)
    hands = {hand: {"frequency": frequency, "ev": ev} for hand, frequency, ev in rows}
    return {"share": choice.share, "text": choice.text, "hands": hands}


def preflop_json(solution: PreflopSolution, node: str | None = None) -> dict[str, Any]:
    """`node` is a path, or `all`. With none, each decision is given by its all-in alone."""
    seats = zip(solution.game.table.positions, solution.before, solution.values, strict=True)
    reply = {
        "exploitability": solution.exploitability,
        "converged": solution.is_converged,
        "iterations": solution.iterations,
        "seats": [
            {"position": position, "value": value, "before": before}
            for position, before, value in seats
        ],
        "field": solution.game.table.field,
    }
    if node is None:
        by_all_in = {
            name: _all_in_json(solution.decisions[each.path])
            for name, each in by_seat_name(solution.game.table).items()
        }
        return {**reply, "decisions": by_all_in}
    wanted = (each for each in solution.game.tree.decisions.values() if node in ("all", each.path))
    return {
        **reply,
        "hands": CLASS_NAMES,
        "decisions": {each.path: _decision_json(solution, each) for each in wanted},
        "assumed": {lock.name: lock.range.text for lock in solution.assumed},
    }


def _all_in_json(decision: Decision) -> dict[str, Any]:
    return {**choice_json(decision.choices[-1]), "reached": decision.reached}


def _decision_json(solution: PreflopSolution, node: PreflopNode) -> dict[str, Any]:
    decision = solution.decisions[node.path]
    actions = [
        {
            "name": step_of(choice.action, solution.game.table),
            "share": choice.share,
            "text": choice.text,
            "frequencies": choice.frequencies,
            "evs": choice.evs,
        }
        for choice in decision.choices
    ]
    return {"seat": node.seat + 1, "reached": decision.reached, "actions": actions}
