"""Leaks from real hands, for the trainer's progress page, which can't import the review."""

from typing import Any

from django import template

from apps.review.models import Decision
from apps.review.presenters.leaks import leaks_in
from apps.trainer.players import find_player

register = template.Library()


@register.inclusion_tag("review/leaks.html", takes_context=True)
def real_leaks(context: template.Context) -> dict[str, Any]:
    if not (player := find_player(context["request"])):
        return {}
    decisions = Decision.objects.filter(tournament__player=player)
    graded = decisions.graded()
    return {
        "leaks": leaks_in(decisions),
        "graded": graded.count(),
        "tournaments": graded.values("tournament").distinct().count(),
    }
