from django.http import HttpRequest, HttpResponse

from apps.core.replies import api_view, tool_page, tool_view
from apps.equity.breakdown import breakdown
from apps.equity.forms import EquityForm
from apps.jobs.answers import api_answer, page_answer


@tool_view
def equity(request: HttpRequest) -> HttpResponse:
    form = EquityForm.for_page(request).with_players_changed()
    context: dict[str, object] = {"players": []}
    if form.is_valid():
        context["answer"] = answer = page_answer(request, form.work)
        if answer.result:
            context |= breakdown(form, answer.result)
    return tool_page(request, "equity/equity.html", form, context)


@api_view
def equity_api(request: HttpRequest) -> HttpResponse:
    form = EquityForm.for_api(request)
    return api_answer(request, form, lambda _: form.work)
