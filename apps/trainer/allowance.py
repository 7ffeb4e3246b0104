"""How much of the database a player's training takes, and whether they may add to it.

A round counts with its answers. A table counts once for each player who drills it, with its kept
solution. Both count for the address that they came from too, so a new cookie or account gains little.
"""

import json
from collections.abc import Iterable

from django.conf import settings
from django.db.models import F, Sum
from django.db.models.functions import Length
from django.http import HttpRequest
from django.utils.crypto import salted_hmac

from apps.jobs.models import KeptResult
from apps.players.visitors import SHARING_AN_ADDRESS, address_of
from apps.trainer.models import ROW_BYTES, DrillTable, Round, TableUse

MEGABYTE = 2**20
# A round looks for room this often, and while it is open that many answers count in advance.
_HANDS_BETWEEN_CHECKS = 25


def hashed_address(request: HttpRequest) -> str:
    return salted_hmac("history", address_of(request), algorithm="sha256").hexdigest()[:32]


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
    """By a `player`, or from an `address`."""
    rounds = Round.objects.filter(**whose).aggregate(
        size=Sum(F("size") + F("answered") * ROW_BYTES, default=0)
    )
    tables = TableUse.objects.filter(**whose).aggregate(size=Sum("size", default=0))
    return float(rounds["size"] + tables["size"]) / MEGABYTE


def has_filled_up(round: Round) -> bool:
    """Whether an open round must end. What ending it frees is left out, so its summary says why."""
    if not round.answered or round.answered % _HANDS_BETWEEN_CHECKS:
        return False
    freed = (round.size - ROW_BYTES - len(round.link)) / MEGABYTE
    return bool(lack_of_room(round.player_id, round.address, freed))


def lack_of_room(player_id: int | None, address: str, freed: float = 0.0) -> str:
    """Why no more can be kept, even with these megabytes freed; or nothing, if it can."""
    if not (most := settings.HISTORY_MB):
        return ""
    if player_id and megabytes_kept(player=player_id) - freed >= most:
        return (
            f"Your history has filled the {most:g} MB that this site keeps for a player, so no more "
            "hands can be dealt. All of it is still here. To play on, export it and then delete it, "
            "or ask whoever runs the site to allow more."
        )
    if address and megabytes_kept(address=address) - freed >= most * SHARING_AN_ADDRESS:
        return (
            f"Players on your network have filled the {most * SHARING_AN_ADDRESS:g} MB of history "
            "that this site keeps for one address, so no more hands can be dealt. Nothing was "
            "deleted. Ask whoever runs the site to allow more."
        )
    return ""
