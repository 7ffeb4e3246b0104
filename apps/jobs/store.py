"""The one store of finished results, by the key of their work.

A result either ships with the site, or is kept in the database because something refers to it, or
is merely cached for a while. Losing the cache costs only time, and quick work does without the
database too.
"""

from collections.abc import Iterator
from contextlib import suppress

from django.core.cache import cache
from django.db import OperationalError

from apps.jobs.broker import AwayError, reaching_redis
from apps.jobs.kinds import Kind, Result, Work
from apps.jobs.models import Job, KeptResult, State
from pokermath.progress import Progress
from pokermath.storing import pack

_CACHED_SECONDS = 24 * 3600
_LARGEST_CACHED = 2**21  # bytes. A larger result is read from its job's row


def recall(work: Work[Result]) -> Result | None:
    """This release's answer, from wherever it is."""
    kind, same = work.kind, {"key": work.key, "version": work.kind.version}
    if packed := kind.shipped(work.key) or _cached(kind, work.key):
        return kind.unpack(packed)
    kept = KeptResult.objects.filter(**same).values_list("packed", flat=True)
    done = Job.objects.filter(**same, state=State.DONE).values_list("result", flat=True)
    try:
        found = kept.first() or done.first()
    except OperationalError:
        return None
    if found:
        _remember_packed(work, bytes(found))
    return kind.unpack(found)


def recall_or_run(work: Work[Result]) -> Iterator[Progress[Result]]:
    """Do one part of a larger job, unless its result is at hand."""
    return iter([Progress(1.0, result)]) if (result := recall(work)) else work.run()


def remember(work: Work[Result], result: Result) -> None:
    """Cache it. If an earlier model's answer is kept, this one is kept too."""
    _remember_packed(work, pack(result))


def _remember_packed(work: Work[Result], packed: bytes) -> None:
    if len(packed) <= _LARGEST_CACHED:
        with suppress(AwayError), reaching_redis("writing the cache"):
            cache.set(work.key, packed, _CACHED_SECONDS, version=work.kind.version)
    with suppress(OperationalError):
        if KeptResult.objects.filter(key=work.key, version__lt=work.kind.version).exists():
            _keep_packed(work.kind, work.key, packed)


def keep(work: Work[Result], result: Result) -> None:
    """For as long as something refers to its key."""
    if lasting_version(work) < work.kind.version:
        _keep_packed(work.kind, work.key, pack(result))


def _keep_packed(kind: Kind[Result], key: str, packed: bytes) -> None:
    row = KeptResult(key=key, version=kind.version, packed=packed)
    KeptResult.objects.bulk_create([row], ignore_conflicts=True)


def lasting_version(work: Work[Result]) -> int:
    """The latest model version whose answer ships or is kept; 0 if there is none."""
    if work.kind.shipped(work.key):
        return work.kind.version
    latest = max(
        KeptResult.objects.filter(key=work.key).values_list("version", flat=True), default=0
    )
    is_older = 0 < latest < work.kind.version
    return 0 if is_older and latest < work.oldest_version() else latest


def lasting_result(kind: Kind[Result], key: str, version: int) -> Result:
    """The answer that `lasting_version` found."""
    result = kind.unpack(
        kind.shipped(key) or KeptResult.objects.get(key=key, version=version).packed
    )
    assert result
    return result


def _cached(kind: Kind[Result], key: str) -> bytes | None:
    with suppress(AwayError), reaching_redis("reading the cache"):
        packed: bytes | None = cache.get(key, version=kind.version)
        return packed
    return None
