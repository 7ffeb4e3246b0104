import uuid
from datetime import timedelta
from typing import Any

from django.db import models
from django.utils import timezone

from apps.jobs.kinds import KINDS

# A running job writes several times a second. After this long, its worker is taken to be dead.
SILENCE = timedelta(seconds=15)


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
        return self.unfinished().filter(heartbeat__lt=timezone.now() - SILENCE)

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
    notes = models.JSONField(default=list)
    visitor = models.CharField(max_length=32, blank=True)

    state = models.CharField(max_length=10, choices=State, default=State.QUEUED, db_index=True)
    progress = models.FloatField(default=0)
    result = models.JSONField(null=True)  # the best so far, until the job is done
    error = models.TextField(blank=True)

    attempts = models.PositiveSmallIntegerField(default=0)
    created = models.DateTimeField(default=timezone.now)
    heartbeat = models.DateTimeField(default=timezone.now)

    objects = JobQuerySet.as_manager()

    def __str__(self) -> str:
        return f"{self.kind} job {self.id}"

    @property
    def is_unfinished(self) -> bool:
        return self.state in UNFINISHED

    @property
    def is_silent(self) -> bool:
        return self.is_unfinished and self.heartbeat < timezone.now() - SILENCE

    @property
    def best(self) -> Any:
        """The result, or the estimate so far, as the engine's own type."""
        return KINDS[self.kind].load(self.result)

    @property
    def estimate_template(self) -> str:
        return KINDS[self.kind].estimate_template
