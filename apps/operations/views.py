import logging

from django.conf import settings
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse, JsonResponse

from apps.jobs.broker import AwayError, live_workers
from apps.jobs.models import Job

logger = logging.getLogger(__name__)


def health(request: HttpRequest) -> HttpResponse:
    report: dict[str, object] = {
        "database": "ok",
        "broker": "embedded",
        "workers": settings.JOB_THREADS,
    }
    try:
        report["jobs"] = Job.objects.unfinished().watched().count()
    except DatabaseError as error:
        logger.error("The database failed its health check: %r", error)
        report["database"] = "down"
    if settings.REDIS_URL:
        try:
            report |= {"broker": "ok", "workers": live_workers()}
        except AwayError:
            report |= {"broker": "down", "workers": 0}
    status = "down" if report["database"] == "down" else "ok" if report["workers"] else "degraded"
    # Pages work without workers, so a probe that would restart the site asks only about pages.
    passing = ("ok", "degraded") if request.META.get("QUERY_STRING") == "pages" else ("ok",)
    code = 200 if status in passing else 503
    return JsonResponse(
        {"status": status, **report}, status=code, headers={"Cache-Control": "no-store"}
    )
