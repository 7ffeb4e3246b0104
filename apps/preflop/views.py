"""The preflop solver's page and API."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from apps.jobs.answers import api_answer
from apps.jobs.kinds import Work
from apps.preflop.forms.solver import PreflopForm, SolverForm
from apps.preflop.presenters.solved_table import SolvedTable
from apps.preflop.presenters.solver import SolverReport
from apps.preflop.requests import SolverRequest
from apps.preflop.work import preflop_answer, push_fold_work, work_showing
from apps.web.replies import api_view, go_to, tool_page, tool_view
from apps.web.visits import Visit
from pokermath.preflop.solution import PreflopSolution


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
        context["asked"] = asked
        context["answer"] = answer = preflop_answer(visit, asked.game, form.link)
        if answer.result:
            compared = None
            if asked.compared and not answer.job:
                second = preflop_answer(visit, asked.compared, form.link, eager=True)
                context["answer"], compared = second, None if second.job else second.result
            context["solved"] = solved = SolvedTable(answer.result, asked.currency)
            context["report"] = SolverReport(asked, solved, compared, form.address)
    if visit.target == "width":  # another hand was chosen
        return render(visit.request, "preflop/width.html#plot", context)
    return tool_page(visit, "preflop/solver.html", form, context)


@api_view
def preflop_api(request: HttpRequest) -> HttpResponse:
    return api_answer(request, PreflopForm.for_api(request), _as_preflop)


@api_view
def solver_api(request: HttpRequest) -> HttpResponse:
    return api_answer(request, SolverForm.for_api(request), _as_push_fold)


def _as_preflop(asked: SolverRequest) -> Work[PreflopSolution]:
    return work_showing(asked.game, None if asked.wants_every_decision else asked.shown)


def _as_push_fold(asked: SolverRequest) -> Work[PreflopSolution]:
    return push_fold_work(asked.game, None if asked.wants_every_decision else asked.shown)
