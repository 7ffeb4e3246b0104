from typing import Any

from django.http import HttpRequest, HttpResponse

from apps.core.replies import api_view, tool_page, tool_view
from apps.jobs.answers import api_answer, page_answer
from apps.pushfold.solved import Solved
from apps.pushfold.table_forms import SolverForm
from apps.pushfold.walk import Walk


@tool_view
def solver(request: HttpRequest) -> HttpResponse:
    form = SolverForm.for_page(request)
    context: dict[str, Any] = {}
    if form.is_valid():
        context["answer"] = answer = page_answer(request, form.work)
        if answer.result:
            other = None
            if form.other_work and not answer.job:
                context["answer"] = second = page_answer(request, form.other_work, eager=True)
                other = None if second.job else second.result
            context["solved"] = solved = Solved(form.table, answer.result)
            context["walk"] = Walk(form, solved, other)
    return tool_page(request, "pushfold/solver.html", form, context)


@api_view
def solver_api(request: HttpRequest) -> HttpResponse:
    form = SolverForm.for_api(request)
    return api_answer(request, form, lambda _: form.work)
