"""Heads-up charts in the API's shape."""

from typing import Any

from apps.preflop.replies import choice_json
from pokermath.preflop.charts.heads_up import HeadsUpSolution
from pokermath.preflop.charts.nash_table import NashTable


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
