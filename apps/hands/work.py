"""Large imports, as background jobs. Their text waits in the database, so a restart loses none."""

import time
import zlib
from collections.abc import Iterator
from datetime import timedelta
from types import NoneType

import msgspec
from django.db import transaction
from django.db.models import F, Sum
from django.utils import timezone

from apps.hands.counting import count_whole
from apps.hands.importing import SUMMARIES, Batch, Imported, in_parts
from apps.hands.models import Import, ImportPart, Tournament, is_due
from apps.hands.uploads import Upload
from apps.jobs.kinds import Backlog, Json, Kind
from apps.players.quotas import Quota
from pokermath.errors import InputError
from pokermath.histories.reading import SUMMARY, Piece
from pokermath.progress import Progress

_JOB_SECONDS = 3
_WAIT = timedelta(minutes=2)  # for the rest of a folder, or after a fault


def _hands_waiting(**whose: int | str) -> int:
    parts = ImportPart.objects.filter(whole__in=Import.objects.filter(**whose))
    return (
        int(parts.aggregate(hands=Sum("hands", default=0))["hands"])
        + parts.filter(hands=0).count() * SUMMARIES
    )


_WAITING = Quota(
    "HANDS_PER_VISITOR",
    _hands_waiting,
    "This site keeps {most:,} hands for a player, and that is more. Send fewer hands.",
    "Players on your network are importing as many hands as this site keeps.",
)


def queue(upload: Upload, player: int, address: str) -> None:
    """Add an upload to the player's import, which then waits a while for more, unless it is started."""
    if refusal := _WAITING.refusal(player, address, upload.count):
        raise InputError(refusal, "text")
    whole = Import.objects.filter(player=player).last() or Import(player_id=player, address=address)
    parts = [
        ImportPart(
            whole=whole,
            hands=sum(piece.room != SUMMARY for piece in part),
            hero=upload.hero,
            pieces=zlib.compress(msgspec.json.encode(part), 1),
        )
        for part in in_parts(upload.pieces())
    ]
    with transaction.atomic():
        same = Import.objects.select_for_update().filter(pk=whole.pk)
        whole = same.first() or Import.objects.create(player_id=player, address=address)
        imported = report_of(whole)
        imported.unread += upload.unread
        whole.report, whole.hands = msgspec.to_builtins(imported), F("hands") + upload.count
        whole.retry_at = timezone.now() + _WAIT
        whole.save()
        for part in parts:
            part.whole = whole
            part.save()


def report_of(whole: Import) -> Imported:
    return msgspec.convert(whole.report, Imported)


def _players_with_work() -> set[int]:
    uncounted = Tournament.objects.filter(is_due(), is_counted=False)
    return {
        *Import.objects.due().values_list("player", flat=True),
        *uncounted.values_list("player", flat=True).distinct(),
    }


def _work_left(player: int) -> Iterator[Json]:
    due = Import.objects.due().filter(player=player)
    yield from ({"import": pk} for pk in due.values_list("pk", flat=True)[:1])
    if Tournament.objects.filter(is_due(), player=player, is_counted=False).exists():
        yield {"count": player}


def is_importing(player: int) -> bool:
    return any(_work_left(player))


def _import_or_count(inputs: Json) -> Iterator[Progress[None]]:
    until = time.monotonic() + _JOB_SECONDS
    if "count" in inputs:
        left = Tournament.objects.filter(is_due(), player=inputs["count"], is_counted=False)
    else:
        left = Import.objects.due().filter(pk=inputs["import"])  # type: ignore[assignment]
    while time.monotonic() < until and (first := left.first()):
        try:
            _store_a_part(first) if isinstance(first, Import) else count_whole(first.pk)
        except Exception:  # a fault of ours mustn't hold up the player's other work
            left.filter(pk=first.pk).update(retry_at=timezone.now() + _WAIT)
            raise
        yield Progress(0.5, None)


def _store_a_part(whole: Import) -> None:
    """A part leaves the queue in the transaction that stores its hands."""
    parts = whole.parts.order_by("pk")
    if not (part := parts.exclude(hands=0).first() or parts.first()):
        return
    pieces = msgspec.json.decode(zlib.decompress(part.pieces), type=list[Piece])
    batch = Batch.read(pieces, part.hero)
    with transaction.atomic():
        locked = Import.objects.select_for_update().filter(pk=whole.pk).first()
        if not (locked and parts.filter(pk=part.pk).delete()[0]):
            return
        imported = report_of(locked)
        try:
            batch.store(locked.player_id, imported, locked.address, locked.created)
        except InputError as error:
            imported.refusal = f"The import stopped there. {error}"
            parts.delete()
        locked.report = msgspec.to_builtins(imported)
        locked.save(update_fields=["report"])


IMPORTS = Kind(
    "imports",
    1,
    NoneType,
    _import_or_count,
    vars,
    "",
    backlog=Backlog(_players_with_work, _work_left),
)
