"""A coach's own lessons: making them, editing them, and reading their results."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate, ParamSpec

from django.contrib import messages
from django.core.paginator import Paginator
from django.db import transaction
from django.db.models import Count, QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from apps.lessons.allowance import check_room
from apps.lessons.building import add_step, kind_of, move_step
from apps.lessons.forms import LessonForm, NewStepForm, StepForm
from apps.lessons.models import Lesson, Step
from apps.lessons.results import csv_lines, most_missed, records_of
from apps.players.identity import make_player, owned_by
from apps.players.quotas import hashed_address
from apps.players.sessions import ask_to_sign_in, has_changed_hands
from apps.saved.models import LONGEST_TITLE
from apps.saved.views import dialog
from apps.web.links import link, new_code
from apps.web.replies import go_to
from apps.web.views import error_reply
from pokermath.errors import InputError

_Arguments = ParamSpec("_Arguments")
_STUDENTS_A_PAGE = 100
_SIGNED_OUT = "You are signed out. Copy your note, sign in, and send it again."
_any_method = require_http_methods(["GET", "HEAD", "POST"])


def _own(request: HttpRequest) -> QuerySet[Lesson]:
    is_own = owned_by(request, "coach") if request.user.is_authenticated else None
    return Lesson.objects.filter(is_own).order_by("-created") if is_own else Lesson.objects.none()


def _unsaved(request: HttpRequest, cause: str) -> HttpResponse | None:
    """Hand back a note that has nowhere to go. Back wouldn't, since its page is never cached."""
    text = request.POST.get("text") or request.POST.get("note-text")
    if not text or "delete" in request.POST:
        return None
    return render(request, "lessons/unsaved.html", {"cause": cause, "text": text}, status=409)


def _for_its_coach(
    view: Callable[Concatenate[HttpRequest, Lesson, _Arguments], HttpResponseBase],
) -> Callable[..., HttpResponseBase]:
    """Someone else's lesson looks like one that is deleted, which gives nothing away."""

    @wraps(view)
    def checked(request: HttpRequest, lesson_id: int, **kwargs: Any) -> HttpResponseBase:
        if not request.user.is_authenticated:
            return _unsaved(request, _SIGNED_OUT) or redirect(link("sign-in", next=request.path))
        if not (lesson := _own(request).filter(pk=lesson_id).first()):
            if request.POST.get("action") == "delete":  # the second half of a double click
                return redirect("lessons")
            cause = "It has been deleted, or it belongs to another account."
            return _unsaved(request, f"That lesson isn't here. {cause}") or error_reply(
                request, 404, "That lesson isn't here", cause, ("Lessons", link("lessons"))
            )
        return view(request, lesson, **kwargs)  # type: ignore[call-arg]

    return never_cache(checked)


def _new_lesson(request: HttpRequest, title: str) -> Lesson:
    """A draft with that title is taken to be from the first half of a double click."""
    new = Lesson(coach=make_player(request), title=title, address=hashed_address(request))
    if same := _own(request).filter(title=title, state=Lesson.State.DRAFT).first():
        return same
    check_room(new)
    new.save()
    return new


@never_cache
@_any_method
def lessons(request: HttpRequest) -> HttpResponse:
    form = LessonForm(request.POST if request.method == "POST" else None)
    if form.is_bound and (has_changed_hands(request) or not request.user.is_authenticated):
        return ask_to_sign_in(request, "no lesson was made", request.path)
    if form.is_valid():
        try:
            return redirect(_new_lesson(request, form.cleaned_data["title"]).editing_url)
        except InputError as error:
            form.add_error("title", str(error))
    is_open = Lesson.objects.filter(state=Lesson.State.OPEN)
    context = {
        "form": form,
        "own": _own(request).annotate(student_count=Count("students")),
        "listed": is_open.filter(is_listed=True).order_by("created"),
    }
    return render(request, "lessons/list.html", context, status=400 if form.errors else 200)


