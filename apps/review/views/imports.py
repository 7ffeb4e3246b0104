"""Uploads that are left to a job, and what their player sees meanwhile."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods
from django_htmx.http import HttpResponseClientRefresh

from apps.hands.forms import UploadForm
from apps.hands.importing import Imported, check_room
from apps.hands.models import Import, ImportPart
from apps.hands.presenters.imports import import_report, is_clean
from apps.hands.uploads import Upload
from apps.hands.work import IMPORTS, queue, report_of
from apps.jobs.dispatch import tend
from apps.players.identity import find_player, make_player
from apps.players.models import Player
from apps.players.quotas import hashed_address
from apps.players.sessions import has_changed_hands
from apps.web.visits import is_live


def player_with_room(request: HttpRequest, upload: Upload) -> Player:
    if not find_player(request):  # all of a newcomer's hands are new, so none need be read
        check_room(None, hashed_address(request), upload.count)
    return make_player(request)


def queue_upload(request: HttpRequest, upload: Upload) -> None:
    queue(upload, player_with_room(request, upload).pk, hashed_address(request))


def start_importing(request: HttpRequest) -> None:
    if player := find_player(request):
        Import.objects.filter(player=player).update(retry_at=None)
        tend(IMPORTS, player.pk)


def keep_part_of_a_folder(request: HttpRequest, form: UploadForm) -> HttpResponse:
    """The page sends a large folder in several requests, and the import starts after the last."""
    if upload := form.read():
        with form.refusing():
            queue_upload(request, upload)
    if request.POST["part"] == "last":
        start_importing(request)
    for refusals in form.api_errors().values():
        messages.warning(request, f"Some of the files weren't taken. {refusals[0]}")
    return HttpResponse(status=204)


def tell_of(request: HttpRequest, imported: Imported) -> None:
    report = import_report(imported) or "The import was stopped before it stored any hands."
    if has_changed_hands(request) and not request.user.is_authenticated:
        report += " You are signed out, so they are kept under this browser until you sign in."
    level = messages.SUCCESS if is_clean(imported) else messages.WARNING
    messages.add_message(request, level, report)


def import_under_way(request: HttpRequest, player: int) -> Import | None:
    """One that is over is reported once, and then forgotten."""
    for whole in Import.objects.filter(player=player):
        if whole.parts.exists():
            return whole
        with transaction.atomic():  # its last part may be being stored, or more being queued
            over = Import.objects.select_for_update().filter(pk=whole.pk).first()
            if over and over.parts.exists():
                return over
            if over:
                tell_of(request, report_of(over))
                over.delete()
    return None


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def progress(request: HttpRequest) -> HttpResponse:
    """A POST stops the import. The hands that are stored already stay."""
    own = Import.objects.filter(player=find_player(request) or 0)
    if request.method == "POST":
        ImportPart.objects.filter(whole__in=own).delete()
    elif is_live(request) and (whole := own.exclude(parts=None).first()):
        tend(IMPORTS, whole.player_id)
        return render(request, "review/review.html#progress", {"importing": whole})
    return HttpResponseClientRefresh() if is_live(request) else redirect("review")
