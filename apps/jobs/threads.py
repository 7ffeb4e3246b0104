"""The embedded dispatcher. Its threads are daemons, so Ctrl-C never waits for a job."""

import logging
import threading
from functools import cache
from queue import SimpleQueue

from django.conf import settings
from django.db import connection

from apps.jobs.runner import run_job

logger = logging.getLogger(__name__)

_waiting: SimpleQueue[str] = SimpleQueue()
_starting = threading.Lock()


def submit(job_id: str) -> None:
    with _starting:
        _start_threads()
    _waiting.put(job_id)


@cache
def _start_threads() -> None:
    for number in range(settings.JOB_THREADS):
        threading.Thread(target=_work, name=f"job-{number}", daemon=True).start()


def _work() -> None:
    while job_id := _waiting.get():
        try:
            run_job(job_id)
        except Exception:  # the database is away; the job goes silent and is revived later
            logger.exception("Job %s couldn't be run", job_id)
        finally:
            connection.close()
