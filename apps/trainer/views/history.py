"""A player's history: added up, taken away, or deleted."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from apps.players.identity import find_player, history_leaving
from apps.players.models import Player
from apps.players.sessions import ask_to_sign_in, has_changed_hands
from apps.players.visitors import known_visitor
from apps.trainer.presenters.export import csv_lines
from apps.trainer.presenters.progress import progress_context


@never_cache
@require_safe
def progress(request: HttpRequest) -> HttpResponse:
    player = find_player(request)
    return render(request, "trainer/progress.html", progress_context(player) if player else {})


@never_cache
@require_safe
def export(request: HttpRequest) -> StreamingHttpResponse:
    headers = {"Content-Disposition": 'attachment; filename="pokerweb-history.csv"'}
    lines = csv_lines(find_player(request))
    return StreamingHttpResponse(lines, content_type="text/csv", headers=headers)


@require_POST
def delete(request: HttpRequest) -> HttpResponse:
    player = find_player(request)
    # With no history and no word of whose the form was, the likeliest cause is an ended sign-in.
    is_known = request.user.is_authenticated or (
        known_visitor(request) and "account" in request.POST
    )
    if has_changed_hands(request) or not (player or is_known):
        return ask_to_sign_in(request, "nothing was deleted", reverse("progress"))
    if player:
        history_leaving.send(Player, player=player)
        with transaction.atomic():
            Player.objects.filter(pk=player.pk).select_for_update().first()  # waits for a start
            player.delete()
    messages.success(request, "Your history is deleted.")
    return redirect("progress")
