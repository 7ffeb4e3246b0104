"""Choosing a drill and starting it. Only the POST that starts a round makes any rows."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from apps.players.identity import find_player, make_player
from apps.players.quotas import hashed_address
from apps.players.sessions import has_changed_hands
from apps.trainer.allowance import lack_of_room
from apps.trainer.forms import form_for
from apps.trainer.models import MissedHand, MissedHandCounts
from apps.trainer.presenters.drills import ready_made_drills, title_of, unfinished_rounds
from apps.trainer.requests import LeakDrill, MissedHandsDrill, PostflopDrill, TableDrill
from apps.trainer.rounds import start_round, unplayed_round
from apps.trainer.targets import targets_of
from apps.trainer.views.preparing import solve_tables
from apps.web.replies import go_to, tool_page, tool_view
from apps.web.visits import Visit


@never_cache  # so that Back from a round offers to resume it
@tool_view
def trainer(visit: Visit) -> HttpResponse:
    form, player = form_for(visit.fields).for_page(visit), find_player(visit.request)
    due = MissedHand.objects.filter(player=player).due().queue() if player else MissedHandCounts()
    context: dict[str, Any] = {
        "due": due,
        "ready_made": ready_made_drills(),
        "unfinished": unfinished_rounds(player) if player else [],
    }
    if drill := form.read():
        is_of_missed_hands = isinstance(drill, MissedHandsDrill)
        has_no_leak = isinstance(drill, LeakDrill) and not targets_of(drill, player)
        context |= {
            "drill": drill,
            "title": title_of(drill),
            "is_of_missed_hands": is_of_missed_hands,
            "can_start": bool(due) if is_of_missed_hands else not has_no_leak,
            "query": form.link.partition("?")[2],
        }
    return tool_page(visit, "trainer/trainer.html", form, context)


@require_POST
def start(request: HttpRequest) -> HttpResponse:
    query = QueryDict(request.POST.get("drill", ""), mutable=True)
    form = form_for(query)(query)
    if not (drill := form.read()):
        context = {"ready_made": ready_made_drills()}
        return tool_page(Visit.of(request), "trainer/trainer.html", form, context)
    player, address, title = find_player(request), hashed_address(request), title_of(drill)
    refusal = lack_of_room(player.pk if player else None, address)
    if refusal and not (player and unplayed_round(player, drill)):
        return _not_started(request, refusal)
    if isinstance(drill, TableDrill | PostflopDrill):
        player = make_player(request)
        if page := solve_tables(request, player.pk, drill.games, title):
            return page
    if not (player and (round := start_round(player, drill, title, address))):
        if isinstance(drill, PostflopDrill) and drill.path:
            return _from_the_start(request, query)
        return _not_started(request, "No round was started: that drill has no hands for you now.")
    if has_changed_hands(request) and not request.user.is_authenticated:
        where = "so this round is kept under this browser. Signing in moves it to your account"
        messages.warning(request, f"You are signed out, {where}.")
    return go_to(request, round.get_absolute_url())


def _from_the_start(request: HttpRequest, drill: QueryDict) -> HttpResponse:
    messages.error(
        request,
        "The solution never takes that line, or leaves you no decision after it. "
        "This drill begins at the start of the hand instead.",
    )
    drill.pop("node", None)
    return go_to(request, f"{reverse('trainer')}?{drill.urlencode()}")


def _not_started(request: HttpRequest, reason: str) -> HttpResponse:
    messages.error(request, reason)
    return go_to(request, reverse("progress"))
