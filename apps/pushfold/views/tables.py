"""The charts, which show the preflop solver's answer for a table of equal stacks."""

from dataclasses import replace
from typing import Any

from django.http import HttpRequest, HttpResponse

from apps.jobs.answers import api_answer
from apps.preflop.answers import page_solutions, push_fold_work
from apps.preflop.links import PAGE_DEPTHS
from apps.preflop.presenters.solved_table import SolvedTable
from apps.pushfold.forms.charts import ChartsForm, DepthForm, HeadsUpChartsForm, SheetForm
from apps.pushfold.presenters.charts import ChartsReport
from apps.pushfold.presenters.depths import every_hand
from apps.web.links import link
from apps.web.replies import api_view, tool_page, tool_view
from apps.web.views import error_reply
from apps.web.visits import Visit
from pokermath.preflop.solver.two_seats import DEEPEST_FAST_PATH
from pokermath.text import quote


@tool_view
def charts(visit: Visit) -> HttpResponse:
    form = ChartsForm.for_page(visit)
    return tool_page(visit, "pushfold/charts.html", form, _charts_context(visit, form))


@tool_view
def heads_up(visit: Visit) -> HttpResponse:
    form = HeadsUpChartsForm.for_page(visit)
    return tool_page(visit, "pushfold/charts.html", form, _charts_context(visit, form))


@tool_view
def sheet(visit: Visit) -> HttpResponse:
    form = SheetForm.for_page(visit)
    return tool_page(visit, "pushfold/sheet.html", form, _charts_context(visit, form))


@tool_view
def depth(visit: Visit, blinds: str) -> HttpResponse:
    if blinds not in map(str, PAGE_DEPTHS):
        cause = (
            f"There is a page for each whole depth from {PAGE_DEPTHS[0]} to {PAGE_DEPTHS[-1]} bb, "
            f"but not for {quote(blinds)}. The push/fold charts solve any stack "
            f"from 1 to {DEEPEST_FAST_PATH} bb."
        )
        onward = "Open the charts", link("pushfold", stack=blinds)
        return error_reply(visit.request, 404, "No page for that depth", cause, onward)
    form = DepthForm(visit.fields, blinds)
    context = _charts_context(visit, form)
    if (report := context.get("report")) and report.heads_up and form.is_at_its_depth:
        sorting = form.cleaned_data["sort"], form.cleaned_data["order"]
        context |= every_hand(report.heads_up.solution, *sorting)
        if visit.target == "hands":  # a heading was pressed
            return tool_page(visit, "pushfold/every_hand.html", form, context)
    return tool_page(visit, "pushfold/charts.html", form, context)


def _charts_context(visit: Visit, form: ChartsForm) -> dict[str, Any]:
    if not (asked := form.read()):
        return {}
    plain = replace(asked.game, future=0) if asked.game.future else None
    found = page_solutions(visit, asked.game, plain, form.link, eager=True)
    context: dict[str, Any] = {"asked": asked, "answer": found.answer}
    if found.own:
        context["solved"] = solved = SolvedTable(found.own, asked.currency)
        context["report"] = ChartsReport(asked, solved, form.address, found.compared)
    return context


@api_view
def charts_api(request: HttpRequest) -> HttpResponse:
    return api_answer(
        request, ChartsForm.for_api(request), lambda asked: push_fold_work(asked.game, asked.shown)
    )
