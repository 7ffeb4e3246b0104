"""The first release's stored tables and solutions, in the form that the store first gave them.

It isn't a migration, but those of the jobs and of the trainer both use it.
"""

from typing import Any

import numpy as np

from pokermath import read_range
from pokermath.storing import pack

KIND, VERSION = "preflop", 1
_DEFAULTS = {"small_blind": 0.5, "big_blind": 1, "ante": 0, "bb_ante": 0, "prizes": [], "field": []}


def game_inputs(old: dict[str, Any]) -> dict[str, Any]:
    table = {
        name: np.array(value, float).tolist()
        for name, value in old["table"].items()
        if value != _DEFAULTS.get(name)
    }
    locks = [
        {"name": name, "weights": read_range(text).range.class_weights.round(12).tolist()}
        for name, text in sorted(old["locks"].items())
    ]
    return {"table": table, "locks": locks} if locks else {"table": table}


def packed_solution(old_inputs: dict[str, Any], old: dict[str, Any]) -> bytes:
    """It had each decision's all-in alone, with EVs in prize money under ICM."""
    table, big_blind_worth = old_inputs["table"], 1.0
    if table["prizes"]:
        chips = sum(table["stacks"]) + sum(table["field"])
        big_blind_worth = sum(table["prizes"]) * table["big_blind"] / chips
    names = sorted(old["decisions"], key=_place_in_tree)  # PostgreSQL doesn't keep their order
    frequencies, evs = np.zeros((2, 2 * len(names), 169))
    for row, name in enumerate(names):
        played = np.array(old["decisions"][name]["frequencies"])
        frequencies[2 * row], frequencies[2 * row + 1] = (1 - played).round(12), played
        evs[2 * row + 1] = (np.array(old["decisions"][name]["evs"]) / big_blind_worth).round(4)
    unchanged = ("before", "values", "exploitability", "worst_hand", "iterations")
    return pack(
        {
            "game": game_inputs(old_inputs),
            "frequencies": frequencies,
            "evs": evs,
            "reaches": np.array([old["reached"][name] for name in names], float),
            **{name: old[name] for name in unchanged},
        }
    )


def _place_in_tree(name: str) -> list[bool]:
    """Whether each seat before this one went all-in. The tree has folds first."""
    seat, *facing = map(int, name.split("v"))
    return [earlier in facing for earlier in range(1, seat)]
