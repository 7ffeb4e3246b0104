"""Taking hands in. One pasted hand goes to the replayer, and nothing of it is kept."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from apps.hands.forms import UploadForm
from apps.hands.importing import check_room, import_upload
from apps.hands.models import Tournament
from apps.hands.uploads import Upload
from apps.jobs.dispatch import tend
from apps.players.identity import find_player, make_player
from apps.players.quotas import hashed_address
from apps.players.sessions import has_changed_hands
from apps.review.batch import finish_if_done
from apps.review.links import pasted_hand_link
from apps.review.planning import plan_hands
from apps.review.presenters.start import import_report, kinds_in, seat_choices, with_totals
from apps.review.views.guards import origin_or_token
from apps.review.work import TOURNAMENTS
from pokermath.analysis.verdicts import decisions_in
from pokermath.errors import InputError
from pokermath.histories.hand import Skipped
from pokermath.histories.played import PlayedHand
from pokermath.histories.sample import sample_text

_LISTED = 30


@origin_or_token
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def review(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _page(request, {})
    query = QueryDict(mutable=True)
    query["text"] = sample_text() if "sample" in request.POST else request.POST.get("text", "")
    query["hero"] = request.POST.get("hero", "")
    form = UploadForm(query).with_files(request)
    if upload := form.read():
        with form.refusing():
            is_one_hand = upload.is_pasted and upload.count == 1 and not upload.summaries
            return _one_hand(request, upload, form) if is_one_hand else _keep(request, upload)
    return _page(request, {"form": form}, status=400)


def _page(request: HttpRequest, context: dict[str, Any], status: int = 200) -> HttpResponse:
    own = Tournament.objects.filter(player=find_player(request) or 0)
    listed = Paginator(with_totals(own), _LISTED).get_page(request.GET.get("page"))
    context = {"tournaments": listed, "kinds": kinds_in(own), **context}
    return render(request, "review/review.html", context, status=status)


def _one_hand(request: HttpRequest, upload: Upload, form: UploadForm) -> HttpResponse:
    hand, *_ = upload.hands()
    if isinstance(hand, Skipped):
        raise InputError(f"This hand can't be used. {hand.reason}", "text")
    if hand.hero is not None and decisions_in(PlayedHand.of(hand)):
        return redirect(pasted_hand_link(hand, hand.hero))
    return _page(
        request, {"form": form, "seats": seat_choices(hand), "has_hero": hand.hero is not None}
    )


def _keep(request: HttpRequest, upload: Upload) -> HttpResponse:
    address = hashed_address(request)
    if not find_player(request):  # all of a newcomer's hands are new, so none need be read
        check_room(None, address, upload.count)
    player = make_player(request)
    imported = import_upload(upload, player, address)
    report = import_report(imported, upload.unread)
    if not imported.tournaments:
        raise InputError(report, "text")
    for sample in imported.tournaments if "sample" in request.POST else ():  # its reviews ship
        plan_hands(sample)
        finish_if_done(sample)
    tend(TOURNAMENTS, player.pk)
    if has_changed_hands(request) and not request.user.is_authenticated:
        report += " You are signed out, so they are kept under this browser until you sign in."
    is_clean = not (imported.skipped or upload.unread or imported.unmatched_summaries)
    messages.add_message(request, messages.SUCCESS if is_clean else messages.WARNING, report)
    first, *others = imported.tournaments
    return redirect("review" if others else first)
