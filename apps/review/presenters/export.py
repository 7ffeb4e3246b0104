"""Stored hands as CSV: a row for each decision, or one for a hand that had none."""

import csv
from collections.abc import Iterable, Iterator
from io import StringIO
from typing import Any

from apps.review.models import StoredHand, Tournament
from pokermath.table.positions import positions

_OF_THE_HAND = ("room", "tournament", "name", "hand", "time", "player", "position", "cards")
_OF_THE_CHIPS = ("big_blind", "stack", "net", "expected_net")
_OF_THE_DECISION = (
    "depth",
    "before",
    "played",
    "best",
    "cost",
    "cost_in_blinds",
    "mistake",
    "reason",
    "link",
)
_COLUMNS = (*_OF_THE_HAND, *_OF_THE_CHIPS, "unit", "marks", *_OF_THE_DECISION)


def csv_lines(tournaments: Iterable[Tournament]) -> Iterator[str]:
    yield (
        "\ufeff" + ",".join(_COLUMNS) + "\r\n"
    )  # the mark tells a spreadsheet how names are encoded
    for tournament in tournaments:
        text, unit = StringIO(), "money" if tournament.setup.is_in_money else "bb"
        writer = csv.DictWriter(text, _COLUMNS)
        for stored in tournament.hands.prefetch_related("decision_set"):
            graded = [
                {
                    "unit": unit,
                    "marks": "; ".join(each.marks),
                    **{name: getattr(each, name) for name in _OF_THE_DECISION},
                }
                for each in sorted(stored.decision_set.all(), key=lambda each: each.move)
            ]
            writer.writerows(_of_the_hand(stored, tournament) | each for each in graded or [{}])
        yield text.getvalue()


def _of_the_hand(stored: StoredHand, tournament: Tournament) -> dict[str, Any]:
    hand = stored.hand
    seat = hand.hero or 0
    hero, position = hand.players[seat], positions(len(hand.players))[seat]
    texts = (
        tournament.room_label,
        tournament.number,
        tournament.name,
        hand.number,
        hand.played,
        hero.name,
        position,
        hero.cards,
    )
    expected = None if stored.expected is None else round(stored.expected - hero.invested, 2)
    chips = hand.big_blind, hero.stack, round(hand.net(seat), 2), expected
    return dict(zip((*_OF_THE_HAND, *_OF_THE_CHIPS), (*map(_as_text, texts), *chips), strict=True))


def _as_text(cell: str) -> str:
    """A name like =Ace would otherwise be a formula in a spreadsheet."""
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell
