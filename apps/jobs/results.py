"""Finished results, by the key of their work. Losing the cache costs only time."""

import logging
from typing import Any

from django.core.cache import cache

from apps.jobs.kinds import Result, Work
from apps.jobs.models import Job, State

logger = logging.getLogger(__name__)

_KEPT_SECONDS = 24 * 3600


def recall(work: Work[Result]) -> Result | None:
    if stored := _cached(work.key):
        return work.kind.load(stored)
    done = Job.objects.filter(key=work.key, state=State.DONE).values_list("result", flat=True)
    if result := work.kind.load(done.first()):
        remember(work, result)
    return result


def remember(work: Work[Result], result: Result) -> None:
    try:
        cache.set(work.key, work.kind.store(result), _KEPT_SECONDS)
    except Exception as error:  # whatever the backend raises
        logger.warning("The cache couldn't be written: %r", error)


def _cached(key: str) -> Any:
    try:
        return cache.get(key)
    except Exception as error:
        logger.warning("The cache couldn't be read: %r", error)
        return None
