"""Deleting what has outlived its use. Each web process does it hourly, so nothing needs scheduling."""

import logging
import threading
import time
from datetime import timedelta
from typing import Any

from django.apps import apps
from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import connection
from django.db.models import CASCADE, PROTECT, Exists, Model, OuterRef, Q
from django.utils import timezone

from apps.jobs.models import Job, KeptResult, ResultKeyField
from apps.players.models import Player, ThrottledAttempt
from apps.trainer.models import DrillTable, Round, TableUse

logger = logging.getLogger(__name__)

_ROUND_DAYS = 7
_next_at = time.monotonic() + 600


def prune() -> None:
    now = timezone.now()
    Job.objects.unfinished().unwatched().stop()
    kept_since = now - timedelta(hours=settings.JOB_KEPT_HOURS)
    Job.objects.finished().filter(heartbeat__lt=kept_since).delete()
    Session.objects.filter(expire_date__lt=now).delete()
    ThrottledAttempt.objects.expired().delete()

    # History stays. What goes is what never became history.
    long_ago = now - timedelta(days=_ROUND_DAYS)
    Round.objects.filter(created__lt=long_ago, answered=0).delete()
    Round.objects.filter(Q(is_over=False) | ~Q(targets=[]), created__lt=long_ago).close()
    longer_ago = long_ago - timedelta(days=1)
    unplayed = _unused(_links_to(DrillTable, PROTECT))
    DrillTable.objects.filter(unplayed, started__lt=longer_ago).only("pk").delete()
    TableUse.objects.filter(player=None, created__lt=longer_ago).delete()
    empty = _unused(_links_to(Player, PROTECT, CASCADE))
    Player.objects.filter(empty, user=None, created__lt=long_ago).delete()

    unwanted = _unused(
        [field for field in _all_fields() if isinstance(field, ResultKeyField)], "key"
    )
    renewed = KeptResult.objects.filter(key=OuterRef("key"), version__gt=OuterRef("version"))
    KeptResult.objects.filter(unwanted | Exists(renewed), created__lt=kept_since).delete()


def _all_fields() -> list[Any]:
    return [field for model in apps.get_models() for field in model._meta.fields]


def _links_to(model: type[Model], *on_delete: Any) -> list[Any]:
    """Return the foreign keys to a model, in any app, that act in one of these ways on a deletion."""
    links = (field for field in _all_fields() if field.related_model is model)
    return [field for field in links if field.remote_field.on_delete in on_delete]


def _unused(fields: list[Any], column: str = "pk") -> Q:
    """Select the rows whose column appears in none of these fields."""
    users = (field.model.objects.filter(**{field.name: OuterRef(column)}) for field in fields)
    return Q(*(~Exists(rows) for rows in users))


def prune_when_due(**_: object) -> None:
    global _next_at
    if time.monotonic() > _next_at:
        _next_at = time.monotonic() + 3600
        threading.Thread(target=_prune_aside, name="prune", daemon=True).start()


def _prune_aside() -> None:
    try:
        prune()
    except Exception:
        logger.exception("Pruning failed")
    finally:
        connection.close()
