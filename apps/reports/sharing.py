"""Sharing a quick report's flops among Celery workers.

The report's own job solves its flops from the first. Background jobs on other workers solve them from
the last, and leave them in the cache for it. If one is lost, the report simply solves that flop itself.
"""

from collections.abc import Iterator
from contextlib import suppress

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
    return ({"report": key, "from_last": at} for at in range(count) if not _cached(key, at))


def leave(key: str, from_last: int, summary: FlopSummary) -> None:
    with suppress(AwayError), reaching_redis("sharing a flop"):
        cache.set(f"{key}:{from_last}", pack(summary), _KEPT_SECONDS, version=MODEL_VERSION)


class SharedFlops:
    """Each call gives the flops that have been left since the last."""

    def __init__(self, key: str) -> None:
        self._key, self._taken = key, 0

    def __call__(self) -> Iterator[FlopSummary]:
        while settings.REDIS_URL and (packed := _cached(self._key, self._taken)):
            self._taken += 1
            yield unpack(packed, FlopSummary)


def _cached(key: str, from_last: int) -> bytes | None:
    with suppress(AwayError), reaching_redis("reading a shared flop"):
        packed: bytes | None = cache.get(f"{key}:{from_last}", version=MODEL_VERSION)
        return packed
    return None
