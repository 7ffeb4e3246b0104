"""Finished results, by the key of their work. Losing the cache costs only time."""

from contextlib import suppress
from typing import Any

from django.core.cache import cache

from apps.jobs.broker import AwayError, reaching_redis
from apps.jobs.kinds import Result, Work
from apps.jobs.models import Job, State

_KEPT_SECONDS = 24 * 3600


def recall(work: Work[Result]) -> Result | None:
    if stored := _cached(work.key):
        return work.kind.load(stored)
    done = Job.objects.filter(key=work.key, state=State.DONE).values_list("result", flat=True)
    if result := work.kind.load(done.first()):
        remember(work, result)
    return result


def remember(work: Work[Result], result: Result) -> None:
    with suppress(AwayError), reaching_redis("writing the cache"):
        cache.set(work.key, work.kind.store(result), _KEPT_SECONDS)


def _cached(key: str) -> Any:
    with suppress(AwayError), reaching_redis("reading the cache"):
        return cache.get(key)
    return None
