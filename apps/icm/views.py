from typing import Any

from django.http import HttpRequest, HttpResponse

from apps.core.links import link
from apps.core.replies import api_view, json_reply, refusal, tool_page, tool_view
from apps.icm.forms import DealForm, IcmForm
from apps.icm.report import Report
from pokermath.amounts import amount_text


@tool_view
def icm(request: HttpRequest) -> HttpResponse:
    form = IcmForm.for_page(request)
    return tool_page(request, "icm/icm.html", form, {"report": form.is_valid() and Report(form)})


@api_view
def icm_api(request: HttpRequest) -> HttpResponse:
    form = IcmForm.for_api(request)
    if not form.is_valid():
        return refusal(form.api_errors())
    report = Report(form)
    seats = [
        {
            "name": row.seat.name,
            "chips": row.seat.chips,
            "value": row.value,
            "chip_value": row.chip_value,
        }
        | ({"places": row.places} if row.places else {})
        for row in report.rows
    ]
    reply: dict[str, Any] = {"seats": seats}
    if call := form.call:
        reply["call"] = {
            **vars(call.price),
            "needs": call.price.needs,
            "needs_in_chips": call.price_in_chips.needs,
            "bubble_factor": call.bubble_factor,
            "cost": call.cost,
            "hands": [hand.hand for hand in report.hands.under_icm],
            "hands_in_chips": [hand.hand for hand in report.hands.in_chips],
        }
    return json_reply(reply, form.notes)


@tool_view
def deal(request: HttpRequest) -> HttpResponse:
    form = DealForm.for_page(request)
    context = {}
    if form.is_valid():
        deals, typed = form.deals, form.typed()
        amounts = [form.step, deals.pool]
        context = {
            "deals": deals,
            "rows": list(zip(form.seats, deals.icm, deals.chip_chop, deals.even, strict=True)),
            "decimals": min(max(len(amount_text(each).partition(".")[2]) for each in amounts), 8),
            "icm_link": link("icm", stacks=typed["stacks"], prizes=typed["prizes"]),
        }
    return tool_page(request, "icm/deal.html", form, context)


@api_view
def deal_api(request: HttpRequest) -> HttpResponse:
    form = DealForm.for_api(request)
    if not form.is_valid():
        return refusal(form.api_errors())
    deals = form.deals
    return json_reply(
        {"icm": deals.icm, "chip_chop": deals.chip_chop, "even": deals.even}, form.notes
    )
