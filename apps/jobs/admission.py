"""Taking a job on, unless its visitor or the queue has enough already."""

from django.conf import settings
from django.db.models import Q
from django.http import HttpRequest

from apps.jobs.dispatch import UnavailableError, dispatch
from apps.jobs.kinds import Result, Work
from apps.jobs.models import Job, JobQuerySet, one_at_a_time
from apps.players.quotas import Quota, hashed_address

SHORT_SECONDS = 10
_LONGEST_LINK = 32 * 1024  # so that a job's row stays small, whatever was typed
_TOO_MANY = (
    "as many calculations running as this site allows. Stop one, or try again in 10 seconds."
)


def _asked_for() -> JobQuerySet:
    return Job.objects.unfinished().watched().filter(is_background=False)


def _count(player: str = "", address: str = "") -> int:
    return _asked_for().filter(Q(owner=player) if player else Q(address=address)).count()


JOBS = Quota("JOBS_PER_VISITOR", _count, f"You have {_TOO_MANY}", f"Your network has {_TOO_MANY}")


def start_job(
    request: HttpRequest,
    work: Work[Result],
    visitor: str = "",
    link: str = "",
    notes: list[str] | None = None,
) -> Job:
    """Queue the work, or raise UnavailableError. With no cookie, the address is the visitor."""
    address, is_long = hashed_address(request), work.seconds > SHORT_SECONDS
    with one_at_a_time():
        if (twin := own_job(visitor, work)) and twin.is_unfinished:  # from a double click
            return twin
        if refusal := JOBS.refusal(visitor or address, address, adding=1):
            raise UnavailableError(refusal, status=429, retry_seconds=10)
        # Long and short jobs are counted apart, so that neither shuts the other out.
        if _asked_for().filter(is_long=is_long).count() >= settings.JOB_QUEUE:
            raise UnavailableError("The queue of calculations is full. Try again in 30 seconds.")
        job = Job.objects.create(
            kind=work.kind.name,
            inputs=work.inputs,
            key=work.key,
            version=work.kind.version,
            notes=notes or [],
            reply_options=work.reply_options,
            link=link if len(link) <= _LONGEST_LINK else "",
            visitor=visitor,
            owner=visitor or address,
            memory_mb=work.memory // 2**20,
            address=address,
            is_long=is_long,
        )
    try:
        dispatch(job)
    except UnavailableError:
        job.delete()
        raise
    return job


def own_job(visitor: str, work: Work[Result]) -> Job | None:
    """Return the visitor's latest job for this work."""
    own_jobs = Job.objects.filter(key=work.key, version=work.kind.version, visitor=visitor)
    return own_jobs.order_by("created").last() if visitor else None
