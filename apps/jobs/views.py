from uuid import UUID

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import trigger_client_event

from apps.jobs.answers import stop_if_asked
from apps.jobs.dispatch import watch
from apps.jobs.kinds import KINDS, Json
from apps.jobs.models import Job, State
from apps.players.visitors import known_visitor
from apps.web.replies import api_view

_MOST_ENDED = 5


@never_cache
@api_view
def job_api(request: HttpRequest, job_id: UUID) -> HttpResponse:
    return JsonResponse(_describe(_polled(job_id)))


@api_view
@require_POST
def stop_api(request: HttpRequest, job_id: UUID) -> HttpResponse:
    Job.objects.filter(pk=job_id).stop()
    return JsonResponse(_describe(_polled(job_id)))


@never_cache
@require_safe
def progress(request: HttpRequest, job_id: UUID) -> HttpResponse:
    """Show the bar and the running estimate. At the end, the tool's own form fetches the answer."""
    job = Job.objects.filter(pk=job_id).first()
    if not job or not job.is_unfinished:
        return trigger_client_event(HttpResponse(status=204), "job-ended")
    watch(job)
    part = "bar" if "brief" in request.GET else "progress"
    return render(request, f"jobs/job.html#{part}", {"job": job})


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def own_jobs(request: HttpRequest) -> HttpResponse:
    """List a visitor's jobs by their cookie alone, since an address may be shared."""
    visitor = known_visitor(request)
    own = Job.objects.filter(visitor=visitor).defer("result") if visitor else Job.objects.none()
    if request.method == "POST":
        stop_if_asked(request, own)
        return redirect("jobs")
    running = own.unfinished().watched().order_by("created")  # those that count toward the limit
    for job in running:
        watch(job)
    context = {
        "running": list(running),
        # One that ends while the list is open mustn't take its link away with it.
        "ended": list(own.finished().order_by("-watched")[:_MOST_ENDED]),
        "most": settings.JOBS_PER_VISITOR,
        "unwatched_seconds": settings.JOB_UNWATCHED_SECONDS,
    }
    return render(request, "jobs/jobs.html", context)


def _polled(job_id: UUID) -> Job:
    job = get_object_or_404(Job, pk=job_id)
    watch(job)
    return job


def _describe(job: Job) -> Json:
    body: Json = {"state": job.state, "progress": job.progress}
    if job.state == State.FAILED:
        body["error"] = job.error
    elif best := job.best:
        body["result"] = {**KINDS[job.kind].reply(best, **job.reply_options), "notes": job.notes}
    return body
