"""Real hands in templates. The trainer's progress page has their leaks, and can't import them."""

from typing import Any

from django import template
from django.db.models import Count, Q

from apps.players.identity import owned_by
from apps.review.models import RealDecision
from apps.review.presenters.leaks import leaks_in
from apps.review.words import cost_text, events_text

register = template.Library()
register.filter(cost_text)


@register.inclusion_tag("review/leaks.html", takes_context=True)
def real_leaks(context: template.Context) -> dict[str, Any]:
    is_own = owned_by(context["request"], "tournament__player")
    own = RealDecision.objects.filter(is_own).played_for_real()
    totals = own.graded().aggregate(
        graded=Count("pk"),
        tournaments=Count("tournament", filter=Q(tournament__is_cash=False), distinct=True),
        sessions=Count("tournament", filter=Q(tournament__is_cash=True), distinct=True),
    )
    return {
        **totals,
        "events": events_text(totals["tournaments"], totals["sessions"]),
        "leaks": leaks_in(own) if totals["graded"] else [],
    }
