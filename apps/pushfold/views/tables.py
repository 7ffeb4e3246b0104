"""The table solver, and the charts that are its quick way in."""

from typing import Any

from django.http import HttpRequest, HttpResponse

from apps.core.replies import api_view, tool_page, tool_view
from apps.jobs.answers import api_answer, page_answer
from apps.pushfold.forms.tables import ChartsForm, SolverForm
from apps.pushfold.presenters.positions import positions_context
from apps.pushfold.presenters.solved_table import SolvedTable
from apps.pushfold.presenters.solver import SolverReport
from apps.pushfold.work import preflop_work


@tool_view
def solver(request: HttpRequest) -> HttpResponse:
    form = SolverForm.for_page(request)
    context: dict[str, Any] = {}
    if asked := form.read():
        context["answer"] = answer = page_answer(request, preflop_work(asked.game), form.link)
        if answer.result:
            compared = None
            if asked.compared and not answer.job:
                second = page_answer(request, preflop_work(asked.compared), form.link, eager=True)
                context["answer"], compared = second, None if second.job else second.result
            context["solved"] = solved = SolvedTable(answer.result)
            context["report"] = SolverReport(asked, solved, compared, form.address)
    return tool_page(request, "pushfold/solver.html", form, context)


@api_view
def solver_api(request: HttpRequest) -> HttpResponse:
    return api_answer(request, SolverForm.for_api(request), lambda asked: preflop_work(asked.game))


@tool_view
def charts(request: HttpRequest) -> HttpResponse:
    form = ChartsForm.for_page(request)
    context: dict[str, Any] = {}
    if asked := form.read():
        context["asked"] = asked
        context["answer"] = answer = page_answer(
            request, preflop_work(asked.game), form.link, eager=True
        )
        if answer.result:
            context |= positions_context(asked, SolvedTable(answer.result), form.address)
    return tool_page(request, "pushfold/charts.html", form, context)


@api_view
def charts_api(request: HttpRequest) -> HttpResponse:
    return api_answer(request, ChartsForm.for_api(request), lambda asked: preflop_work(asked.game))
