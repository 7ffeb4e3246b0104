"""A round's page: the hand that is out, the last answer's feedback, and at the end a summary."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods
from django.views.decorators.vary import vary_on_headers

from apps.players.identity import owned_by
from apps.players.sessions import ask_to_sign_in
from apps.trainer import rounds
from apps.trainer.models import Round
from apps.trainer.presenters.round import round_context
from apps.trainer.views.preparing import waiting_page
from apps.trainer.work import UnsolvedError
from apps.web.links import link
from apps.web.replies import go_to
from apps.web.views import error_reply
from apps.web.visits import is_live


@never_cache
@vary_on_headers("HX-Request")
@require_http_methods(["GET", "HEAD", "POST"])
def round_page(request: HttpRequest, round_id: UUID) -> HttpResponse:
    while True:  # each pass that doesn't return has kept one more table's solution
        try:
            round = Round.objects.get(owned_by(request), pk=round_id)
            return _play(request, round)
        except Round.DoesNotExist:  # perhaps only since the request began
            return _not_found(request, round_id)
        except UnsolvedError as error:  # it shipped solved when it was drilled, and no longer does
            if page := waiting_page(request, error.work, round.title):
                return page


def _not_found(request: HttpRequest, round_id: UUID) -> HttpResponse:
    in_an_account = Round.objects.filter(pk=round_id, player__user__isnull=False)
    if not request.user.is_authenticated and in_an_account.exists():
        undone = "that wasn't recorded" if request.method == "POST" else "this round can't be shown"
        return ask_to_sign_in(request, undone, request.path)
    cause = "This round is someone else's, or was deleted. To share a drill, send the drill's link."
    onward = "Go to the drills", link("trainer")
    return error_reply(request, 404, "Round not found", cause, onward)


def _play(request: HttpRequest, round: Round) -> HttpResponse:
    is_stale = False
    if request.method == "POST":
        is_stale = not _act(round, request.POST.get("choice", ""), request.POST.get("number", ""))
        if "waited" in request.POST or not is_live(request):
            return go_to(request, round.get_absolute_url())
        if is_stale:
            round.refresh_from_db()
    template = "trainer/round.html#round" if is_live(request) else "trainer/round.html"
    return render(request, template, {**round_context(round), "is_stale": is_stale})


def _act(round: Round, choice: str, number: str) -> bool:
    """Do what the button asked. Return False if it answers a hand that isn't the one out."""
    if choice == "next":
        rounds.deal_next(round)
    elif choice == "finish":
        rounds.finish(round)
    else:
        return number == str(round.answered + 1) and rounds.answer(
            round, round.answered + 1, choice
        )
    return True
