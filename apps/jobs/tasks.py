"""The Celery dispatcher."""

import os
import uuid
from contextlib import suppress
from functools import cache
from typing import Any

from celery import Celery, shared_task, signals
from django.conf import settings

from apps.jobs.broker import AwayError, reaching_redis, report_alive
from apps.jobs.runner import OVERRUN, Pool, run_job

_TASK = "pokerweb.run_job"
_pool = Pool()


def submit(job_id: str) -> None:
    """Or raise AwayError."""
    with reaching_redis(f"queueing job {job_id}"):
        _publisher(settings.REDIS_URL).send_task(_TASK, [job_id], retry=False, ignore_result=True)


@cache
def _publisher(url: str) -> Any:
    """A visitor is waiting, so unlike a worker's this connection gives up at once."""
    app = Celery(broker=url, set_as_current=False, fixups=[])
    app.conf.broker_transport_options = {**settings.REDIS_TIMEOUTS, "max_retries": 0}
    return app


def _run(job_id: str) -> None:
    with suppress(AwayError):  # the next job couldn't be sent for, but polling will revive it
        run_job(job_id, _pool)


def _name_the_pool(instance: Any, **_: Any) -> None:
    global _pool
    _pool = Pool(uuid.uuid4().hex, max(instance.concurrency - 1, 1), submit)


def _report_alive(**_: Any) -> None:
    with suppress(AwayError):
        report_alive(_pool.name)


def _give_way_to_pages(**_: Any) -> None:
    os.nice(10)


# The hard limit is for a job that is stuck between two reports, where it can't check its own.
shared_task(name=_TASK, time_limit=OVERRUN * settings.JOB_SECONDS + 60)(_run)
signals.celeryd_after_setup.connect(_name_the_pool)
signals.heartbeat_sent.connect(_report_alive)
signals.worker_process_init.connect(_give_way_to_pages)
