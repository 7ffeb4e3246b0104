"""Answering a request for work: from the cache, in the request, or with a job."""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Generic

from django.conf import settings
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import reverse

from apps.jobs.admission import own_job, start_job
from apps.jobs.dispatch import UnavailableError, watch
from apps.jobs.kinds import Result, Work
from apps.jobs.models import Job, JobQuerySet, State
from apps.jobs.store import lasting_result, lasting_version, recall, remember
from apps.players.visitors import is_robot, known_visitor, remember_visitor
from apps.web.figures import duration
from apps.web.forms import Request, ToolForm
from apps.web.replies import WHOLE_FORM, json_reply, refusal
from apps.web.visits import Visit
from pokermath.errors import InputError

QUICK_SECONDS = 0.3
# Work that was thought quick and has taken this long starts again as a job.
_PATIENCE_SECONDS = 2.0
# Work this short is no slower to redo than to look up.
_TRIVIAL_SECONDS = 0.005


@dataclass(frozen=True)
class Answer(Generic[Result]):
    """With no result, job or refusal, the work is waiting for the visitor to ask for it."""

    seconds: float
    result: Result | None = None
    job: Job | None = None  # unless it is done
    unavailable: UnavailableError | None = None
    old_version: int = 0  # of the model that gave a saved result, unless that is the current one

    @property
    def is_open(self) -> bool:
        """Whether the same link may soon show something else."""
        return bool(self.job or not self.result)


@dataclass(frozen=True)
class Asked:
    """Work that a page asked for, with any finished result and the version of its model."""

    work: Work[Any]
    result: Any
    version: int


def check_time_limit(seconds: float, cheaper_way: str, field: str | None = None) -> None:
    if seconds > settings.JOB_SECONDS:
        raise InputError(
            f"That would take about {duration(seconds)}, and this site allows a calculation "
            f"{duration(settings.JOB_SECONDS)}. {cheaper_way}",
            field,
        )


def api_answer(
    request: HttpRequest, form: ToolForm[Request], work_for: Callable[[Request], Work[Result]]
) -> HttpResponse:
    if not (asked := form.read()):
        return refusal(form.api_errors())
    work, notes = work_for(asked), form.notes
    if result := _at_once(work):
        return json_reply(work.kind.reply(result, **work.reply_options), notes)
    try:
        job = start_job(request, work, notes=notes)
    except UnavailableError as error:
        response = refusal({WHOLE_FORM: [str(error)]}, error.status)
        response["Retry-After"] = error.retry_seconds
        return response
    return JsonResponse({"job": reverse("job-api", args=[job.pk])}, status=202)


def page_answer(
    visit: Visit,
    work: Work[Result],
    link: str,
    *,
    eager: bool = False,
    ask_first: bool = False,
    only_as_job: bool = False,
) -> Answer[Result]:
    """Opening a link or pressing Calculate starts long work. Merely typing does only if `eager`.

    `link` leads back to the page, from the visitor's list of jobs.
    With `ask_first`, only the button does. With `only_as_job`, even quick work is a job.
    """
    stop_if_asked(visit.request, Job.objects.all())
    is_asked_for = "calculate" in visit.fields or eager or not (visit.is_live or ask_first)
    answer = _as_saved(visit, work) or _answer(visit, work, link, is_asked_for, only_as_job)
    finished = None if answer.job else answer.result
    visit.asked.append(Asked(work, finished, answer.old_version or work.kind.version))
    return answer


def _as_saved(visit: Visit, work: Work[Result]) -> Answer[Result] | None:
    """Give an earlier model's answer, until the visitor asks for the current one's."""
    if not visit.wants_saved_answer or "calculate" in visit.fields:
        return None
    version = lasting_version(work)
    if not 0 < version < work.kind.version or own_job(known_visitor(visit.request), work):
        return None
    return Answer(work.seconds, lasting_result(work.kind, work.key, version), old_version=version)


def _answer(
    visit: Visit, work: Work[Result], link: str, is_asked_for: bool, only_as_job: bool
) -> Answer[Result]:
    if result := recall(work) if only_as_job else _at_once(work):
        return Answer(work.seconds, result)
    request = visit.request
    job = own_job(known_visitor(request), work)
    if job and job.state == State.DONE:  # since the look in the cache
        return Answer(work.seconds, job.best)
    if job and (job.is_unfinished or "calculate" not in visit.fields):
        watch(job)
        return Answer(work.seconds, job.best if job.state == State.STOPPED else None, job)
    # Programs that fetch a link to preview it don't wait for its answer.
    if request.method == "HEAD" or is_robot(request) or not (is_asked_for and visit.may_start_jobs):
        return Answer(work.seconds)
    try:
        return Answer(work.seconds, job=start_job(request, work, remember_visitor(request), link))
    except UnavailableError as error:
        return Answer(work.seconds, unavailable=error)


def stop_if_asked(request: HttpRequest, jobs: JobQuerySet) -> None:
    """A Stop button posts its job's ID."""
    if "stop" in request.POST:
        with suppress(ValidationError):  # not an ID
            jobs.filter(pk=request.POST["stop"]).stop()


def _at_once(work: Work[Result]) -> Result | None:
    is_worth_keeping = work.seconds > _TRIVIAL_SECONDS
    result = recall(work) if is_worth_keeping else None
    if result or work.seconds > QUICK_SECONDS:
        return result
    deadline = time.monotonic() + _PATIENCE_SECONDS
    for step in work.run():
        if step.fraction < 1 and time.monotonic() > deadline:
            return None
        result = step.best
    if result and is_worth_keeping:
        remember(work, result)
    return result
