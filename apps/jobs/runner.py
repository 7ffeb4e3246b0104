"""Running one job. The thread pool and the Celery task both call `run_job`."""

import logging
import time
from typing import Any

from django.conf import settings
from django.utils import timezone

from apps.jobs.kinds import KINDS
from apps.jobs.models import Job, State
from pokermath.errors import InputError

logger = logging.getLogger(__name__)

MOST_ATTEMPTS = 3
# With a chunk of work on top, this is how long Stop takes to free the CPU.
_REPORT_SECONDS = 0.2
# The limit is on an estimate, which a slow or busy machine overruns.
_OVERRUN = 3


def run_job(job_id: str) -> None:
    """Does nothing unless the job is queued, so delivering it twice is harmless."""
    job = Job.objects.filter(pk=job_id, state=State.QUEUED).first()
    if not job or not _claim(job):
        return
    if job.attempts > MOST_ATTEMPTS:
        logger.error("%s lost its worker %d times", job, MOST_ATTEMPTS)
        _fail(job, f"The calculation was cut off {MOST_ATTEMPTS} times, so it was given up.")
        return
    try:
        _calculate(job)
    except InputError as error:
        _fail(job, str(error))
    except Exception:
        logger.exception("%s failed", job)
        _fail(job, "The calculation failed. The fault is ours, and it is in the server's log.")


def _claim(job: Job) -> bool:
    waiting = Job.objects.filter(pk=job.pk, state=State.QUEUED, attempts=job.attempts)
    job.attempts += 1
    return bool(
        waiting.update(state=State.RUNNING, attempts=job.attempts, heartbeat=timezone.now())
    )


def _calculate(job: Job) -> None:
    kind = KINDS[job.kind]
    started = reported = time.monotonic()
    best, written, fraction = None, None, 0.0
    for step in kind.run(job.inputs):
        best, fraction = step.best or best, max(step.fraction, fraction)
        if time.monotonic() - reported < _REPORT_SECONDS:
            continue
        reported = time.monotonic()
        news = {} if best is written else {"result": kind.store(best)}
        written = best
        if not _write(job, progress=fraction, **news):
            return
        if reported - started > _OVERRUN * settings.JOB_SECONDS:
            _fail(job, "The calculation ran far past this site's time limit.")
            return
    _write(job, state=State.DONE, progress=1.0, result=kind.store(best))


def _fail(job: Job, error: str) -> None:
    _write(job, state=State.FAILED, error=error, result=None)


def _write(job: Job, **changes: Any) -> bool:
    """False if the job was stopped, or if a later attempt has taken it over."""
    ours = Job.objects.filter(pk=job.pk, state=State.RUNNING, attempts=job.attempts)
    return bool(ours.update(heartbeat=timezone.now(), **changes))
