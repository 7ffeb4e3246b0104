"""The table solver, and the charts that are its quick way in."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from apps.core.forms import fields_of
from apps.core.links import link
from apps.core.replies import api_view, is_live, tool_page, tool_view
from apps.core.views import error_reply
from apps.jobs.answers import api_answer
from apps.pushfold.forms.tables import (
    ChartsForm,
    DepthForm,
    HeadsUpChartsForm,
    SheetForm,
    SolverForm,
)
from apps.pushfold.links import PAGE_DEPTHS
from apps.pushfold.presenters.charts import ChartsReport
from apps.pushfold.presenters.depths import every_hand
from apps.pushfold.presenters.solved_table import SolvedTable
from apps.pushfold.presenters.solver import SolverReport
from apps.pushfold.work import preflop_answer, preflop_work
from pokermath.preflop.two_seats import DEEPEST
from pokermath.text import quote


@tool_view
def solver(request: HttpRequest) -> HttpResponse:
    form = SolverForm.for_page(request)
    context: dict[str, Any] = {}
    if asked := form.read():
        context["asked"] = asked
        context["answer"] = answer = preflop_answer(request, asked.game, form.link)
        if answer.result:
            compared = None
            if asked.compared and not answer.job:
                second = preflop_answer(request, asked.compared, form.link, eager=True)
                context["answer"], compared = second, None if second.job else second.result
            context["solved"] = solved = SolvedTable(answer.result, asked.currency)
            context["report"] = SolverReport(asked, solved, compared, form.address)
    return tool_page(request, "pushfold/solver.html", form, context)


@api_view
def solver_api(request: HttpRequest) -> HttpResponse:
    return api_answer(request, SolverForm.for_api(request), lambda asked: preflop_work(asked.game))


@tool_view
def charts(request: HttpRequest) -> HttpResponse:
    form = ChartsForm.for_page(request)
    return tool_page(request, "pushfold/charts.html", form, _charts_context(request, form))


@tool_view
def heads_up(request: HttpRequest) -> HttpResponse:
    form = HeadsUpChartsForm.for_page(request)
    return tool_page(request, "pushfold/charts.html", form, _charts_context(request, form))


@tool_view
def sheet(request: HttpRequest) -> HttpResponse:
    form = SheetForm.for_page(request)
    return tool_page(request, "pushfold/sheet.html", form, _charts_context(request, form))


@require_safe
@vary_on_headers("HX-Request")
def depth(request: HttpRequest, blinds: str) -> HttpResponse:
    if blinds not in map(str, PAGE_DEPTHS):
        cause = (
            f"There is a page for each whole depth from {PAGE_DEPTHS[0]} to {PAGE_DEPTHS[-1]} bb, "
            f"but not for {quote(blinds)}. The push/fold charts solve any stack from 1 to {DEEPEST} bb."
        )
        onward = "Open the charts", link("pushfold", stack=blinds)
        return error_reply(request, 404, "No page for that depth", cause, onward)
    form = DepthForm(fields_of(request), blinds)
    context = _charts_context(request, form)
    if (report := context.get("report")) and report.heads_up:
        sorting = form.cleaned_data["sort"], form.cleaned_data["order"]
        context |= every_hand(report.heads_up.solution, *sorting)
        if is_live(request):  # a heading was pressed
            return render(request, "pushfold/every_hand.html", context)
    return tool_page(request, "pushfold/charts.html", form, context)


def _charts_context(request: HttpRequest, form: ChartsForm) -> dict[str, Any]:
    if not (asked := form.read()):
        return {}
    answer = preflop_answer(request, asked.game, form.link, eager=True)
    context: dict[str, Any] = {"asked": asked, "answer": answer}
    if answer.result:
        context["solved"] = solved = SolvedTable(answer.result, asked.currency)
        context["report"] = ChartsReport(asked, solved, form.address)
    return context


@api_view
def charts_api(request: HttpRequest) -> HttpResponse:
    return api_answer(request, ChartsForm.for_api(request), lambda asked: preflop_work(asked.game))
