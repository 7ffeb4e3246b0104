"""A visitor's jobs, for the page that lists them."""

from apps.jobs.models import Job, JobQuerySet

_MOST_ENDED = 5


def jobs_page(own: JobQuerySet) -> dict[str, list[Job]]:
    """The running ones are those that count toward the visitor's limit."""
    own = own.defer("result")
    return {
        "running": list(own.unfinished().watched().order_by("created")),
        # One that ends while the list is open mustn't take its link away with it.
        "ended": list(own.finished().order_by("-watched")[:_MOST_ENDED]),
    }
