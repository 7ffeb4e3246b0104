"""Taking a job on, unless its visitor or the queue has enough already."""

from django.conf import settings
from django.db.models import Count, Q
from django.http import HttpRequest
from django.utils.crypto import salted_hmac

from apps.jobs.dispatch import UnavailableError, dispatch
from apps.jobs.kinds import Result, Work
from apps.jobs.models import Job, one_at_a_time
from apps.players.visitors import SHARING_AN_ADDRESS, address_of

SHORT_SECONDS = 10
_LONGEST_LINK = 32 * 1024  # so that a job's row stays small, whatever was typed


def start_job(
    request: HttpRequest,
    work: Work[Result],
    visitor: str = "",
    link: str = "",
    notes: list[str] | None = None,
) -> Job:
    """Or raise UnavailableError. Without a cookie, as in the API, the visitor is the address."""
    address = salted_hmac("job", address_of(request), algorithm="sha256").hexdigest()[:32]
    with one_at_a_time():
        if (twin := own_job(visitor, work)) and twin.is_unfinished:  # from a double click
            return twin
        counts = (
            Job.objects.unfinished()
            .watched()
            .filter(is_background=False)
            .aggregate(
                own=Count("pk", Q(owner=visitor or address)),
                at_address=Count("pk", Q(address=address)),
                alike=Count("pk", Q(is_long=work.seconds > SHORT_SECONDS)),
            )
        )
        _check(**counts)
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
            is_long=work.seconds > SHORT_SECONDS,
        )
    try:
        dispatch(job)
    except UnavailableError:
        job.delete()
        raise
    return job


def own_job(visitor: str, work: Work[Result]) -> Job | None:
    """The visitor's latest for this work."""
    own_jobs = Job.objects.filter(key=work.key, version=work.kind.version, visitor=visitor)
    return own_jobs.order_by("created").last() if visitor else None


def _check(own: int, at_address: int, alike: int) -> None:
    most = settings.JOBS_PER_VISITOR
    if own >= most or at_address >= most * SHARING_AN_ADDRESS:
        whose = "You have" if own >= most else "Your network has"
        raise UnavailableError(
            f"{whose} as many calculations running as this site allows. "
            "Stop one, or try again in 10 seconds.",
            status=429,
            retry_seconds=10,
        )
    # Long and short jobs are counted apart, so a queue full of one kind doesn't shut out the other.
    if alike >= settings.JOB_QUEUE:
        raise UnavailableError("The queue of calculations is full. Try again in 30 seconds.")
