"""Solutions in the API's shapes."""

from typing import Any

from pokermath.cards.combos import CLASS_NAMES
from pokermath.decisions import Choice
from pokermath.preflop.solution import PreflopSolution
from pokermath.pushfold.heads_up import HeadsUpSolution
from pokermath.pushfold.nash_table import NashTable


def choice_json(choice: Choice) -> dict[str, Any]:
    rows = zip(CLASS_NAMES, choice.frequencies, choice.evs, strict=True)
    hands = {hand: {"frequency": frequency, "ev": ev} for hand, frequency, ev in rows}
    return {"share": choice.share, "text": choice.text, "hands": hands}


def heads_up_json(solution: HeadsUpSolution) -> dict[str, Any]:
    return {
        "value": solution.value,
        "exploitability": solution.exploitability,
        "iterations": solution.iterations,
        "shove": choice_json(solution.shove),
        "call": choice_json(solution.call),
    }


def nash_json(table: NashTable) -> dict[str, Any]:
    return {
        action: {stacks.hand: stacks.bands for stacks in hands}
        for action, hands in (("shove", table.shove), ("call", table.call))
    }


def table_json(solution: PreflopSolution) -> dict[str, Any]:
    """A shove-or-fold decision is given by its all-in."""
    seats = zip(solution.game.table.positions, solution.before, solution.values, strict=True)
    return {
        "exploitability": solution.exploitability,
        "converged": solution.is_converged,
        "iterations": solution.iterations,
        "seats": [
            {"position": position, "value": value, "before": before}
            for position, before, value in seats
        ],
        "decisions": {
            name: {**choice_json(decision.choices[-1]), "reached": decision.reached}
            for name, decision in solution.decisions.items()
        },
    }
