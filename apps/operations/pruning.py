"""Deleting what has outlived its use. Each web process does it hourly, so nothing needs scheduling."""

import logging
import threading
import time
from datetime import timedelta

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import connection
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from apps.jobs.models import Job, KeptResult
from apps.players.models import Player, ThrottledAttempt
from apps.saved.models import SavedSolve
from apps.trainer.models import Attempt, DrillTable, MissedHand, Round, TableUse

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
    unplayed = ~Exists(Attempt.objects.filter(table=OuterRef("pk")))
    unreviewed = ~Exists(MissedHand.objects.filter(table=OuterRef("pk")))
    DrillTable.objects.filter(unplayed, unreviewed, started__lt=long_ago - timedelta(days=1)).only(
        "pk"
    ).delete()
    TableUse.objects.filter(player=None, created__lt=long_ago - timedelta(days=1)).delete()
    undrilled = ~Exists(DrillTable.objects.filter(solution_key=OuterRef("key")))
    unsaved = ~Exists(SavedSolve.objects.filter(key=OuterRef("key")))
    renewed = KeptResult.objects.filter(key=OuterRef("key"), version__gt=OuterRef("version"))
    KeptResult.objects.filter(
        (undrilled & unsaved) | Exists(renewed), created__lt=kept_since
    ).delete()
    Player.objects.filter(
        user=None, round=None, missedhand=None, tournament=None, saved=None, created__lt=long_ago
    ).delete()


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
