"""A history as CSV.

The last two columns name the action chosen and the best one. The others set one way of playing on
against folding, or against checking where there is no bet to fold to.
"""

import csv
from collections.abc import Iterator
from functools import lru_cache
from io import StringIO
from itertools import islice
from typing import Any

from apps.players.models import Player
from apps.trainer.models import Attempt
from apps.trainer.presenters.round import presenter_at

# None of these starts with text that a visitor typed, so none can be a spreadsheet formula.
_COLUMNS = (
    *("answered", "situation", "position", "action", "depth", "hand", "cards"),
    *("played", "timed_out", "best", "frequency", "unit", "play_ev", "fold_ev", "cost"),
    *("mistake", "chart", "chosen_action", "best_action"),
)
_BATCH = 1000


def csv_lines(player: Player | None) -> Iterator[str]:
    @lru_cache(maxsize=2048)
    def chart(table_id: int, decision: str, combo: str) -> str:
        return presenter_at(table_id).chart_link(table_id, decision, combo)

    yield ",".join(_COLUMNS) + "\r\n"
    attempts = Attempt.objects.filter(player=player) if player else Attempt.objects.none()
    rows = attempts.order_by("pk").iterator(_BATCH)
    while batch := list(islice(rows, _BATCH)):
        text = StringIO()
        csv.DictWriter(text, _COLUMNS, extrasaction="ignore").writerows(
            {
                **_row(each),
                "chart": chart(each.table_id, each.decision, each.cards if each.street else ""),
            }
            for each in batch
        )
        yield text.getvalue()


def _row(attempt: Attempt) -> dict[str, Any]:
    choices = attempt.graded_choices
    first, *plays = choices
    play = choices[attempt.chosen] if attempt.chosen else max(plays, key=lambda play: play.ev)
    may_play = any(play.is_right for play in plays)
    # The solvers don't say what a check is worth, only what other actions gain over it.
    counted_from = first.ev if first.word == "check" else 0.0
    return {
        **vars(attempt),
        "answered": attempt.answered.isoformat(timespec="seconds"),
        "action": "raise" if play.word[0].isdigit() else play.word.partition(" ")[0],  # a 3-bet
        "played": attempt.chosen > 0,
        "best": "either" if first.is_right and may_play else "play" if may_play else first.word,
        "frequency": sum(play.frequency for play in plays),
        "play_ev": play.ev - counted_from,
        "fold_ev": first.ev - counted_from,
        "chosen_action": "" if attempt.timed_out else choices[attempt.chosen].word,
        "best_action": max(choices, key=lambda choice: choice.ev).word,
    }
