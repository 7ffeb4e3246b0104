"""Sharing a quick report's flops among Celery workers.

The report's own job solves its flops from the first. Background jobs take any idle slots, solve
them from the last, and leave them in the cache. If one is lost, the report solves that flop itself.
"""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.cache import cache

from apps.jobs.broker import AwayError, live_workers, reaching_redis
from apps.jobs.kinds import Json
from apps.jobs.models import Job, JobQuerySet, State
from pokermath.postflop.reports.report import FlopSummary
from pokermath.postflop.solver.iteration import MODEL_VERSION
from pokermath.storing import pack, unpack

KIND = "flop-report"
EVERYONE = 0  # the owner of the background jobs, since a report needs no player
_KEPT_SECONDS = 3600
_TAKEN = "taken"  # how many the report has taken up, so that listing the rest needn't read those


def running_reports() -> JobQuerySet:
    """An exact flop may need gigabytes, which a background job doesn't reserve, so it isn't shared."""
    return Job.objects.filter(kind=KIND, state=State.RUNNING, inputs__method="quick").heard()


def owners_with_work() -> list[int]:
    with suppress(AwayError):
        if settings.REDIS_URL and running_reports().exists() and live_workers() > 1:
            return [EVERYONE]
    return []


def flops_to_share(key: str, count: int) -> Iterator[Json]:
    """List the background jobs whose flops aren't in the cache yet."""
    places = range(_get(key, _TAKEN) or 0, count)
    return ({"report": key, "from_last": at} for at in places if not _get(key, at))


def leave(key: str, from_last: int, summary: FlopSummary) -> None:
    """Raise AwayError if it can't, so that the job fails and isn't at once run again."""
    with reaching_redis("sharing a flop"):
        cache.set(f"{key}:{from_last}", pack(summary), _KEPT_SECONDS, version=MODEL_VERSION)


class SharedFlops:
    """Each call gives the flops that have been left since the last."""

    def __init__(self, key: str) -> None:
        self._key, self._taken = key, 0
        self._said: int | None = None  # so that a new run overwrites the count of an earlier one

    def __call__(self) -> Iterator[FlopSummary]:
        if not settings.REDIS_URL:
            return
        while packed := _get(self._key, self._taken):
            self._taken += 1
            yield unpack(packed, FlopSummary)
        if self._said != self._taken:
            with suppress(AwayError), reaching_redis("counting the shared flops"):
                cache.set(
                    f"{self._key}:{_TAKEN}", self._taken, _KEPT_SECONDS, version=MODEL_VERSION
                )
                self._said = self._taken


def _get(key: str, part: int | str) -> Any:
    with suppress(AwayError), reaching_redis("reading a shared flop"):
        return cache.get(f"{key}:{part}", version=MODEL_VERSION)
    return None
