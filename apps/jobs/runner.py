"""Running one job. The thread pool and the Celery task both call `run_job`."""

import logging
import threading
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

import psutil
from django.conf import settings
from django.db.models import F
from django.utils import timezone

from apps.jobs.kinds import KINDS
from apps.jobs.models import Job, JobQuerySet, State, one_at_a_time
from pokermath.errors import InputError
from pokermath.kernels.threads import using_threads

logger = logging.getLogger(__name__)

MOST_ATTEMPTS = 3
# With a chunk of work on top, this is how long Stop takes to free the CPU.
_REPORT_SECONDS = 0.2
_CHUNK_SECONDS = 0.03
# The limit is on an estimate, which a slow or busy machine overruns.
OVERRUN = 3
_MEMORY_SLACK = 1.2
# For this long, a slot goes straight from one background job to the next.
_MOST_BACKGROUND_SECONDS = 10

closing = threading.Event()  # the process is about to end


@dataclass(frozen=True)
class Pool:
    """The threads or processes of one worker. It has one more than long jobs may take."""

    name: str = ""
    long_slots: int = 1
    submit: Callable[[str], None] = lambda _: None
    give_way: Callable[[], None] = lambda: None


class _Cores:
    """How many threads a job may use: its part of the pool's long slots, as far as there are cores."""

    def __init__(self, pool: Pool) -> None:
        self._pool = pool
        self.share_out()

    def share_out(self) -> None:
        running = Job.objects.filter(state=State.RUNNING, worker=self._pool.name).heard().count()
        self._count = max(min(self._pool.long_slots, settings.CORES) // max(running, 1), 1)

    def __call__(self) -> int:
        return self._count


def run_job(job_id: str, pool: Pool = Pool()) -> bool:
    """Run the job only if it is queued, so that delivering it twice is harmless.

    Return False if it finds no room. It then stays queued, and is sent again when another ends.
    """
    job = Job.objects.filter(pk=job_id, state=State.QUEUED).first()
    until, is_dealt_with = time.monotonic() + _MOST_BACKGROUND_SECONDS, not job
    while job and _claim(job, pool):
        is_dealt_with = True
        _run(job, pool)
        if not job.is_background:
            break
        _replace_from_backlog(job, pool)
        # A message could go to a worker with no room, and leave this slot idle between jobs.
        following = _first_in_line()
        if not (following and following.is_background and time.monotonic() < until):
            break
        job = Job.objects.filter(pk=following.pk).first()
    if (not job or job.is_long) and (first := _first_in_line()) and _has_room(first, pool):
        pool.submit(str(first.pk))
    return is_dealt_with


def _replace_from_backlog(job: Job, pool: Pool) -> None:
    """Drop a background job that is done, and put its player's next at the back of the queue."""
    if Job.objects.filter(pk=job.pk, state=State.DONE).delete()[0]:
        # This slot goes on to one job by itself, so only any others need a message.
        for other in Job.objects.top_up(KINDS[job.kind], int(job.owner))[1:]:
            pool.submit(str(other.pk))


def _running(pool: Pool) -> list[Job]:
    running = Job.objects.filter(state=State.RUNNING, is_long=True, worker=pool.name).heard()
    return list(running.only("owner", "memory_mb", "is_background").order_by("created"))


def _has_room(job: Job, pool: Pool) -> bool:
    running = _running(pool)
    memory = sum(each.memory_mb for each in (job, *running))
    return not running or (len(running) < pool.long_slots and memory <= settings.JOB_MEMORY_MB)


def _first_in_line() -> Job | None:
    return next(iter(Job.objects.in_line(is_long=True)), None)


def _make_room(job: Job, pool: Pool) -> None:
    """Someone with several slots gives up their newest to someone with none. It starts again later."""
    running = _running(pool)
    held = Counter(each.owner for each in running)
    # A background job never takes the slot of one that somebody is waiting for.
    spare = [
        each for each in running if held[each.owner] > 1 and each.is_background >= job.is_background
    ]
    if spare and not held[job.owner] and len(running) == pool.long_slots:
        back = Job.objects.filter(pk=spare[-1].pk, state=State.RUNNING)
        back.update(state=State.QUEUED, gave_way=F("gave_way") + 1)


def _claim(job: Job, pool: Pool) -> bool:
    with one_at_a_time():
        if job.is_background and (first := _first_in_line()) and not first.is_background:
            return False
        if job.is_long:
            _make_room(job, pool)
            if not _has_room(job, pool):
                return False
        waiting = Job.objects.filter(pk=job.pk, state=State.QUEUED, attempts=job.attempts)
        job.attempts += 1
        claim = {"attempts": job.attempts, "worker": pool.name, "heartbeat": timezone.now()}
        return bool(waiting.update(state=State.RUNNING, **claim))


def _run(job: Job, pool: Pool) -> None:
    if job.attempts - job.gave_way > MOST_ATTEMPTS:
        _fail(job, f"The calculation was cut off {MOST_ATTEMPTS} times, so it was given up.")
        return
    try:
        with using_threads(cores := _Cores(pool)):
            _calculate(job, pool, cores)
    except InputError as error:
        _fail(job, str(error))
    except MemoryError:
        _fail(job, "The calculation ran out of memory. Try a smaller one.")
    except Exception:
        if closing.is_set():  # helper threads are refused from then on; the next start resumes it
            return
        logger.exception("%s raised an error", job)
        _fail(job, "The calculation failed. The fault is ours, and it is in the server's log.")


def _calculate(job: Job, pool: Pool, cores: _Cores) -> None:
    kind, process = KINDS[job.kind], psutil.Process()
    started = reported = resumed = time.monotonic()
    most_memory = process.memory_info().rss + settings.JOB_MEMORY_MB * 2**20 * _MEMORY_SLACK
    best, written, fraction = None, None, 0.0
    for step in kind.run(job.inputs):
        best, fraction = step.best or best, max(step.fraction, fraction)
        if time.monotonic() - resumed > _CHUNK_SECONDS:
            pool.give_way()
            resumed = time.monotonic()
        if time.monotonic() - reported < _REPORT_SECONDS:
            continue
        reported = time.monotonic()
        cores.share_out()
        news = {} if best is written else {"result": kind.pack(best)}
        written = best
        if not _ours(job).watched().update(heartbeat=timezone.now(), progress=fraction, **news):
            _ours(job).stop()  # if it is still ours, then nobody is watching
            return
        if reported - started > OVERRUN * settings.JOB_SECONDS:
            raise InputError("The calculation ran far past this site's time limit.")
        if process.memory_info().rss > most_memory:
            raise InputError("The calculation went past this site's memory limit.")
    _ours(job).update(state=State.DONE, progress=1.0, result=kind.pack(best))
    logger.info("%s is done", job)


def _fail(job: Job, error: str) -> None:
    logger.error("%s failed: %s", job, error)
    _ours(job).update(state=State.FAILED, error=error, result=None)


def _ours(job: Job) -> JobQuerySet:
    """Select the job, unless it has been stopped or a later attempt has taken it over."""
    return Job.objects.filter(pk=job.pk, state=State.RUNNING, attempts=job.attempts)
