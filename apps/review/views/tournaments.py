"""A stored tournament or cash session, which only its player can see."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from apps.hands.facts_form import FactsForm, fields_of_facts
from apps.hands.forms import SummaryForm
from apps.hands.importing import add_summary, set_typed_facts
from apps.hands.models import Grading, Import, Tournament, TournamentQuerySet
from apps.jobs.dispatch import tend
from apps.players.identity import find_player, make_player
from apps.players.quotas import hashed_address
from apps.players.sessions import ask_to_sign_in, has_changed_hands
from apps.review.drilling import drill
from apps.review.models import DecisionQuerySet, Share
from apps.review.presenters.export import csv_reply
from apps.review.presenters.session import SessionReport
from apps.review.presenters.tournament import TournamentReport
from apps.review.views.guards import may_be_deleted
from apps.review.work import TOURNAMENTS
from apps.web.visits import fields_of, is_live
from pokermath.errors import InputError


def _own(request: HttpRequest) -> TournamentQuerySet:
    return Tournament.objects.filter(player=find_player(request) or 0)


@never_cache
@require_safe
@may_be_deleted
def tournament(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    return tournament_page(request, get_object_or_404(_own(request), pk=tournament_id))


def tournament_page(
    request: HttpRequest, found: Tournament, shared: Share | None = None
) -> HttpResponse:
    """With `shared`, it is for whoever holds that link, and has none of its player's controls."""
    if found.grading == Grading.GOING:
        tend(TOURNAMENTS, found.player_id)
    report = SessionReport if found.is_cash else TournamentReport
    context = {
        "tournament": found,
        "report": report(found, request.GET.dict(), (shared or found).get_absolute_url()),
        "shared": shared,
        "live": is_live(request),
    }
    return render(request, "review/tournament.html" + "#live" * is_live(request), context)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@may_be_deleted
def payouts(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    if request.method == "POST" and has_changed_hands(request):
        return ask_to_sign_in(request, "the payouts weren't saved", request.path)
    found = get_object_or_404(_own(request), pk=tournament_id)
    if found.is_cash:
        return redirect(found)
    context: dict[str, Any] = {
        "tournament": found,
        "summary": SummaryForm(fields_of(request), found),
    }
    if request.method != "POST":
        form = FactsForm(fields_of_facts(found.typed_facts), found.typed_facts, found.run)
        form.errors.clear()  # what is missing is asked for once they save
        return render(request, "review/payouts.html", context | {"form": form})
    query, before = fields_of(request), fields_of_facts(found.typed_facts)
    # A summary is kept at once, since a file can't be put back in its box after an error.
    if summary := context["summary"].with_files(request).read():
        add_summary(found, summary)
        messages.success(request, "The summary was read.")
        for name in before.keys() - fields_of_facts(found.typed_facts).keys():
            query[name] = "" if query.get(name) == before[name] else query.get(name, "")
    form = FactsForm(query, found.typed_facts, found.run)
    if (facts := form.read()) and not context["summary"].errors:
        set_typed_facts(found, facts)
    tend(TOURNAMENTS, found.player_id)
    if form.errors or context["summary"].errors:
        return render(request, "review/payouts.html", context | {"form": form}, status=400)
    if form.notes:
        messages.warning(request, " ".join(form.notes))
    return redirect(found)


@require_POST
@may_be_deleted
def act(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    """One of the page's buttons."""
    if has_changed_hands(request):
        return ask_to_sign_in(request, "nothing was changed", reverse("review"))
    same, action = _own(request).filter(pk=tournament_id), request.POST.get("action")
    if action == "delete":  # a second click finds it gone, which is what was asked
        noun = next((each.noun for each in same), "one")
        same.delete()
        messages.success(request, f"That {noun} is deleted.")
        return redirect("review")
    found = get_object_or_404(same)
    if action == "drill":
        return to_the_drill(request, found.decisions.all(), found.get_absolute_url())
    if action == "share":
        Share.objects.get_or_create(tournament=found)
    elif action == "unshare":
        Share.objects.filter(tournament=found).delete()
        messages.success(request, "The link no longer opens. The comments are kept.")
    elif action == "stop":
        same.filter(grading=Grading.GOING).update(grading=Grading.STOPPED)
    elif action == "resume":
        same.filter(grading=Grading.STOPPED).update(grading=Grading.GOING)
    return redirect(found)


def to_the_drill(request: HttpRequest, decisions: DecisionQuerySet, back: str) -> HttpResponse:
    try:
        return redirect(drill(make_player(request), decisions, hashed_address(request)))
    except InputError as error:
        messages.warning(request, str(error))
        return redirect(back)


@never_cache
@require_safe
@may_be_deleted
def export(request: HttpRequest, tournament_id: UUID | None = None) -> StreamingHttpResponse:
    own = _own(request).newest_first().reverse()
    chosen = [get_object_or_404(own, pk=tournament_id)] if tournament_id else own
    return csv_reply(list(each.hands.values_list("pk", flat=True)) for each in chosen)


@require_POST
def delete_all(request: HttpRequest) -> HttpResponse:
    if has_changed_hands(request):
        return ask_to_sign_in(request, "nothing was deleted", reverse("review"))
    Import.objects.filter(player=find_player(request) or 0).delete()
    _own(request).delete_each()
    messages.success(request, "Your hands are deleted.")
    return redirect("review")
