"""The table solver, and the charts that are its quick way in."""

from dataclasses import replace
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.vary import vary_on_headers

from apps.core.forms import fields_of
from apps.core.links import link
from apps.core.replies import api_view, go_to, tool_page, tool_view
from apps.core.views import error_reply
from apps.jobs.answers import api_answer
from apps.jobs.kinds import Work
from apps.pushfold.forms.charts import ChartsForm, DepthForm, HeadsUpChartsForm, SheetForm
from apps.pushfold.forms.solver import PreflopForm, SolverForm
from apps.pushfold.links import PAGE_DEPTHS
from apps.pushfold.presenters.charts import ChartsReport
from apps.pushfold.presenters.depths import every_hand
from apps.pushfold.presenters.solved_table import SolvedTable
from apps.pushfold.presenters.solver import SolverReport
from apps.pushfold.requests import ChartsRequest, SolverRequest
from apps.pushfold.work import preflop_answer, preflop_work
from pokermath.preflop.rules import SHOVE_OR_FOLD
from pokermath.preflop.solution import PreflopSolution
from pokermath.preflop.two_seats import DEEPEST
from pokermath.text import quote


@tool_view
def preflop(request: HttpRequest) -> HttpResponse:
    return _solver_page(request, PreflopForm.for_page(request))


@tool_view
def solver(request: HttpRequest) -> HttpResponse:
    return _solver_page(request, SolverForm.for_page(request))


def _solver_page(request: HttpRequest, form: PreflopForm) -> HttpResponse:
    context: dict[str, Any] = {}
    if landing := form.landing():
        return go_to(request, landing)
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
    if request.headers.get("HX-Target") == "width":  # another hand was chosen
        return render(request, "pushfold/width.html#plot", context)
    return tool_page(request, "pushfold/solver.html", form, context)


@api_view
def preflop_api(request: HttpRequest) -> HttpResponse:
    return api_answer(request, PreflopForm.for_api(request), _one_or_all)


@api_view
def solver_api(request: HttpRequest) -> HttpResponse:
    return api_answer(request, SolverForm.for_api(request), _as_push_fold)


def _one_or_all(asked: SolverRequest | ChartsRequest) -> Work[PreflopSolution]:
    wants_all = isinstance(asked, SolverRequest) and asked.wants_every_decision
    node = asked.shown.path if asked.shown and not wants_all else "all"
    return replace(preflop_work(asked.game), reply_options={"node": node})


def _as_push_fold(asked: SolverRequest | ChartsRequest) -> Work[PreflopSolution]:
    """Its reply has no room for other actions than an all-in, so another tree gets the preflop one."""
    return preflop_work(asked.game) if asked.game.rules == SHOVE_OR_FOLD else _one_or_all(asked)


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


@tool_view
@vary_on_headers("HX-Target")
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
    if (report := context.get("report")) and report.heads_up and form.is_at_its_depth:
        sorting = form.cleaned_data["sort"], form.cleaned_data["order"]
        context |= every_hand(report.heads_up.solution, *sorting)
        if request.headers.get("HX-Target") == "hands":  # a heading was pressed
            return render(request, "pushfold/every_hand.html", context)
    return tool_page(request, "pushfold/charts.html", form, context)


def _charts_context(request: HttpRequest, form: ChartsForm) -> dict[str, Any]:
    if not (asked := form.read()):
        return {}
    answer = preflop_answer(request, asked.game, form.link, eager=True)
    context: dict[str, Any] = {"asked": asked, "answer": answer}
    if answer.result:
        context["solved"] = solved = SolvedTable(answer.result, asked.currency)
        plain = None
        if asked.game.future and not answer.job:
            second = preflop_answer(request, replace(asked.game, future=0), form.link, eager=True)
            context["answer"], plain = second, None if second.job else second.result
        context["report"] = ChartsReport(asked, solved, form.address, plain)
    return context


@api_view
def charts_api(request: HttpRequest) -> HttpResponse:
    return api_answer(request, ChartsForm.for_api(request), _as_push_fold)
