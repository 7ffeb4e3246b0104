"""Stored hands as CSV: a row for each decision, or one for a hand that had none."""

import csv
from collections.abc import Iterable, Iterator
from io import StringIO
from typing import Any

from django.http import StreamingHttpResponse

from apps.hands.models import StoredHand, Tournament
from apps.web.spreadsheets import as_text

_BATCH = 200  # hands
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
_OF_THE_STREET = ("street", "board", "pot", "severity")
_COLUMNS = (
    *(*_OF_THE_HAND, *_OF_THE_CHIPS, "unit", "marks", *_OF_THE_DECISION),
    *("game", "rake", *_OF_THE_STREET, "starred", "note"),
)


def csv_reply(groups: Iterable[list[int]]) -> StreamingHttpResponse:
    """The hands are given by their keys, so that no cursor stays open during a slow download."""
    headers = {"Content-Disposition": 'attachment; filename="pokerweb-hands.csv"'}
    return StreamingHttpResponse(
        _csv_lines(groups), content_type="text/csv; charset=utf-8", headers=headers
    )


def _csv_lines(groups: Iterable[list[int]]) -> Iterator[str]:
    # The byte-order mark tells a spreadsheet how names are encoded.
    yield "\ufeff" + ",".join(_COLUMNS) + "\r\n"
    for keys in groups:
        for start in range(0, len(keys), _BATCH):
            hands = StoredHand.objects.filter(pk__in=keys[start : start + _BATCH]).defer("original")
            yield _lines_of(hands.prefetch_related("tournament", "realdecision_set"))


def _lines_of(hands: Iterable[StoredHand]) -> str:
    text = StringIO()
    writer = csv.DictWriter(text, _COLUMNS)
    for stored in hands:
        tournament = stored.tournament
        graded = [
            {
                "unit": "bb" if tournament.unit == "bb" else "money",
                "marks": "; ".join(each.marks),
                **{name: getattr(each, name) for name in _OF_THE_DECISION + _OF_THE_STREET},
            }
            for each in sorted(stored.realdecision_set.all(), key=lambda each: each.move)
        ]
        writer.writerows(_of_the_hand(stored, tournament) | each for each in graded or [{}])
    return text.getvalue()


def _of_the_hand(stored: StoredHand, tournament: Tournament) -> dict[str, Any]:
    hand = stored.hand
    seat = hand.hero or 0
    hero, position = hand.players[seat], hand.positions[seat]
    texts = (
        tournament.room_label,
        "" if tournament.is_cash else tournament.number,
        tournament.name,
        hand.number,
        hand.played,
        hero.name,
        position,
        hero.cards,
    )
    expected = None if stored.expected is None else round(stored.expected - hero.invested, 2)
    chips = hand.big_blind, hero.stack, hand.net(seat), expected
    cells = zip((*_OF_THE_HAND, *_OF_THE_CHIPS), (*map(as_text, texts), *chips), strict=True)
    game, note = "cash" if tournament.is_cash else "tournament", as_text(stored.note)
    return dict(cells, game=game, rake=hand.rake, starred="yes" * stored.is_starred, note=note)
