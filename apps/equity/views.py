from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from apps.equity import presenters
from apps.equity.forms import EquityForm, SpotForm
from apps.equity.work import equity_work, spot_result
from apps.jobs.answers import api_answer, page_answer
from apps.web.replies import api_reply, api_view, json_reply, tool_page, tool_view
from apps.web.visits import Visit
from pokermath.ranges import ranked_hands
from pokermath.ranges.starters import STARTER_RANGES


@tool_view
def equity(visit: Visit) -> HttpResponse:
    form = EquityForm.for_page(visit).with_players_changed()
    context: dict[str, object] = {}
    if asked := form.read():
        context["answer"] = answer = page_answer(visit, equity_work(asked), form.link)
        if answer.result:
            context |= presenters.equity_page(asked, answer.result)
    return tool_page(visit, "equity/equity.html", form, context)


@api_view
def equity_api(request: HttpRequest) -> HttpResponse:
    return api_answer(request, EquityForm.for_api(request), equity_work)


@tool_view
def spot(visit: Visit) -> HttpResponse:
    form = SpotForm.for_page(visit)
    asked = form.read()
    context = presenters.spot_page(asked, spot_result(asked)) if asked else {}
    return tool_page(visit, "equity/spot.html", form, context)


@api_view
def spot_api(request: HttpRequest) -> HttpResponse:
    form = SpotForm.for_api(request)
    return api_reply(form, lambda asked: presenters.spot_reply(spot_result(asked).spot))


@require_safe
def hands(request: HttpRequest) -> HttpResponse:
    return render(request, "equity/hands.html", presenters.hands_page(ranked_hands()))


@require_safe
def guide(request: HttpRequest) -> HttpResponse:
    return render(request, "equity/guide.html", {"starters": STARTER_RANGES})


@api_view
def hands_api(request: HttpRequest) -> HttpResponse:
    return json_reply(presenters.hands_reply(ranked_hands()))
