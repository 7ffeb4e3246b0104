"""A player's history: added up, taken away, or deleted."""

from django.db import transaction
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from apps.trainer.players import find_player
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
    if player := find_player(request):
        with transaction.atomic():
            player.delete()
    return redirect("progress")
