"""A history as CSV. Its columns set folding against playing, however many ways there were to play.

Where there is no bet to fold to, a check takes the fold's place.
"""

import csv
from collections.abc import Iterator
from functools import lru_cache
from io import StringIO
from itertools import islice
from typing import Any

from apps.trainer.models import Attempt, Player
from apps.trainer.presenters.round import presenter_at

# None of these starts with text that a visitor typed, so none can be a spreadsheet formula.
_COLUMNS = (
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
    *("best", "frequency", "unit", "play_ev", "fold_ev", "cost", "mistake", "chart"),
)
_BATCH = 1000


def csv_lines(player: Player | None) -> Iterator[str]:
    @lru_cache(maxsize=2048)
    def chart(table_id: int, decision: str) -> str:
        return presenter_at(table_id).chart_link(table_id, decision)

    yield ",".join(_COLUMNS) + "\r\n"
    attempts = Attempt.objects.filter(player=player) if player else Attempt.objects.none()
    rows = attempts.order_by("pk").iterator(_BATCH)
    while batch := list(islice(rows, _BATCH)):
        text = StringIO()
        csv.DictWriter(text, _COLUMNS, extrasaction="ignore").writerows(
            {**_row(attempt), "chart": chart(attempt.table_id, attempt.decision)}
            for attempt in batch
        )
        yield text.getvalue()


def _row(attempt: Attempt) -> dict[str, Any]:
    fold, *plays = attempt.graded_choices
    play = plays[attempt.chosen - 1] if attempt.chosen else max(plays, key=lambda play: play.ev)
    may_play = any(play.is_right for play in plays)
    return {
        **vars(attempt),
        "answered": attempt.answered.isoformat(timespec="seconds"),
        "played": attempt.chosen > 0,
        "best": "either" if fold.is_right and may_play else "play" if may_play else "fold",
        "frequency": sum(play.frequency for play in plays),
        "play_ev": play.ev,
        "fold_ev": fold.ev,
    }
