"""What a Celery worker runs."""

import os
import uuid
from contextlib import suppress
from typing import Any

from celery import shared_task, signals
from celery.utils.log import current_process_index
from django.conf import settings
from django.db import close_old_connections

from apps.jobs.broker import TASK, AwayError, live_workers, submit
from apps.jobs.dispatch import keep_tending
from apps.jobs.runner import OVERRUN, Pool, run_job

# A worker tells its processes of their pool through the environment, which spawned ones inherit too.
_POOL_NAME, _POOL_SLOTS = "POKERWEB_POOL_NAME", "POKERWEB_POOL_SLOTS"


def _run(job_id: str, refusals: int = 0) -> None:
    with suppress(AwayError):  # the next job couldn't be sent for, but polling will revive it
        pool = Pool(os.environ[_POOL_NAME], int(os.environ[_POOL_SLOTS]), submit)
        # Workers take messages in turn, so passing this one on reaches any worker that has room.
        if not run_job(job_id, pool) and refusals + 1 < live_workers():
            submit(job_id, refusals + 1)


def _check_the_connection(**_: Any) -> None:
    close_old_connections()  # as before a request, since PostgreSQL may have restarted


def _name_the_pool(instance: Any, **_: Any) -> None:
    os.environ[_POOL_NAME] = uuid.uuid4().hex
    os.environ[_POOL_SLOTS] = str(max(instance.concurrency - 1, 1))


def _give_way_to_pages(**_: Any) -> None:
    os.nice(10)


def _tend_backlogs(**_: Any) -> None:
    # One process does for a worker. If it dies, its replacement takes the same index.
    if not current_process_index(base=0):
        keep_tending()


# The hard limit is for a job that is stuck between two reports, where it can't check its own.
shared_task(name=TASK, time_limit=OVERRUN * settings.JOB_SECONDS + 60)(_run)
signals.task_prerun.connect(_check_the_connection)
signals.celeryd_after_setup.connect(_name_the_pool)
signals.worker_process_init.connect(_give_way_to_pages)
signals.worker_process_init.connect(_tend_backlogs)
