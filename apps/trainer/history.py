"""Taking one's history away, or deleting it."""

import csv
from collections.abc import Iterator
from functools import lru_cache
from io import StringIO
from itertools import islice

from django.db import transaction
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from apps.trainer.models import Attempt, Player, Spot
from apps.trainer.players import find_player
from apps.trainer.spots import Setup

# None of these holds text that a visitor typed, so none can be a spreadsheet formula.
COLUMNS = (
    *(
        "answered",
        "situation",
        "position",
        "action",
        "depth",
        "hand",
        "cards",
        "played",
        "timed_out",
    ),
    *("best", "frequency", "unit", "play_ev", "fold_ev", "cost", "mistake"),
)


@never_cache
@require_safe
def export(request: HttpRequest) -> StreamingHttpResponse:
    headers = {"Content-Disposition": 'attachment; filename="pokerweb-history.csv"'}
    return StreamingHttpResponse(
        _lines(find_player(request)), content_type="text/csv", headers=headers
    )


def _lines(player: Player | None) -> Iterator[str]:
    @lru_cache(maxsize=2048)
    def chart(spot_id: int, decision: str) -> str:
        return Setup.of(Spot.objects.values_list("inputs", flat=True).get(pk=spot_id)).chart_link(
            decision
        )

    yield ",".join([*COLUMNS, "chart"]) + "\r\n"
    attempts = Attempt.objects.filter(player=player) if player else Attempt.objects.none()
    rows = attempts.order_by("pk").values_list(*COLUMNS, "spot", "decision").iterator()
    while batch := list(islice(rows, 1000)):
        text = StringIO()
        csv.writer(text).writerows(
            [row[0].isoformat(timespec="seconds"), *row[1:-2], chart(*row[-2:])] for row in batch
        )
        yield text.getvalue()


@require_POST
def delete(request: HttpRequest) -> HttpResponse:
    if player := find_player(request):
        with transaction.atomic():
            player.delete()
    return redirect("progress")
