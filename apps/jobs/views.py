from uuid import UUID

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import trigger_client_event

from apps.core.replies import api_view
from apps.jobs.dispatch import watch
from apps.jobs.kinds import KINDS, Json
from apps.jobs.models import Job, State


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
    """The bar and running estimate. At the end, the tool's own form fetches the answer."""
    job = Job.objects.filter(pk=job_id).first()
    if not job or not job.is_unfinished:
        return trigger_client_event(HttpResponse(status=204), "job-ended")
    watch(job)
    return render(request, "jobs/job.html#progress", {"job": job})


def _polled(job_id: UUID) -> Job:
    job = get_object_or_404(Job, pk=job_id)
    watch(job)
    return job


def _describe(job: Job) -> Json:
    body: Json = {"state": job.state, "progress": job.progress}
    if job.state == State.FAILED:
        body["error"] = job.error
    elif best := job.best:
        body["result"] = {**KINDS[job.kind].reply(best), "notes": job.notes}
    return body
