import uuid
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from itertools import islice
from typing import TYPE_CHECKING, Any

from django.conf import settings
from django.db import connection, models, transaction
from django.utils import timezone

from apps.jobs.kinds import KINDS, Kind
from pokermath.storing import key_of

if TYPE_CHECKING:
    _CharField = models.CharField[str, str]
else:
    _CharField = models.CharField

# A player's backlog has this many jobs queued or running, which is how many cores it can use.
BACKLOG_JOBS = max(4, settings.JOB_THREADS)
_ADVISORY_LOCK = 0x706F6B6572


def _ago(seconds: float) -> datetime:
    return timezone.now() - timedelta(seconds=seconds)


@contextmanager
def one_at_a_time() -> Iterator[None]:
    """Lock while jobs are counted and the count is acted on. SQLite takes turns already."""
    with transaction.atomic():
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_ADVISORY_LOCK])
        yield


class State(models.TextChoices):
    QUEUED = "queued"
    RUNNING = "running"
    DONE = "done"
    STOPPED = "stopped"
    FAILED = "failed"


UNFINISHED = (State.QUEUED, State.RUNNING)


class JobQuerySet(models.QuerySet["Job"]):
    """Each change of state is one conditional UPDATE, so of two that race exactly one wins."""

    def unfinished(self) -> "JobQuerySet":
        return self.filter(state__in=UNFINISHED)

    def silent(self) -> "JobQuerySet":
        """A running job writes several times a second, so these have lost their worker."""
        return self.unfinished().filter(heartbeat__lt=_ago(settings.JOB_SILENCE_SECONDS))

    def heard(self) -> "JobQuerySet":
        return self.filter(heartbeat__gte=_ago(settings.JOB_SILENCE_SECONDS))

    def finished(self) -> "JobQuerySet":
        return self.exclude(state__in=UNFINISHED)

    def watched(self) -> "JobQuerySet":
        is_recent = models.Q(watched__gte=_ago(settings.JOB_UNWATCHED_SECONDS))
        return self.filter(is_recent | models.Q(is_background=True))

    def unwatched(self) -> "JobQuerySet":
        return self.filter(watched__lt=_ago(settings.JOB_UNWATCHED_SECONDS), is_background=False)

    def in_line(self, is_long: bool) -> list["Job"]:
        """Return the waiting jobs, in the order that they should start.

        Short ones go oldest first. Of long ones, next is the oldest of whoever has fewest running.
        Background ones come after all the rest.
        """
        alike = self.filter(is_long=is_long).watched().only("owner", "memory_mb", "is_background")
        waiting = list(alike.filter(state=State.QUEUED).order_by("created"))
        if not is_long:
            return waiting
        held, turns = Counter(job.owner for job in alike.filter(state=State.RUNNING).heard()), {}
        for job in waiting:
            turns[job] = job.is_background, held[job.owner]
            held[job.owner] += 1
        return sorted(waiting, key=turns.__getitem__)

    def top_up(self, kind: Kind[Any], player: int) -> list["Job"]:
        """Queue the next jobs of a player's backlog, and return them. None is ever queued twice."""
        assert kind.backlog
        same = {"kind": kind.name, "owner": str(player), "is_long": True, "is_background": True}
        left = (
            Job(inputs=inputs, key=key_of(kind.name, inputs), **same)
            for inputs in kind.backlog.inputs(player)
        )
        with one_at_a_time():
            room = max(BACKLOG_JOBS - self.unfinished().filter(**same).count(), 0)
            taken = set(self.unfinished().filter(kind=kind.name).values_list("key", flat=True))
            return self.bulk_create(islice((job for job in left if job.key not in taken), room))

    def stop(self) -> int:
        return self.unfinished().update(state=State.STOPPED)

    def requeue(self) -> int:
        return self.unfinished().update(state=State.QUEUED, heartbeat=timezone.now())


class Job(models.Model):
    """A long calculation. The row is the truth; its ID alone lets a visitor poll and stop it."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    kind = models.CharField(max_length=30)
    inputs = models.JSONField()
    key = models.CharField(max_length=64, db_index=True)
    version = models.PositiveSmallIntegerField(default=1)  # of the kind's model
    notes = models.JSONField(default=list)
    reply_options = models.JSONField(default=dict, db_default={})
    link = models.TextField(blank=True, db_default="")  # back to its page, if it has one
    visitor = models.CharField(max_length=32, blank=True)
    # The visitor, or else the address. A background job's owner is its player's number.
    owner = models.CharField(max_length=32, blank=True)
    address = models.CharField(max_length=32, blank=True)  # hashed
    is_long = models.BooleanField(default=False)
    is_background = models.BooleanField(default=False, db_default=False)  # from a Backlog
    memory_mb = models.PositiveIntegerField(default=0)

    state = models.CharField(max_length=10, choices=State, default=State.QUEUED, db_index=True)
    progress = models.FloatField(default=0)
    result = models.BinaryField(null=True)  # packed; the best so far, until the job is done
    error = models.TextField(blank=True)

    attempts = models.PositiveSmallIntegerField(default=0)
    gave_way = models.PositiveSmallIntegerField(default=0)  # attempts that aren't held against it
    created = models.DateTimeField(default=timezone.now)
    heartbeat = models.DateTimeField(default=timezone.now)
    watched = models.DateTimeField(default=timezone.now)
    worker = models.CharField(max_length=32, blank=True)

    objects = JobQuerySet.as_manager()

    def __str__(self) -> str:
        return f"{self.kind} job {self.id}"

    @property
    def is_unfinished(self) -> bool:
        return self.state in UNFINISHED

    @property
    def is_silent(self) -> bool:
        return self.is_unfinished and self.heartbeat < _ago(settings.JOB_SILENCE_SECONDS)

    @property
    def place_in_queue(self) -> int:
        """Count from 1. A job that has just left the queue or come back to it is taken to be next."""
        line = Job.objects.in_line(self.is_long)
        return line.index(self) + 1 if self in line else 1

    @property
    def title(self) -> str:
        return KINDS[self.kind].title(self.inputs)

    @property
    def best(self) -> Any:
        """The result, or the estimate so far, as the engine's own type."""
        return KINDS[self.kind].unpack(self.result)

    @property
    def estimate_template(self) -> str:
        return KINDS[self.kind].estimate_template


class ResultKeyField(_CharField):
    """The key of a result. Pruning leaves a kept result alone while any such field holds its key."""

    def deconstruct(self) -> Any:
        """Be a plain CharField in migrations, which mustn't import this module."""
        name, _, args, options = super().deconstruct()
        return name, "django.db.models.CharField", args, options


class KeptResult(models.Model):
    """A result that outlives its job, because something such as a drill refers to its key."""

    key = models.CharField(max_length=64)
    version = models.PositiveSmallIntegerField()  # of the model that gave it
    packed = models.BinaryField()
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["key", "version"], name="one_result_a_version")
        ]

    def __str__(self) -> str:
        return f"Result {self.key[:8]}, version {self.version}"
