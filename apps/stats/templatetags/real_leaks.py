"""The worst leaks, for pages of apps that can't import this one."""

from typing import Any

from django import template

from apps.players.identity import find_player
from apps.stats.presenters.leaks import Leaks
from apps.stats.search import Found, Search

register = template.Library()

_MOST = 3


@register.inclusion_tag("stats/worst_leaks.html", takes_context=True)
def real_leaks(context: template.Context) -> dict[str, Any]:
    found = Found(Search(), player.pk, {}) if (player := find_player(context["request"])) else None
    if not found or found.is_only_the_sample:
        return {}
    leaks = Leaks(found)
    return {"graded": found.graded, "leaks": leaks.ranked[:_MOST]}
