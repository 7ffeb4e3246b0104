"""A round's page: the hand that is out, the last answer's feedback, and at the end a summary."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods
from django.views.decorators.vary import vary_on_headers

from apps.core.links import link
from apps.core.replies import go_to, is_live
from apps.core.views import error_reply
from apps.trainer import rounds
from apps.trainer.models import Round
from apps.trainer.players import find_player
from apps.trainer.presenters.round import round_context
from apps.trainer.views.preparing import waiting_page
from apps.trainer.work import UnsolvedError


@never_cache
@vary_on_headers("HX-Request")
@require_http_methods(["GET", "HEAD", "POST"])
def round_page(request: HttpRequest, round_id: UUID) -> HttpResponse:
    player = find_player(request)
    round = Round.objects.filter(pk=round_id, player=player).first() if player else None
    if not round:
        cause = (
            "This round is someone else's, or was deleted. To share a drill, send the drill's link."
        )
        onward = "Go to the drills", link("trainer")
        return error_reply(request, 404, "Round not found", cause, onward)
    while True:  # each pass that doesn't return has kept one more table's solution
        try:
            return _play(request, round)
        except UnsolvedError as error:  # it shipped solved when it was drilled, and no longer does
            if page := waiting_page(request, error.game, round.title):
                return page
            round.refresh_from_db()


def _play(request: HttpRequest, round: Round) -> HttpResponse:
    is_stale = False
    if request.method == "POST":
        is_stale = not _act(round, request.POST.get("choice", ""), request.POST.get("number", ""))
        if "waited" in request.POST or not is_live(request):
            return go_to(request, round.get_absolute_url())
        round.refresh_from_db(fields=["answered", "question", "is_over"])
    template = "trainer/round.html#round" if is_live(request) else "trainer/round.html"
    return render(request, template, {**round_context(round), "is_stale": is_stale})


def _act(round: Round, choice: str, number: str) -> bool:
    """False if it answers a hand that isn't the one out."""
    if choice == "next":
        rounds.deal_next(round)
    elif choice == "finish":
        Round.objects.filter(pk=round.pk).update(is_over=True, question=None)
    else:
        return number == str(round.answered + 1) and rounds.answer(
            round, round.answered + 1, choice
        )
    return True
