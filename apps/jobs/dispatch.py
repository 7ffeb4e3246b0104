"""Getting jobs to whatever runs them: Celery workers if REDIS_URL is set, else threads."""

import logging
from contextlib import suppress

from django.conf import settings

from apps.jobs import threads
from apps.jobs.models import Job

logger = logging.getLogger(__name__)


class UnavailableError(Exception):
    """Long work can't be taken just now. The message is for the visitor."""

    status = 503
    retry_seconds = 30


def dispatch(job: Job) -> None:
    if not settings.REDIS_URL:
        threads.submit(str(job.pk))
        return

    from apps.jobs import tasks  # Celery is slow to import, and most sites never need it

    try:
        tasks.submit(str(job.pk))
    except Exception as error:  # kombu, redis and the socket each raise their own
        logger.error("%s couldn't be queued in Redis: %r", job, error)
        raise UnavailableError(
            "Long calculations can't start just now, because the queue isn't answering. "
            "Try again in half a minute."
        ) from error


def revive_if_silent(job: Job) -> None:
    """Queue a job again if its worker or its message seems lost. Whoever polls it calls this."""
    if job.is_silent and Job.objects.filter(pk=job.pk).silent().requeue():
        with suppress(UnavailableError):
            dispatch(job)


def resume_jobs() -> None:
    """Pick up what the embedded server was doing when it ended. Celery workers outlive it."""
    if not settings.REDIS_URL:
        Job.objects.requeue()
        for job in Job.objects.unfinished().order_by("created").only("pk"):
            dispatch(job)
