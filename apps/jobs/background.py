"""Work that goes on with nobody watching, a few seconds at a time, in slots that no visitor wants.

Its owner gets a few lanes. A lane is a long job that does one piece, and is then queued again behind
everyone else. What is left to do is the tool's to record, so a lost lane loses only its piece.
"""

import logging
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache

from django.conf import settings
from django.db import OperationalError, connection

from apps.jobs.dispatch import UnavailableError, dispatch, watch
from apps.jobs.kinds import Json, Kind, Piece
from apps.jobs.models import Job, one_at_a_time
from pokermath.progress import Progress

logger = logging.getLogger(__name__)

LANES = max(4, settings.JOB_THREADS)
_TEND_SECONDS = 3

_BACKLOGS: list["Backlog"] = []


@dataclass(frozen=True)
class Backlog:
    """Make it in a module that the app's `ready` imports, for workers."""

    name: str
    owners: Callable[[], Iterable[int]]  # those who have pieces left
    do_piece: Callable[[int, int], Iterator[Progress[Piece]]]  # for an owner, in a lane

    def __post_init__(self) -> None:
        _BACKLOGS.append(self)
        Kind(self.name, 1, Piece, self._run, vars, "")

    def _run(self, inputs: Json) -> Iterator[Progress[Piece]]:
        return self.do_piece(inputs["owner"], inputs["lane"])

    def wake(self, owner: int) -> None:
        """Start any lane that is missing, and send again any that seems lost."""
        lanes = Job.objects.unfinished().filter(kind=self.name, owner=str(owner))
        with one_at_a_time():
            found = list(lanes)
            new = Job.objects.bulk_create(
                Job(
                    kind=self.name,
                    inputs={"owner": owner, "lane": lane},
                    owner=str(owner),
                    is_long=True,
                    is_background=True,
                )
                for lane in set(range(LANES)) - {job.inputs["lane"] for job in found}
            )
        with suppress(UnavailableError):  # they stay queued, for `watch` to send
            for job in new:
                dispatch(job)
        for job in found:
            watch(job)


@cache
def keep_tending() -> None:
    """In each process that runs jobs. Nobody polls a lane, so this stands in for them."""
    threading.Thread(target=_tend, name="tend", daemon=True).start()


def _tend() -> None:
    while True:
        time.sleep(_TEND_SECONDS)
        try:
            for backlog in _BACKLOGS:
                for owner in backlog.owners():
                    backlog.wake(owner)
        except OperationalError:
            pass  # /healthz reports a database that is away
        except Exception:
            logger.exception("Tending failed")
        finally:
            connection.close()
