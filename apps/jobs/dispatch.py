"""Getting jobs to whatever runs them: Celery workers if REDIS_URL is set, else threads."""

import logging
import threading
import time
from contextlib import suppress
from datetime import timedelta
from functools import cache
from typing import Any

from django.conf import settings
from django.db import OperationalError, close_old_connections
from django.utils import timezone

from apps.jobs import threads
from apps.jobs.broker import AwayError, live_workers, submit, waiting_messages
from apps.jobs.kinds import KINDS, Kind
from apps.jobs.models import Job, State

logger = logging.getLogger(__name__)

_RESEND_AFTER = timedelta(seconds=2)
_TEND_SECONDS = 3


class UnavailableError(Exception):
    """Long work can't be taken just now. The message is for the visitor."""

    def __init__(self, message: str, status: int = 503, retry_seconds: int = 30) -> None:
        super().__init__(message)
        self.status, self.retry_seconds = status, retry_seconds


def dispatch(job: Job) -> None:
    if not settings.REDIS_URL:
        threads.submit(str(job.pk))
        return
    try:
        # One short question first: Celery would try a frozen Redis several times over.
        if not live_workers():
            logger.warning("%s is queued, but no worker is running", job)
        submit(str(job.pk))
    except AwayError:
        raise UnavailableError(
            "Long calculations can't start just now, because the queue isn't answering. "
            "Try again in 30 seconds."
        ) from None


def watch(job: Job) -> None:
    """Someone is waiting for this job. Queue it again if its worker or its message seems lost."""
    if not job.is_unfinished:
        return
    same, now = Job.objects.filter(pk=job.pk), timezone.now()
    if now - job.watched > timedelta(seconds=settings.JOB_UNWATCHED_SECONDS / 10):
        same.update(watched=now)
    is_lost = job.state == State.RUNNING and job.is_silent and same.silent().requeue()
    if is_lost:
        logger.error("%s lost its worker on attempt %d, and is queued again", job, job.attempts)
    # A waiting job's message may have gone to a worker with no room, while another has some.
    waiting = same.filter(state=State.QUEUED, heartbeat__lt=now - _RESEND_AFTER)
    if is_lost or (job.state == State.QUEUED and waiting.update(heartbeat=now)):
        with suppress(UnavailableError, AwayError):
            # While messages wait, no worker is free, and one more would only wait too.
            if not (settings.REDIS_URL and waiting_messages()):
                dispatch(job)


def resume_jobs() -> None:
    """Pick up what the embedded server was doing when it ended. Celery workers outlive it."""
    if not settings.REDIS_URL:
        Job.objects.requeue()
        Job.objects.unfinished().update(watched=timezone.now())
        for job in Job.objects.unfinished().order_by("created").only("pk"):
            dispatch(job)


def tend(kind: Kind[Any], player: int) -> None:
    """Watch a player's background jobs, and queue more from their backlog if there is room."""
    for job in Job.objects.unfinished().filter(kind=kind.name, owner=str(player)):
        watch(job)
    with suppress(UnavailableError):  # they stay queued, for `watch` to send
        for job in Job.objects.top_up(kind, player):
            dispatch(job)


def tend_all() -> None:
    for kind in KINDS.values():
        if kind.backlog:
            owners = Job.objects.unfinished().filter(kind=kind.name).values_list("owner", flat=True)
            for player in {*kind.backlog.players(), *map(int, owners)}:
                tend(kind, player)


@cache
def keep_tending() -> None:
    """Stand in for a visitor, since nobody polls a background job."""
    threading.Thread(target=_tend_for_ever, name="tend", daemon=True).start()


def _tend_for_ever() -> None:
    while True:
        time.sleep(_TEND_SECONDS)
        try:
            tend_all()
        except OperationalError:
            pass  # /healthz reports a database that is away
        except Exception:
            logger.exception("Tending failed")
        finally:
            close_old_connections()  # a new one costs PostgreSQL more than the tending does
