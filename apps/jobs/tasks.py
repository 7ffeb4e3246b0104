"""The Celery dispatcher."""

from functools import cache
from typing import Any

from celery import Celery, shared_task
from django.conf import settings

from apps.jobs.runner import run_job

_TASK = "pokerweb.run_job"

shared_task(name=_TASK)(run_job)


def submit(job_id: str) -> None:
    _publisher(settings.REDIS_URL).send_task(_TASK, [job_id], retry=False, ignore_result=True)


@cache
def _publisher(url: str) -> Any:
    """A visitor is waiting, so unlike a worker's this connection gives up at once."""
    app = Celery(broker=url, set_as_current=False, fixups=[])
    app.conf.broker_transport_options = {
        "socket_timeout": 0.5,
        "socket_connect_timeout": 0.5,
        "max_retries": 0,
    }
    return app
