"""The embedded dispatcher. Its threads are daemons, so Ctrl-C never waits for a job."""

import logging
import os
import sys
import threading
import uuid
from functools import cache
from queue import SimpleQueue

from django.conf import settings
from django.db import connection

from apps.jobs.runner import Pool, run_job

logger = logging.getLogger(__name__)

_waiting: SimpleQueue[str] = SimpleQueue()
_starting = threading.Lock()


def submit(job_id: str) -> None:
    with _starting:
        _start_threads()
    _waiting.put(job_id)


@cache
def _start_threads() -> None:
    pool = Pool(uuid.uuid4().hex, settings.JOB_THREADS, submit)
    for number in range(pool.long_slots + 1):
        threading.Thread(target=_work, args=[pool], name=f"job-{number}", daemon=True).start()


def _work(pool: Pool) -> None:
    if sys.platform == "linux":  # only there does this leave the pages' threads alone
        os.nice(10)
    while job_id := _waiting.get():
        try:
            run_job(job_id, pool)
        except Exception:  # the database is away; the job goes silent and is revived later
            logger.exception("Job %s couldn't be run", job_id)
        finally:
            connection.close()
