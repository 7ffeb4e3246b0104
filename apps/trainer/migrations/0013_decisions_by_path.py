"""Shove-or-fold decisions and their locks were stored by seats, like `4v1v2`. They get their paths.

A lock's name is part of its game's key, so whatever is found by such a key gets the new one.
The rules of betting and of keys are repeated here as they stood, so that they can change later.
"""

import hashlib
import json
import re
import zlib
from typing import Any

import msgspec
from django.db import migrations
from django.db.models import Q

Json = dict[str, Any]

_KIND = "preflop"
_BY_SEATS = r"^[0-9]+(v[0-9]+)*$"
_ROUNDING = 1e-12
_TABLE_DEFAULTS: Json = {
    **{"small_blind": 0.5, "big_blind": 1, "ante": 0, "bb_ante": 0, "prizes": [], "field": []},
    **{"bounties": [], "progressive": 0, "field_bounties": 0},
}


def steps_through(name: str, table: Json) -> list[str]:
    """Return every action before this decision, and then its own all-in."""
    table = _TABLE_DEFAULTS | table
    stacks, ante, big_blind = table["stacks"], table["ante"], table["big_blind"]
    blinds = [0] * (len(stacks) - 2) + [table["small_blind"], big_blind]
    most_in = [*stacks[:-1], stacks[-1] - table["bb_ante"]]
    named = [int(seat) - 1 for seat in name.split("v")]
    steps, live, bet = [], set(range(len(stacks))), ante + big_blind
    for seat in range(named[0] + 1):
        if most_in[seat] * (1 - _ROUNDING) <= ante + blinds[seat]:
            continue  # a seat that is all-in from posting has no turn
        deepest = max((most_in[other] for other in live - {seat}), default=0)
        if seat not in named:
            steps.append("f")
            live.remove(seat)
        elif min(most_in[seat], deepest) > bet * (1 + _ROUNDING):
            steps.append("a")
            bet = most_in[seat]
        else:
            steps.append("c")
    return steps


def _path(name: str, table: Json | None) -> str:
    if not (table and re.match(_BY_SEATS, name)):
        return name
    return "-".join(steps_through(name, table)[:-1]) or "start"


def _with_lock_paths(game: Json) -> Json | None:
    """Return None if the game has no lock that is named by seats."""
    locks = [dict(lock) for lock in game.get("locks", ())]
    by_seats = [lock for lock in locks if re.match(_BY_SEATS, lock["name"])]
    for lock in by_seats:
        lock["name"] = "-".join(steps_through(lock["name"], game["table"]))
    return game | {"locks": sorted(locks, key=lambda lock: lock["name"])} if by_seats else None


def _key(game: Json) -> str:
    """Return the key of a shove-or-fold game. A packed one spells out the defaults that keys omit."""

    def without(values: Json, defaults: Json) -> Json:
        return {name: value for name, value in values.items() if value != defaults.get(name)}

    inputs = without(game, {"rules": game.get("rules"), "counts_folded_cards": True, "future": 0})
    inputs["table"] = without(game["table"], _TABLE_DEFAULTS)
    with_floats = json.loads(json.dumps([_KIND, inputs]), parse_int=float)
    return hashlib.sha256(json.dumps(with_floats, sort_keys=True).encode()).hexdigest()


def _repacked(packed: bytes) -> tuple[bytes, str] | None:
    """Return a solution with its locks renamed, and its new key; or None if it has no such locks."""
    solution = msgspec.msgpack.decode(zlib.decompress(packed))
    if not (game := _with_lock_paths(solution["game"])):
        return None
    return zlib.compress(msgspec.msgpack.encode(solution | {"game": game})), _key(game)


def rename_locks(apps: Any, _: Any) -> None:
    tables = apps.get_model("trainer", "DrillTable").objects
    jobs = apps.get_model("jobs", "Job").objects.filter(kind=_KIND)
    kept = apps.get_model("jobs", "KeptResult").objects
    saved = apps.get_model("saved", "SavedSolve").objects.filter(kind=_KIND)
    locked_tables = tables.filter(inputs__has_key="locks")

    is_wanted = Q(key__in=saved.values("key")) | Q(key__in=locked_tables.values("solution_key"))
    for pk, old_key in list(kept.filter(is_wanted).values_list("pk", "key")):
        if found := _repacked(kept.get(pk=pk).packed):
            kept.filter(pk=pk).update(packed=found[0], key=found[1])
            saved.filter(key=old_key).update(key=found[1])
    for pk, inputs in list(locked_tables.values_list("pk", "inputs")):
        if game := _with_lock_paths(inputs):
            key = _key(game)
            tables.filter(pk=pk).update(inputs=game, solution_key=key)
            # The first release could store one game twice. The second row keeps a key of its own.
            if not tables.filter(key=key).exists():
                tables.filter(pk=pk).update(key=key)
    for pk, inputs in list(jobs.filter(inputs__has_key="locks").values_list("pk", "inputs")):
        if game := _with_lock_paths(inputs):
            job = jobs.get(pk=pk)
            found = job.result and _repacked(job.result)
            saved.filter(key=job.key).update(key=_key(game))
            jobs.filter(pk=pk).update(inputs=game, key=_key(game), result=found and found[0])


def rename_decisions(apps: Any, _: Any) -> None:
    rows = apps.get_model("trainer", "DrillTable").objects.values_list("pk", "inputs")
    # A postflop drill's inputs have no table, and its paths can be bare numbers.
    tables = {pk: inputs.get("table") for pk, inputs in rows.iterator()}
    for model in ("Attempt", "MissedHand"):
        named = apps.get_model("trainer", model).objects.filter(decision__regex=_BY_SEATS)
        for table, name in list(named.values_list("table", "decision").distinct()):
            named.filter(table=table, decision=name).update(decision=_path(name, tables[table]))
    rounds = apps.get_model("trainer", "Round").objects.filter(is_over=False)
    for pk in list(rounds.values_list("pk", flat=True)):
        round = rounds.get(pk=pk)
        for target in round.targets:
            target[1] = _path(target[1], tables.get(target[0]))
        if question := round.question:
            question["decision"] = _path(question["decision"], tables.get(question["table"]))
        round.save(update_fields=["targets", "question"])


class Migration(migrations.Migration):
    dependencies = [("trainer", "0012_player_moves_out"), ("jobs", "0006_background")]

    operations = [migrations.RunPython(rename_locks), migrations.RunPython(rename_decisions)]
