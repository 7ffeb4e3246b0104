"""The preflop solver's page and API."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from apps.jobs.answers import api_answer
from apps.preflop.answers import page_solutions, push_fold_work, work_showing
from apps.preflop.forms.solver import PreflopForm, SolverForm
from apps.preflop.presenters.solved_table import SolvedTable
from apps.preflop.presenters.solver import SolverReport
from apps.web.replies import api_view, go_to, tool_page, tool_view
from apps.web.visits import Visit


@tool_view
def preflop(visit: Visit) -> HttpResponse:
    return _solver_page(visit, PreflopForm.for_page(visit))


@tool_view
def solver(visit: Visit) -> HttpResponse:
    return _solver_page(visit, SolverForm.for_page(visit))


def _solver_page(visit: Visit, form: PreflopForm) -> HttpResponse:
    context: dict[str, Any] = {}
    if landing := form.landing():
        return go_to(visit, landing)
    if asked := form.read():
        found = page_solutions(visit, asked.game, asked.compared, form.link)
        context = {"asked": asked, "answer": found.answer}
        if found.own:
            context["solved"] = solved = SolvedTable(found.own, asked.currency)
            context["report"] = SolverReport(asked, solved, found.compared, form.address)
    if visit.target == "width":  # another hand was chosen
        return render(visit.request, "preflop/width.html#plot", context)
    return tool_page(visit, "preflop/solver.html", form, context)


@api_view
def preflop_api(request: HttpRequest) -> HttpResponse:
    form = PreflopForm.for_api(request)
    return api_answer(request, form, lambda asked: work_showing(asked.game, asked.in_reply))


@api_view
def solver_api(request: HttpRequest) -> HttpResponse:
    form = SolverForm.for_api(request)
    return api_answer(request, form, lambda asked: push_fold_work(asked.game, asked.in_reply))