@csrf_exempt  # it only shows a form, so a tool's page needs no token
@require_POST
def ask_where(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        return ask_to_sign_in(request, "nothing was added", link("lessons"))
    initial = {
        # Without scripts, a stored hand's button sends its copy's link ahead of the page's own.
        "link": request.POST.getlist("link", [""])[0],
        "title": request.POST.get("title", "")[:LONGEST_TITLE],
        "lesson": _own(request).values_list("pk", flat=True).first(),
    }
    if kind_of(initial["link"]) == Step.Kind.HAND:  # type: ignore[arg-type]
        initial["title"] = "What do you do here?"  # the page's own would give the cost away
    return _adding_dialog(request, NewStepForm(_own(request), initial=initial))


def _adding_dialog(request: HttpRequest, form: NewStepForm) -> HttpResponse:
    context = {"form": form, "lessons": _own(request), "kind": kind_of(form["link"].value() or "")}
    return dialog(request, "lessons/add.html", context)


@require_POST
def add(request: HttpRequest) -> HttpResponse:
    form = NewStepForm(_own(request), request.POST)
    if not request.user.is_authenticated:
        for name in ("lesson", "new_lesson"):  # no lesson is theirs to choose
            form.errors.pop(name, None)
        form.add_error(None, _SIGNED_OUT)
    if not form.is_valid():
        return _adding_dialog(request, form)
    data = form.cleaned_data
    step = Step(
        kind=kind_of(data["link"]), title=data["title"], text=data["text"], link=data["link"]
    )
    if step.kind == Step.Kind.HAND and data["only_show"]:
        step.kind = Step.Kind.SPOT
    try:
        with transaction.atomic():
            step.lesson = (
                _new_lesson(request, data["new_lesson"]) if data["new_lesson"] else data["lesson"]
            )
            step = add_step(request, step)
    except InputError as error:
        form.add_error(None, str(error))
        return _adding_dialog(request, form)
    if step.asks:  # opening it deals its hands
        return go_to(request, step.get_absolute_url())
    return dialog(request, "lessons/added.html", {"step": step})


@_any_method
@_for_its_coach
def edit(request: HttpRequest, lesson: Lesson) -> HttpResponse:
    action, same = request.POST.get("action", ""), Lesson.objects.filter(pk=lesson.pk)
    naming = LessonForm(request.POST if action == "rename" else None, initial=vars(lesson))
    note = StepForm(request.POST if action == "note" else None, prefix="note")
    try:
        if naming.is_valid():
            same.update(title=naming.cleaned_data["title"])
        elif note.is_valid():
            add_step(request, Step(lesson=lesson, **note.cleaned_data))
        elif action == "delete":
            same.delete()
            messages.success(request, f"“{lesson}” is deleted, with its results.")
            return redirect("lessons")
        elif action:
            _change_its_link(request, lesson, action)
    except InputError as error:
        note.add_error(None, str(error)) if note.is_bound else messages.error(request, str(error))
    if request.method == "POST" and not (naming.errors or note.errors):
        return redirect(lesson.editing_url + "#steps" * note.is_bound)
    steps = list(
        lesson.steps.defer("link").annotate(hands=Count("questions")).order_by("order", "pk")
    )
    keys = [0, *(each.pk for each in steps), 0, 0]
    rows = [
        (each, keys[at], keys[at + 3]) for at, each in enumerate(steps)
    ]  # where Up and Down put it
    context = {"lesson": lesson, "rows": rows, "naming": naming, "note": note}
    return render(
        request, "lessons/edit.html", context, status=400 if request.method == "POST" else 200
    )


def _change_its_link(request: HttpRequest, lesson: Lesson, action: str) -> None:
    same = Lesson.objects.filter(pk=lesson.pk)
    if action == "open":
        undealt = lesson.steps.filter(kind__in=(Step.Kind.HAND, Step.Kind.DRILL), questions=None)
        if step := undealt.first():
            raise InputError(f"“{step}” has no hands yet. Open it to deal them, or delete it.")
        if not lesson.steps.exists():
            raise InputError("Add a step first.")
        same.update(state=Lesson.State.OPEN)
    elif action == "close":
        same.update(state=Lesson.State.CLOSED)
    elif action == "replace":
        same.filter(code=request.POST.get("code", "").replace("\0", "")).update(
            code=new_code(), is_listed=False
        )
        messages.success(request, "The old link no longer opens. The results are kept.")


@_any_method
@_for_its_coach
def edit_step(request: HttpRequest, lesson: Lesson, step_id: int) -> HttpResponse:
    """A step's hands never change, so its results stay for as long as it does."""
    back = redirect(f"{lesson.editing_url}#steps")
    if not (step := lesson.steps.filter(pk=step_id).first()):
        return _unsaved(request, "That step is deleted.") or back
    if "delete" in request.POST:
        step.delete()
        return back
    if (before := request.POST.get("before", "")[:18]).isdecimal():
        move_step(step, int(before))
        return redirect(f"{lesson.editing_url}#step-{step.pk}")
    form = StepForm(request.POST if request.method == "POST" else None, initial=vars(step))
    if form.is_valid():
        try:
            if (more := len(form.cleaned_data["text"]) - len(step.text)) > 0:
                check_room(lesson, more)
            lesson.steps.filter(pk=step.pk).update(**form.cleaned_data)
            return back
        except InputError as error:
            form.add_error("text", str(error))
    context = {"lesson": lesson, "step": step, "form": form}
    return render(request, "lessons/edit_step.html", context, status=400 if form.errors else 200)


@require_safe
@_for_its_coach
def results(request: HttpRequest, lesson: Lesson) -> HttpResponse:
    page = Paginator(lesson.students.all(), _STUDENTS_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "lesson": lesson,
        "page": page,
        "records": records_of(list(page)),
        "steps": lesson.steps.count(),
        "missed": most_missed(lesson),
    }
    return render(request, "lessons/results.html", context)


@require_safe
@_for_its_coach
def export(request: HttpRequest, lesson: Lesson) -> StreamingHttpResponse:
    headers = {"Content-Disposition": 'attachment; filename="pokerweb-lesson.csv"'}
    kind = "text/csv; charset=utf-8"
    return StreamingHttpResponse(csv_lines(lesson), content_type=kind, headers=headers)
