"""The heads-up pages. Their solves take milliseconds, so none is a job."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import etag, require_safe

from apps.core.forms import fields_of
from apps.core.links import link
from apps.core.replies import api_view, json_reply, refusal, tool_page, tool_view
from apps.core.views import error_reply
from apps.pushfold.forms.heads_up import DepthForm, HeadsUpForm, NashForm
from apps.pushfold.links import PAGE_DEPTHS
from apps.pushfold.presenters.depths import depth_context
from apps.pushfold.presenters.download import FORMAT_VERSION, download_contents
from apps.pushfold.presenters.guide import guide_context
from apps.pushfold.presenters.heads_up import heads_up_context
from apps.pushfold.presenters.nash import nash_context
from apps.pushfold.presenters.replies import heads_up_json, nash_json
from pokermath.preflop.solution import MODEL_VERSION
from pokermath.preflop.two_seats import DEEPEST
from pokermath.pushfold.heads_up import solve_heads_up
from pokermath.pushfold.nash_table import nash_table
from pokermath.text import quote


@tool_view
def heads_up(request: HttpRequest) -> HttpResponse:
    form = HeadsUpForm.for_page(request)
    asked = form.read()
    context = heads_up_context(solve_heads_up(asked.game), asked.by_ev) if asked else {}
    return tool_page(request, "pushfold/heads_up.html", form, context)


@api_view
def heads_up_api(request: HttpRequest) -> HttpResponse:
    form = HeadsUpForm.for_api(request)
    if not (asked := form.read()):
        return refusal(form.api_errors())
    return json_reply(heads_up_json(solve_heads_up(asked.game)), form.notes)


@tool_view
def nash(request: HttpRequest) -> HttpResponse:
    form = NashForm.for_page(request)
    asked = form.read()
    return tool_page(request, "pushfold/nash.html", form, nash_context(asked) if asked else {})


@api_view
def nash_api(request: HttpRequest) -> HttpResponse:
    form = NashForm.for_api(request)
    if not (asked := form.read()):
        return refusal(form.api_errors())
    return json_reply(nash_json(nash_table(asked.game.ante, asked.game.bb_ante)), form.notes)


@require_safe
def depth(request: HttpRequest, blinds: str) -> HttpResponse:
    if blinds not in map(str, PAGE_DEPTHS):
        cause = (
            f"There is a page for each whole depth from {PAGE_DEPTHS[0]} to {PAGE_DEPTHS[-1]} bb, "
            f"but not for {quote(blinds)}. The push/fold charts solve any stack from 1 to {DEEPEST} bb."
        )
        onward = "Open the charts", link("pushfold", stack=blinds)
        return error_reply(request, 404, "No page for that depth", cause, onward)
    form = DepthForm(fields_of(request), int(blinds))
    context = {"form": form, **depth_context(int(blinds), form.read())}
    return render(request, "pushfold/depth.html", context, status=400 if form.errors else 200)


@require_safe
def guide(request: HttpRequest) -> HttpResponse:
    return render(request, "pushfold/guide.html", guide_context())


@require_safe
@etag(lambda _: f"{FORMAT_VERSION}-{MODEL_VERSION}")
def download(request: HttpRequest) -> HttpResponse:
    headers = {"Content-Disposition": 'attachment; filename="pushfold.json"'}
    return HttpResponse(download_contents(), content_type="application/json", headers=headers)
