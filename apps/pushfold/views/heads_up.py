"""The heads-up pages. Their solves take milliseconds, so none is a job."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import etag, require_safe

from apps.pushfold.forms.heads_up import HeadsUpForm, NashForm, NashPageForm
from apps.pushfold.presenters.download import FORMAT_VERSION, download_contents
from apps.pushfold.presenters.guide import guide_context
from apps.pushfold.presenters.nash import nash_context
from apps.pushfold.replies import heads_up_json, nash_json
from apps.web.replies import api_reply, api_view, tool_page, tool_view
from apps.web.visits import Visit
from pokermath.preflop.charts.heads_up import solve_heads_up
from pokermath.preflop.charts.nash_table import nash_table
from pokermath.preflop.solution import MODEL_VERSION


@api_view
def heads_up_api(request: HttpRequest) -> HttpResponse:
    form = HeadsUpForm.for_api(request)
    return api_reply(form, lambda asked: heads_up_json(solve_heads_up(asked)))


@tool_view
def nash(visit: Visit) -> HttpResponse:
    form = NashPageForm.for_page(visit)
    asked = form.read()
    return tool_page(visit, "pushfold/nash.html", form, nash_context(asked) if asked else {})


@api_view
def nash_api(request: HttpRequest) -> HttpResponse:
    form = NashForm.for_api(request)
    return api_reply(form, lambda asked: nash_json(nash_table(asked.game.ante, asked.game.bb_ante)))


@require_safe
def guide(request: HttpRequest) -> HttpResponse:
    return render(request, "pushfold/guide.html", guide_context())


@require_safe
@etag(lambda _: f"{FORMAT_VERSION}-{MODEL_VERSION}")
def download(request: HttpRequest) -> HttpResponse:
    headers = {"Content-Disposition": 'attachment; filename="pushfold.json"'}
    return HttpResponse(download_contents(), content_type="application/json", headers=headers)
