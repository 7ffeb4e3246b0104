"""Taking hands in. One pasted hand goes to the replayer, and nothing of it is kept."""

from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from apps.hands.forms import UploadForm
from apps.hands.importing import Batch, Imported
from apps.hands.models import Tournament
from apps.hands.presenters.imports import import_report
from apps.hands.uploads import Upload
from apps.jobs.dispatch import tend
from apps.players.identity import find_player
from apps.players.quotas import hashed_address
from apps.review.batch import finish_if_done
from apps.review.links import pasted_hand_link
from apps.review.planning import plan_hands
from apps.review.presenters.start import kinds_in, seat_choices, with_totals
from apps.review.views.guards import origin_or_token
from apps.review.views.imports import (
    import_under_way,
    keep_part_of_a_folder,
    player_with_room,
    queue_upload,
    start_importing,
    tell_of,
)
from apps.review.work import TOURNAMENTS
from pokermath.analysis.verdicts import decisions_in
from pokermath.errors import InputError
from pokermath.histories.hand import Skipped
from pokermath.histories.played import PlayedHand
from pokermath.histories.sample import sample_text

_LISTED = 30
_MOST_AT_ONCE = 3000  # hands, which take about a second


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
    if "part" in request.POST:
        return keep_part_of_a_folder(request, form)
    if upload := form.read():
        with form.refusing():
            is_one_hand = upload.is_pasted and upload.count == 1 and not upload.summaries
            return _one_hand(request, upload, form) if is_one_hand else _keep(request, upload)
    return _page(request, {"form": form}, status=400)


def _page(request: HttpRequest, context: dict[str, Any], status: int = 200) -> HttpResponse:
    player = found.pk if (found := find_player(request)) else 0
    importing, own = import_under_way(request, player), Tournament.objects.filter(player=player)
    keys = own.newest_first().values_list("pk", flat=True)
    page = Paginator(keys, _LISTED).get_page(request.GET.get("page"))
    listed = with_totals(own.filter(pk__in=list(page)))
    context |= {"page": page, "tournaments": listed, "kinds": kinds_in(own), "importing": importing}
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
    """A small upload is stored now, all or nothing. A large one is left to a job."""
    if upload.count > _MOST_AT_ONCE:
        queue_upload(request, upload)
        start_importing(request)
        return redirect("review")
    player, imported = player_with_room(request, upload), Imported(unread=list(upload.unread))
    batch = Batch.read(list(upload.pieces()), upload.hero)
    batch.store(player.pk, imported, hashed_address(request))
    if not imported.tournaments:
        raise InputError(import_report(imported), "text")
    if "sample" in request.POST:  # its reviews ship
        plan_hands(sample := Tournament.objects.get(pk__in=imported.tournaments))
        finish_if_done(sample)
    tend(TOURNAMENTS, player.pk)
    tell_of(request, imported)
    first, *others = imported.tournaments
    return redirect("review") if others else redirect("tournament", first)
