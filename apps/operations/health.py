"""/healthz."""

import logging
import time
from functools import lru_cache

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import Error
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils import timezone

from apps.jobs.broker import AwayError, live_workers
from apps.jobs.models import Job
from apps.review.batch import count_faults

logger = logging.getLogger(__name__)


def check_writes() -> None:
    """Or raise a database error. The row is a session that has expired, so pruning takes it."""
    row = Session(session_key="healthz", expire_date=timezone.now())
    Session.objects.bulk_create(
        [row], update_conflicts=True, unique_fields=["pk"], update_fields=["expire_date"]
    )


@lru_cache(maxsize=1)
def _check_writes_once(tenth_of_a_second: int) -> None:
    """No rate limit covers /healthz, and a flood of it mustn't hold up the site's own writes."""
    check_writes()


def health(request: HttpRequest) -> HttpResponse:
    report: dict[str, object] = {
        "database": "down",
        "broker": "embedded",
        "workers": settings.JOB_THREADS,
    }
    try:
        report["jobs"] = Job.objects.unfinished().watched().count()
        report["grading_faults"] = count_faults()
        report["database"] = "unwritable"
        _check_writes_once(int(time.monotonic() * 10))
        report["database"] = "ok"
    except Error as error:
        logger.error("The database failed its health check: %r", error)
    if settings.REDIS_URL:
        try:
            report |= {"broker": "ok", "workers": live_workers()}
        except AwayError:
            report |= {"broker": "down", "workers": 0}
    is_working = report["workers"] and not report.get("grading_faults")
    status = "down" if report["database"] != "ok" else "ok" if is_working else "degraded"
    # Pages work without workers, so a probe that would restart the site asks only about pages.
    passing = ("ok", "degraded") if request.META.get("QUERY_STRING") == "pages" else ("ok",)
    code = 200 if status in passing else 503
    return JsonResponse(
        {"status": status, **report}, status=code, headers={"Cache-Control": "no-store"}
    )
