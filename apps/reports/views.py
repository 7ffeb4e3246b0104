from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from apps.jobs.admission import own_job
from apps.jobs.answers import api_answer, page_answer
from apps.jobs.store import lasting_result, lasting_version, recall
from apps.players.visitors import known_visitor
from apps.reports.forms import ReportForm
from apps.reports.presenters.export import csv_text
from apps.reports.presenters.page import ReportPage, shipped_links
from apps.reports.requests import ReportRequest
from apps.reports.work import furthest_run, report_work
from apps.web.replies import api_view, tool_page, tool_view
from apps.web.visits import Visit
from pokermath.postflop.reports.report import FlopReport

# Opening a link starts a report only if it is this short. A longer one shows its cost first.
_UNASKED_SECONDS = 90


@tool_view
def flop_report(visit: Visit) -> HttpResponse:
    form = ReportForm.for_page(visit)
    asked = form.read()
    if visit.target == "flop-report":  # a running job's page wants the flops that have been added
        if not (asked and (report := _so_far(visit.request, asked))):
            return HttpResponse(status=204)
        page = ReportPage(asked, report, form.address)
        return render(visit.request, "reports/results.html", {"page": page})
    context: dict[str, Any] = {"shipped": shipped_links(asked)}
    if asked:
        work = report_work(asked)
        answer = page_answer(visit, work, form.link, ask_first=work.seconds > _UNASKED_SECONDS)
        context |= {"asked": asked, "answer": answer, "memory": work.memory}
        if report := furthest_run(work.key) if answer.job else answer.result:
            context["page"] = ReportPage(asked, report, form.address)
    return tool_page(visit, "reports/report.html", form, context)


@api_view
def flop_report_api(request: HttpRequest) -> HttpResponse:
    return api_answer(request, ReportForm.for_api(request), report_work)


@never_cache
@require_safe
def export(request: HttpRequest) -> HttpResponse:
    """Send the flops that are solved. With none, go to the page, which can solve them."""
    form = ReportForm.for_page(Visit.of(request))
    if not ((asked := form.read()) and (report := _so_far(request, asked))):
        return redirect(form.link)
    headers = {"Content-Disposition": 'attachment; filename="pokerweb-flops.csv"'}
    text = csv_text(ReportPage(asked, report, form.address))
    return HttpResponse(text, content_type="text/csv; charset=utf-8", headers=headers)


def _so_far(request: HttpRequest, asked: ReportRequest) -> FlopReport | None:
    """Return the finished report, or else the flops so far of the visitor's job, or else a saved one."""
    work = report_work(asked)
    if report := recall(work):
        return report
    if own_job(known_visitor(request), work):
        return furthest_run(work.key)
    version = lasting_version(work)
    return lasting_result(work.kind, work.key, version) if version else None
