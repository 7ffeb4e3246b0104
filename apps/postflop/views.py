from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from apps.core.links import Preset, link, query_string
from apps.core.replies import api_view, tool_page, tool_view
from apps.jobs.answers import api_answer, page_answer
from apps.postflop.forms import PostflopForm, ViewForm
from apps.postflop.limits import fitting_estimate, smaller_game_that_fits
from apps.postflop.report import Report
from apps.postflop.work import game_fields
from pokermath.postflop.study import CHIPS_PER_BLIND, STUDY_SPOTS, StudySpot

_USUAL_ACCURACY = 0.005
# Opening a link starts a solve only if it is this short. A longer one shows its cost first.
_UNASKED_SECONDS = 10


@tool_view
def postflop(request: HttpRequest) -> HttpResponse:
    form = PostflopForm.for_page(request)
    context: dict[str, Any] = {}
    if form.is_valid():
        ask_first = form.work.seconds > _UNASKED_SECONDS
        context["answer"] = answer = page_answer(request, form.work, ask_first=ask_first)
        if answer.result:
            context["report"] = Report(form.game, answer.result, form, form.address.preset)
    return tool_page(request, "postflop/postflop.html", form, context)


@api_view
def postflop_api(request: HttpRequest) -> HttpResponse:
    form = PostflopForm.for_api(request)
    return api_answer(request, form, lambda _: form.work)


@require_safe
def spots(request: HttpRequest) -> HttpResponse:
    return render(request, "postflop/spots.html", {"spots": STUDY_SPOTS.values()})


@require_safe
def spot(request: HttpRequest, slug: str) -> HttpResponse:
    if not (found := STUDY_SPOTS.get(slug)):
        raise Http404
    form = ViewForm.for_api(request)
    context: dict[str, Any] = {
        "spot": found,
        "form": form,
        "lesson": f"postflop/lessons/{slug}.html",
    }

    def opens(label: str, **fields: str) -> Preset:
        query = query_string({**form.typed(), **fields})
        return Preset(label, f"{reverse('study-spot', args=[slug])}?{query}".rstrip("?"), "", False)

    first, second = found.solution.players
    context |= {
        "first": first,
        "second": second,
        "opening": found.solution.actions,
        **_solve_it(found),
    }
    context["evs"] = [each.ev / CHIPS_PER_BLIND for each in (first, second)]
    context["pot"], context["stack"] = found.pot / CHIPS_PER_BLIND, found.stack / CHIPS_PER_BLIND
    if form.is_valid():
        context["report"] = Report(
            found.game, found.solution, form, opens, found.names, CHIPS_PER_BLIND
        )
    return render(request, "postflop/spot.html", context, status=400 if form.errors else 200)


def _solve_it(spot: StudySpot) -> dict[str, str]:
    if fitting_estimate(spot.game, _USUAL_ACCURACY):
        return {"solve_link": link("postflop", **game_fields(spot.game))}
    if smaller := smaller_game_that_fits(spot.game, _USUAL_ACCURACY):
        return {"solve_link": link("postflop", **game_fields(smaller[1])), "cut": smaller[0]}
    return {}
