from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.template.response import TemplateResponse
from django.views.decorators.http import require_safe

from apps.icm.forms import DealForm, IcmForm
from apps.icm.models import Example
from apps.icm.presenters.deals import DealReport
from apps.icm.presenters.examples import work_out, worked
from apps.icm.presenters.report import IcmReport
from apps.icm.requests import OPENING_SPOT, DealRequest
from apps.web.replies import api_reply, api_view, tool_page, tool_view
from apps.web.visits import Visit
from pokermath.icm.deals import make_deals


@tool_view
def icm(visit: Visit) -> HttpResponse:
    form = IcmForm.for_page(visit)
    asked = form.read()
    report = IcmReport(asked, form.address) if asked else None
    return tool_page(visit, "icm/icm.html", form, {"report": report})


@api_view
def icm_api(request: HttpRequest) -> HttpResponse:
    form = IcmForm.for_api(request)
    return api_reply(form, lambda asked: IcmReport(asked, form.address).reply())


@tool_view
def deal(visit: Visit) -> HttpResponse:
    form = DealForm.for_page(visit)
    report = _deal_report(asked, form) if (asked := form.read()) else None
    return tool_page(visit, "icm/deal.html", form, {"report": report})


@api_view
def deal_api(request: HttpRequest) -> HttpResponse:
    form = DealForm.for_api(request)
    return api_reply(form, lambda asked: _deal_report(asked, form).reply())


def _deal_report(asked: DealRequest, form: DealForm) -> DealReport:
    """Its warnings join the form's notes, which the page and the API both show."""
    deals = make_deals(asked.tournament, asked.keep, asked.step, asked.fixed)
    report = DealReport(asked, deals, form.address)
    for warning in report.warnings():
        form.note(warning)
    return report


@require_safe
def examples(request: HttpRequest) -> HttpResponse:
    shown = [(each, done) for each in Example.objects.published() if (done := worked(each))]
    return render(request, "icm/examples.html", {"examples": shown})


@require_safe
def example(request: HttpRequest, slug: str) -> HttpResponse:
    found = get_object_or_404(Example, slug=slug)
    if not (done := worked(found)) or not (found.published or _is_editor(request)):
        raise Http404
    context = {"example": found, "worked": done, "report": done.report}
    return TemplateResponse(request, "icm/example.html", context)


def _is_editor(request: HttpRequest) -> bool:
    return any(request.user.has_perm(f"icm.{may}_example") for may in ("view", "change"))


@require_safe
def guide(request: HttpRequest) -> HttpResponse:
    """It works through the calculator's opening spot."""
    report = work_out(OPENING_SPOT).report
    return render(request, "icm/guide.html", {"report": report, "call": report.call})
