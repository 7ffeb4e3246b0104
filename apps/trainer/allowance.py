"""How much of the database a player's training takes, and whether they may add to it.

A round counts with its answers. A table counts once for each player who drills it, with its kept
solution.
"""

import json
from collections.abc import Iterable

from django.db.models import F, Sum
from django.db.models.functions import Length

from apps.jobs.models import KeptResult
from apps.players.quotas import MEGABYTE, ROW_BYTES, Quota
from apps.trainer.models import DrillTable, Round, TableUse

# A round looks for room this often, and while it is open that many answers count in advance.
_HANDS_BETWEEN_CHECKS = 25


def open_size(round: Round) -> int:
    return (
        ROW_BYTES * (1 + _HANDS_BETWEEN_CHECKS) + len(round.link) + len(json.dumps(round.targets))
    )


def count_tables(player_id: int, address: str, table_ids: Iterable[int]) -> None:
    tables = DrillTable.objects.filter(pk__in=table_ids).exclude(tableuse__player=player_id)
    kept = KeptResult.objects.filter(key__in=tables.values("solution_key")).order_by("version")
    solved = dict(kept.values_list("key", Length("packed")))
    uses = [
        TableUse(
            player_id=player_id,
            address=address,
            table=table,
            size=ROW_BYTES + len(json.dumps(table.inputs)) + solved.get(table.solution_key, 0),
        )
        for table in tables
    ]
    TableUse.objects.bulk_create(uses, ignore_conflicts=True)


def megabytes_kept(**whose: int | str) -> float:
    """Return what is kept by a `player`, or from an `address`."""
    rounds = Round.objects.filter(**whose).aggregate(
        size=Sum(F("size") + F("answered") * ROW_BYTES, default=0)
    )
    tables = TableUse.objects.filter(**whose).aggregate(size=Sum("size", default=0))
    return float(rounds["size"] + tables["size"]) / MEGABYTE


HISTORY = Quota(
    "HISTORY_MB",
    megabytes_kept,
    "Your history has filled the {most:g} MB that this site keeps for a player, so no more hands "
    "can be dealt. All of it is still here. To play on, export it and then delete it, or ask "
    "whoever runs the site to allow more.",
    "Players on your network have filled the {most:g} MB of history that this site keeps for one "
    "address, so no more hands can be dealt. Nothing was deleted. Ask whoever runs the site to "
    "allow more.",
)


def lack_of_room(player_id: int | None, address: str, freed_bytes: int = 0) -> str:
    """Return why not a byte more can be kept, or an empty string if it can."""
    return HISTORY.refusal(player_id, address, (1 - freed_bytes) / MEGABYTE)


def has_filled_up(round: Round) -> bool:
    """Return whether an open round must end.

    The room that ending it would free is left out, so that its summary can still give the reason.
    """
    if not round.answered or round.answered % _HANDS_BETWEEN_CHECKS:
        return False
    freed_bytes = round.size - ROW_BYTES - len(round.link)
    return bool(lack_of_room(round.player_id, round.address, freed_bytes))
