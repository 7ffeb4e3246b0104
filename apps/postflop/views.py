from dataclasses import replace
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from apps.jobs.answers import api_answer, page_answer
from apps.postflop.forms.nodes import NodeForm, StudySpotForm
from apps.postflop.forms.page import PostflopPageForm
from apps.postflop.forms.solver import PostflopForm
from apps.postflop.presenters.comparison import game_to_compare
from apps.postflop.presenters.locking import edited_link
from apps.postflop.presenters.real_spots import FlopQuestion, SolvedSpot
from apps.postflop.presenters.report import PostflopReport
from apps.postflop.presenters.study_spots import lesson_page, opening_of
from apps.postflop.requests import PostflopRequest, RealSpot
from apps.postflop.work import is_worth_solving_quickly, node_work, postflop_work
from apps.preflop.work import preflop_work
from apps.web.replies import api_view, go_to, tool_page, tool_view
from apps.web.visits import Visit
from pokermath.postflop.browse.streets import Stage
from pokermath.postflop.browse.study_spots import STUDY_SPOTS

# Opening a link starts a solve only if it is this short. A longer one shows its cost first.
_UNASKED_SECONDS = 10


@tool_view
def postflop(visit: Visit) -> HttpResponse:
    form = PostflopPageForm.for_page(visit)
    context: dict[str, Any] = {}
    if spot := form.spot:
        return _fill_in(visit, form, spot)
    if form.needs_a_flop:
        context["question"] = FlopQuestion(form.cleaned_data, form.address, form.game_fields)
    elif asked := form.read():
        work = postflop_work(asked)
        is_long = work.seconds > _UNASKED_SECONDS
        answer = page_answer(visit, work, form.link, ask_first=is_long)
        context = {"asked": asked, "answer": answer, "memory": work.memory}
        if not answer.result and not asked.is_quick and is_worth_solving_quickly(asked.game):
            context["quick_way"] = form.address.preset("", method="quick", accuracy="")
        if answer.result:
            compared = None
            if not answer.job and (other := game_to_compare(asked)):
                other_work = postflop_work(replace(asked, game=other))
                context["answer"] = second = page_answer(visit, other_work, form.link, eager=True)
                if second.result and not second.job:
                    compared = Stage.opening(other, second.result)
            opening = Stage.opening(asked.game, answer.result)
            report = PostflopReport(asked, answer.result, opening, form.address, compared)
            context["report"] = report
            if not context["answer"].job and (street := report.unsolved_street):
                later = page_answer(visit, street, form.link, eager=True, only_as_job=True)
                context |= {"answer": later, "memory": street.memory}
    return _page(visit, "postflop/postflop.html", form, context)


def _fill_in(visit: Visit, form: PostflopPageForm, spot: RealSpot) -> HttpResponse:
    """Go to the form with the spot's ranges in it, as soon as its preflop game is solved."""
    answer = page_answer(visit, preflop_work(spot.game), form.address.changed(fill="yes").link)
    context: dict[str, Any] = {"answer": answer}
    if answer.result and not answer.job:
        context["solved"] = solved = SolvedSpot(spot, answer.result)
        if not solved.unplayed:
            return go_to(visit, solved.filled_in(form.without_its_spot))
    return tool_page(visit, "postflop/postflop.html", form, context)


def _page(
    visit: Visit, template: str, form: NodeForm[PostflopRequest], context: dict[str, Any]
) -> HttpResponse:
    report = context.get("report")
    if report and (link := edited_link(report)):
        return go_to(visit, link)
    if visit.target == "combos":  # another hand was chosen
        return render(visit.request, "postflop/combos.html", context)
    return tool_page(visit, template, form, context)


@api_view
def postflop_api(request: HttpRequest) -> HttpResponse:
    return api_answer(request, PostflopForm.for_api(request), node_work)


@require_safe
def study_spots(request: HttpRequest) -> HttpResponse:
    return render(request, "postflop/study_spots.html", {"spots": STUDY_SPOTS.values()})


@tool_view
def study_spot(visit: Visit, slug: str) -> HttpResponse:
    if not (spot := STUDY_SPOTS.get(slug)):
        raise Http404
    form, context = StudySpotForm(visit.fields, spot), dict(lesson_page(spot))
    if asked := form.read():
        context["asked"] = asked
        context["report"] = PostflopReport(asked, spot.solution, opening_of(spot), form.address)
    return _page(visit, "postflop/study_spot.html", form, context)
