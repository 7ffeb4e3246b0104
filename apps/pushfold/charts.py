"""Every position's charts at equal stacks."""

from typing import Any

from django.http import HttpRequest, HttpResponse

from apps.core.links import link
from apps.core.replies import api_view, tool_page, tool_view
from apps.jobs.answers import api_answer, page_answer
from apps.pushfold.forms import ante_fields, describe_antes
from apps.pushfold.solved import Solved
from apps.pushfold.table_forms import ChartsForm
from pokermath.amounts import amounts_text
from pokermath.table.table import positions


@tool_view
def charts(request: HttpRequest) -> HttpResponse:
    form = ChartsForm.for_page(request)
    context: dict[str, Any] = {}
    if form.is_valid():
        context["answer"] = answer = page_answer(request, form.work, eager=True)
        if answer.result:
            context |= _charts(form, Solved(form.table, answer.result))
    return tool_page(request, "pushfold/charts.html", form, context)


def _charts(form: ChartsForm, solved: Solved) -> dict[str, Any]:
    table, by_ev = form.table, form.cleaned_data["colour"] == "ev"
    own = [
        each for each in form.tree.decisions if each.seat == form.own_seat and len(each.facing) < 2
    ]
    fields = {"stacks": amounts_text(table.stacks), "prizes": amounts_text(table.prizes)}
    return {
        "solved": solved,
        "antes": describe_antes(table.ante, table.bb_ante),
        "positions": [
            (
                form.address.preset(position, seat=position),
                solved.solution.decisions.get(str(seat + 1)),
            )
            for seat, position in enumerate(positions(len(table.stacks)))
        ],
        "charts": [solved.chart(each, by_ev) for each in sorted(own, key=lambda each: each.facing)],
        "drill_link": link(
            "trainer",
            players=len(table.stacks),
            stack=amounts_text(table.stacks[:1]),
            prizes=fields["prizes"],
            position=positions(len(table.stacks))[form.own_seat],
            **ante_fields(table.ante, table.bb_ante),
        ),
        "solver_link": link("solver", **fields, **ante_fields(table.ante, table.bb_ante)),
    }


@api_view
def charts_api(request: HttpRequest) -> HttpResponse:
    form = ChartsForm.for_api(request)
    return api_answer(request, form, lambda _: form.work)
