"""Short calls to Redis. While it is away, they fail at once instead of each waiting it out."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

from django.conf import settings

logger = logging.getLogger(__name__)

TASK = "pokerweb.run_job"
_REST_SECONDS = 2
_QUEUE = "celery"  # Celery's default: a list, with the newest message first
_WORKERS = "pokerweb:workers"
_WORKER_SILENCE_SECONDS = 10
_resting_until = 0.0


class AwayError(Exception):
    """Redis isn't answering."""


@contextmanager
def reaching_redis(task: str) -> Iterator[None]:
    global _resting_until
    if time.monotonic() < _resting_until:
        raise AwayError
    try:
        yield
    except Exception as error:  # redis, kombu and the socket each raise their own
        _resting_until = time.monotonic() + _REST_SECONDS
        logger.error("Redis failed while %s: %r", task, error)
        raise AwayError from error


@cache
def _client(url: str) -> Any:
    import redis  # slow to import, and most sites never need it

    return redis.Redis.from_url(url, **settings.REDIS_TIMEOUTS)


def live_workers() -> int:
    with reaching_redis("counting the workers"):
        since = time.time() - _WORKER_SILENCE_SECONDS
        return int(_client(settings.REDIS_URL).zcount(_WORKERS, since, "+inf"))


def report_alive(worker: str) -> None:
    with reaching_redis("reporting a worker"), _client(settings.REDIS_URL).pipeline() as pipeline:
        pipeline.zadd(_WORKERS, {worker: time.time()})
        pipeline.zremrangebyscore(_WORKERS, 0, time.time() - 3600)
        pipeline.execute()


def waiting_messages() -> int:
    with reaching_redis("measuring the queue"):
        return int(_client(settings.REDIS_URL).llen(_QUEUE))


@cache
def _publisher(url: str) -> Any:
    """Connect so as to give up at once, unlike a worker, since a visitor is waiting."""
    from celery import Celery  # slow to import, and most sites never need it

    app = Celery(broker=url, set_as_current=False, fixups=[])
    app.conf.broker_transport_options = {**settings.REDIS_TIMEOUTS, "max_retries": 0}
    return app


def submit(job_id: str, refusals: int = 0) -> None:
    """Tell the workers to look at a job, which so many have had no room for, or raise AwayError."""
    with reaching_redis(f"queueing job {job_id}"):
        _publisher(settings.REDIS_URL).send_task(
            TASK, [job_id, refusals], retry=False, ignore_result=True
        )
        # With no worker, messages would pile up for ever. Polling replaces any that is still wanted.
        with _client(settings.REDIS_URL).pipeline() as pipeline:
            pipeline.ltrim(_QUEUE, 0, 2 * settings.JOB_QUEUE)  # long jobs and short
            pipeline.expire(_QUEUE, settings.JOB_UNWATCHED_SECONDS)
            pipeline.execute()
