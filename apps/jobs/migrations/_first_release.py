"""The first release's stored tables and solutions, in the form that the store first gave them.

It isn't a migration, but those of the jobs and of the trainer both use it. It has its own copy of all
that it needs from the engine, so that no later change can alter what they do.
"""

import hashlib
import json
import zlib
from itertools import combinations
from typing import Any

import msgspec
import numpy as np

KIND, VERSION = "preflop", 1
_DEFAULTS = {"small_blind": 0.5, "big_blind": 1, "ante": 0, "bb_ante": 0, "prizes": [], "field": []}
_RANKS, _SUITS, _ACE = "23456789TJQKA", "cdhs", 12


def key_of(kind: str, inputs: Any) -> str:
    return hashlib.sha256(json.dumps([kind, inputs], sort_keys=True).encode()).hexdigest()


def pack(result: Any) -> bytes:
    return zlib.compress(msgspec.msgpack.encode(result, enc_hook=_pack_array))


def _pack_array(array: Any) -> tuple[int, list[int], bytes]:
    whole = np.rint(np.clip(array * 10_000, -(2**30), 2**30))
    is_rounded = np.array_equal(whole / 10_000, array)
    numbers = whole.astype("<i4") if is_rounded else array.astype("<f8")
    planes = numbers.reshape(-1, 1).view(np.uint8).T
    return 2 if is_rounded else 1, list(array.shape), planes.tobytes()


def class_weights(text: str) -> Any:
    """Return the mean weight of each of the 169 classes, in a range that the first release wrote."""
    weights: dict[str, float] = {}  # by class, or by a combo that differs from its class
    for entry in filter(None, text.split(",")):
        hands, _, weight = entry.partition(":")
        weights |= dict.fromkeys(_hands_in(hands), float(weight or 1))
    cards = [rank + suit for rank in _RANKS for suit in _SUITS]
    sums, sizes = np.zeros((2, 13, 13))
    for low, high in combinations(cards, 2):
        is_suited = high[1] == low[1]
        name = high[0] + low[0] + ("s" if is_suited else "o")
        row, column = _ACE - _RANKS.index(high[0]), _ACE - _RANKS.index(low[0])
        cell = (row, column) if is_suited else (column, row)
        sums[cell] += weights.get(high + low, weights.get(name, weights.get("random", 0)))
        sizes[cell] += 1
    return (sums / sizes).ravel()


def _hands_in(hands: str) -> list[str]:
    """Expand a run such as `77+`, `AJs-A8s` or `T9-65` into classes. A pair counts as offsuit."""
    if hands == "random" or hands[1] in _SUITS:
        return [hands]
    first, _, last = hands.removesuffix("+").rpartition("-")
    high, low = _RANKS.index(last[0]), _RANKS.index(last[1])
    if hands.endswith("+"):
        top, do_both_rise = (_ACE, True) if high == low else (high - 1, False)
    else:
        top, do_both_rise = _RANKS.index((first or last)[1]), first[:1] != last[0]
    return [
        _RANKS[high + step * do_both_rise] + _RANKS[low + step] + suited
        for step in range(top - low + 1)
        for suited in last[2:] or "so"
    ]


def game_inputs(old: dict[str, Any]) -> dict[str, Any]:
    table = {
        name: np.array(value, float).tolist()
        for name, value in old["table"].items()
        if value != _DEFAULTS.get(name)
    }
    locks = [
        {"name": name, "weights": class_weights(text).round(12).tolist()}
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
