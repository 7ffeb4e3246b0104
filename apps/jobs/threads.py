"""The embedded dispatcher. Its threads are daemons, so Ctrl-C never waits for a job."""

import logging
import threading
import time
import uuid
from functools import cache
from queue import SimpleQueue

from django.conf import settings
from django.core.signals import request_finished, request_started
from django.db import connection

from apps.jobs.runner import Pool, run_job

logger = logging.getLogger(__name__)

_MOST_WAIT_SECONDS = 0.2

_waiting: SimpleQueue[str] = SimpleQueue()
_starting = threading.Lock()
_serving: set[int] = set()  # the threads that are answering a request


def submit(job_id: str) -> None:
    with _starting:
        _start_threads()
    _waiting.put(job_id)


@cache
def _start_threads() -> None:
    if settings.CORES <= settings.JOB_THREADS:  # else a core is always free
        request_started.connect(_note_request)
        request_finished.connect(_note_reply)
    pool = Pool(uuid.uuid4().hex, settings.JOB_THREADS, submit, _give_way)
    for number in range(pool.long_slots + 1):
        threading.Thread(target=_work, args=[pool], name=f"job-{number}", daemon=True).start()


def _give_way() -> None:
    """Between chunks, let pages go first. A lower priority would starve a thread that has the GIL."""
    deadline = time.monotonic() + _MOST_WAIT_SECONDS
    while _serving and time.monotonic() < deadline:
        time.sleep(0.01)


def _note_request(**_: object) -> None:
    _serving.add(threading.get_ident())


def _note_reply(**_: object) -> None:
    _serving.discard(threading.get_ident())


def _work(pool: Pool) -> None:
    while job_id := _waiting.get():
        try:
            run_job(job_id, pool)
        except Exception:  # the database is away; the job goes silent and is revived later
            logger.exception("Job %s couldn't be run", job_id)
        finally:
            connection.close()
