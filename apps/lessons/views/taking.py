"""A lesson, as whoever has its link takes it."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.response import TemplateResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from apps.icm.views import example
from apps.jobs.store import recall
from apps.lessons.allowance import STUDYING
from apps.lessons.building import example_slug
from apps.lessons.dealing import deal_drill, deal_hand, drill_at, hand_at, real_question
from apps.lessons.forms import NameForm
from apps.lessons.models import Answer, Lesson, Step, Student
from apps.lessons.results import records_of
from apps.lessons.studying import Attendance, PosedHand
from apps.players.identity import find_player, make_player
from apps.players.quotas import hashed_address
from apps.review.hand_work import hand_work
from apps.saved.opening import open_link
from apps.trainer.views.preparing import solve_tables, waiting_page
from apps.web.links import link
from apps.web.replies import go_to
from apps.web.views import error_reply
from pokermath.errors import InputError


def _attending(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """A draft looks like a lesson that isn't there, to all but its coach and the site's editors."""

    @never_cache
    @require_http_methods(["GET", "HEAD", "POST"])
    @wraps(view)
    def checked(request: HttpRequest, code: str, **kwargs: Any) -> HttpResponse:
        lesson, player = Lesson.objects.filter(code=code.lower()).first(), find_player(request)
        is_coach = bool(lesson and player and lesson.coach_id == player.pk)
        if lesson and lesson.state != Lesson.State.OPEN:
            is_coach |= request.user.has_perm("lessons.change_lesson")
        if not lesson or not (is_coach or lesson.state == Lesson.State.OPEN):
            cause = "The link is mistyped, or its coach has closed or replaced it. Ask them for it."
            return error_reply(
                request, 404, "No lesson is open here", cause, ("Lessons", link("lessons"))
            )
        student = None if is_coach else lesson.students.filter(player=player or 0).first()
        response = view(request, Attendance(lesson, student, is_coach), **kwargs)
        response["X-Robots-Tag"] = "noindex, nofollow"
        return response

    return checked


@_attending
def front(request: HttpRequest, at: Attendance) -> HttpResponse:
    is_joining = request.method == "POST" and not at.is_coach
    data = request.POST if at.lesson.coach_id else {"name": "Anyone"}  # nobody would read a name
    form = NameForm(data if is_joining else None)
    if form.is_valid():
        player, address = make_player(request), hashed_address(request)
        if not at.student and (refusal := STUDYING.refusal(player.pk, address)):
            form.add_error("name", refusal)
        else:
            named = {"name": form.cleaned_data["name"], "address": address}
            Student.objects.get_or_create(named, lesson=at.lesson, player=player)
            return redirect(at.next_step or at.lesson)
    record = records_of([at.student])[0] if at.student else None
    context = {"at": at, "lesson": at.lesson, "form": form, "record": record}
    return render(request, "lessons/front.html", context, status=400 if form.errors else 200)


@_attending
def step_page(request: HttpRequest, at: Attendance, step_id: int) -> HttpResponse:
    step = next((each for each in at.steps if each.pk == step_id), None)
    if not (step and (at.student or at.is_coach)):
        return go_to(request, at.lesson.get_absolute_url())
    context = {"at": at, "lesson_step": step, "place": at.steps.index(step) + 1}
    try:
        if step.asks and not step.questions.exists():
            return _deal(request, step) or go_to(request, step.get_absolute_url())
        if step.asks:
            return _hand(request, at, step, context)
        if request.method == "POST":
            at.finish(step)
            return redirect(at.link_after(step))
        if step.kind != Step.Kind.NOTE:
            return _under_the_bar(_page_of(request, step), context)
    except (InputError, Http404) as error:
        if request.method == "POST" and "onward" in request.POST:
            at.finish(step)
            return redirect(at.link_after(step))
        context["fault"] = str(error) if isinstance(error, InputError) else "Its page is gone."
    return render(request, "lessons/note.html", context)


def _page_of(request: HttpRequest, step: Step) -> HttpResponse:
    if step.kind == Step.Kind.EXAMPLE:
        return example(request, example_slug(step.link))
    return open_link(request, step.link, step.saved)[0]


def _under_the_bar(page: HttpResponse, context: dict[str, Any]) -> HttpResponse:
    """base.html draws the lesson's bar over any page that is given a step."""
    if not isinstance(page, TemplateResponse):
        raise Http404
    page.context_data = {**(page.context_data or {}), **context}
    return page


def _deal(request: HttpRequest, step: Step) -> HttpResponse | None:
    """Return the page to wait on, or None once the step has its hands."""
    coach = step.lesson.coach_id
    if step.kind == Step.Kind.DRILL:
        drill = drill_at(step.link)
        if not (page := solve_tables(request, coach, drill.games, step.title)):
            deal_drill(step, drill)
        return page
    work = hand_work((asked := hand_at(step.link)).asked)
    if not (review := recall(work)):
        return waiting_page(request, work, step.title) or go_to(request, request.path)
    real = real_question(asked, review)
    if not (page := solve_tables(request, coach, [real.game], step.title)):
        deal_hand(step, real)
    return page


def _hand(
    request: HttpRequest, at: Attendance, step: Step, context: dict[str, Any]
) -> HttpResponse:
    """Show the hand that the link names, or else the first that isn't answered."""
    questions = {str(each.number): each for each in step.questions.all()}
    own = Answer.objects.filter(student=at.student or 0, question__step=step)
    answers = dict(own.values_list("question", "chosen"))
    waiting = [each for each in questions.values() if each.pk not in answers]
    question = questions.get(request.GET.get("hand", "")) or next(iter(waiting), questions["1"])
    here, places = f"{request.path}?hand={question.number}", map(str, range(len(question.graded)))
    tried = request.POST.get("choice") or request.GET.get("tried")
    chosen = int(tried) if tried and tried in places else None
    if request.method == "POST":
        if at.student and chosen is not None:
            if refusal := STUDYING.refusal(at.student.player_id, at.student.address):
                messages.error(request, refusal)
                return go_to(request, here)
            graded = {"chosen": chosen, "cost": question.choices[chosen].cost}
            Answer.objects.get_or_create(graded, student=at.student, question=question)
            if own.count() == len(questions):
                at.finish(step)
        return go_to(request, here + f"&tried={chosen}" * (at.is_coach and chosen is not None))
    later = [each for each in waiting if each.number > question.number]
    later += [each for each in waiting if each.number < question.number and at.student]
    if not waiting:  # they are looking back over it
        later = [each for each in questions.values() if each.number > question.number]
    context |= {
        "may_see_solution": at.is_coach or not waiting,  # it would answer the hands to come
        "hand": PosedHand(
            question, len(questions), chosen if at.is_coach else answers.get(question.pk)
        ),
        "here": here,
        "onward": f"{request.path}?hand={later[0].number}" if later else at.link_after(step),
    }
    return render(request, "lessons/hand.html", context)
