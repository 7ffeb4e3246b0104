"""The way from one solved flop to the report of its ranges."""

from dataclasses import replace

from django import template

from apps.postflop.requests import PostflopRequest
from apps.reports.requests import ReportRequest, report_fields
from apps.web.links import link
from pokermath.postflop.reports.flop_sets import USUAL_FLOPS
from pokermath.postflop.reports.solving import reported_decisions

register = template.Library()


@register.simple_tag
def flop_report_link(asked: PostflopRequest) -> str:
    """The locks stay behind, since they were made for one board. So does a slow exact method."""
    game = replace(asked.game, locks=())
    node = asked.shown.path if asked.shown.path in reported_decisions(game) else ""
    fields = report_fields(ReportRequest(replace(asked, game=game), USUAL_FLOPS))
    method = "quick" if asked.is_quick else ""
    return link("flop-report", **fields | {"method": method, "accuracy": "", "node": node})
