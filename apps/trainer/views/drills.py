"""Choosing a drill and starting it. Only the POST that starts a round makes any rows."""

from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from apps.core.forms import fields_of
from apps.core.replies import go_to, tool_page, tool_view
from apps.trainer.forms import form_for
from apps.trainer.models import Review
from apps.trainer.players import find_player, make_player
from apps.trainer.presenters.drills import ready_made_drills, title_of
from apps.trainer.requests import LeakDrill, ReviewDrill, TableDrill
from apps.trainer.rounds import start_round
from apps.trainer.targets import leak_targets
from apps.trainer.views.preparing import waiting_page
from apps.trainer.work import needs_solving


@tool_view
def trainer(request: HttpRequest) -> HttpResponse:
    form, player = form_for(fields_of(request)).for_page(request), find_player(request)
    due = Review.objects.filter(player=player).due().count() if player else 0
    context: dict[str, Any] = {"due": due, "ready_made": ready_made_drills()}
    if drill := form.read():
        is_review = isinstance(drill, ReviewDrill)
        has_no_leak = isinstance(drill, LeakDrill) and not leak_targets(drill, player)
        context |= {
            "drill": drill,
            "title": title_of(drill),
            "is_review": is_review,
            "can_start": bool(due) if is_review else not has_no_leak,
            "query": form.link.partition("?")[2],
        }
    return tool_page(request, "trainer/trainer.html", form, context)


@require_POST
def start(request: HttpRequest) -> HttpResponse:
    query = QueryDict(request.POST.get("drill", ""), mutable=True)
    form = form_for(query)(query)
    if not (drill := form.read()):
        return tool_page(request, "trainer/trainer.html", form, {"ready_made": ready_made_drills()})
    title = title_of(drill)
    games = list(drill.decisions) if isinstance(drill, TableDrill) else []
    for number, game in enumerate(games, 1):
        if needs_solving(game) and (
            page := waiting_page(request, game, title, (number, len(games)))
        ):
            return page
    round = start_round(make_player(request), drill, title, form.link)
    return go_to(request, round.get_absolute_url()) if round else redirect("progress")
