"""Each stored hand's row of facts, which the statistics and the search run over."""

from collections.abc import Sequence
from datetime import date
from functools import cache, lru_cache
from operator import itemgetter
from typing import Any

from django.db import connection, models, transaction
from django.dispatch import Signal

from apps.hands.models import HandFacts, StoredHand, Tournament
from pokermath.analysis.chances import tallies_of
from pokermath.cards.combos import combo_of
from pokermath.cards.deck import read_cards
from pokermath.histories import sample
from pokermath.histories.hand import Event, Hand
from pokermath.histories.headers import stakes_of
from pokermath.postflop.reports.textures import flop_kind
from pokermath.table.actions import ActionKind

# It is sent with `hands`, their keys, when their facts have been made again and so lack their grades.
hands_counted = Signal()

SAMPLE = "Sample"  # the stakes of the sample tournament, which says nothing about its player
SHOWDOWN = 4
BATCH = 500
CHIP_FIELDS = ["stake", "won", "expected", "luck"]


def stakes_label(event: Event, text: str) -> str:
    """Return a session's blinds or a tournament's price, given the text of one of its hands."""
    if (event.room, event.name) == (sample.EVENT.room, sample.EVENT.name):
        return SAMPLE
    return stakes_of(event, text)[:40]


def count_new(tournament: Tournament, hands: Sequence[StoredHand]) -> None:
    same = {name: getattr(tournament, name) for name in ("is_cash", "room", "stakes")}
    rows = [_facts_of(stored) for stored in hands]
    insert(HandFacts, rows, player=tournament.player_id, worst=0, lost=None, ungraded=0, **same)


def count_again(tournament: Tournament, keys: Sequence[int]) -> None:
    """Make the facts of some of a tournament's hands afresh. The caller holds its lock."""
    for start in range(0, len(keys), BATCH):
        hands = list(tournament.hands.filter(pk__in=keys[start : start + BATCH]).defer("original"))
        HandFacts.objects.filter(hand__in=hands).delete()
        count_new(tournament, hands)
        hands_counted.send(HandFacts, hands=[each.pk for each in hands])


@transaction.atomic
def count_whole(tournament_id: object) -> None:
    """Count a tournament that was stored by a release with no statistics."""
    locked = Tournament.objects.select_for_update().filter(pk=str(tournament_id))
    if not (tournament := locked.filter(is_counted=False).first()):
        return
    hands = list(tournament.hands.defer("original"))
    for stored in hands:
        stored.note_chips()
    StoredHand.objects.bulk_update([each for each in hands if each.stake], CHIP_FIELDS, BATCH)
    for first in hands[:1]:
        tournament.started = first.played
        tournament.stakes = stakes_label(first.hand.event, first.original_text)
    tournament.is_counted = True
    tournament.save(update_fields=["started", "stakes", "is_counted"])
    count_again(tournament, [each.pk for each in hands])


@transaction.atomic
def set_star(stored: StoredHand, is_starred: bool) -> None:
    if tournament := Tournament.objects.select_for_update().filter(pk=stored.tournament_id).first():
        tournament.hands.filter(pk=stored.pk).update(is_starred=is_starred)
        count_again(tournament, [stored.pk])


def insert(model: type[models.Model], rows: Sequence[dict[str, Any]], **shared: Any) -> None:
    """Save new rows of plain values, several times as fast as `bulk_create`. They get no keys.

    `shared` gives the fields that are the same in every row, which may be of any type.
    """
    meta, quote = model._meta, connection.ops.quote_name
    fields = [each for each in meta.local_concrete_fields if each is not meta.auto_field]
    own = [each for each in fields if each.name not in shared]
    same = [each for each in fields if each.name in shared]
    constants = tuple(each.get_db_prep_save(shared[each.name], connection) for each in same)
    columns = ", ".join(quote(str(each.column)) for each in own + same)
    places = ", ".join(["%s"] * len(fields))
    values = itemgetter(*(each.attname for each in own))
    with connection.cursor() as cursor:
        cursor.executemany(
            f"INSERT INTO {quote(meta.db_table)} ({columns}) VALUES ({places})",
            [values(row) + constants for row in rows],
        )


def _facts_of(stored: StoredHand) -> dict[str, Any]:
    hand, seat = stored.hand, stored.hand.hero or 0
    (own, pool), reached = tallies_of(hand), _reached(hand, seat)
    stacks, won = [player.stack for player in hand.players], hand.net(seat) / hand.big_blind
    day, _, clock = hand.played.partition(" ")
    hours, minutes, seconds = map(int, (clock or "0:0:0").split(":"))
    return {
        "hand_id": stored.pk,
        "day": date.fromisoformat(day).toordinal() if day else 0,
        "second": 3600 * hours + 60 * minutes + seconds,
        "position": hand.positions[seat],
        "depth": round(min(stacks.pop(seat), max(stacks)) / hand.big_blind, 1),
        "combo": _combo(hand.players[seat].cards),
        "raises": sum(action.is_aggressive for _, action in hand.preflop),
        "reached": reached,
        "flop": _flop_kind(hand.board[:6]) if reached and hand.board else -1,
        "is_starred": stored.is_starred,
        "own": own,
        "pool": pool,
        "won": won,
        "adjusted": won - (stored.luck or 0.0),
    }


def _reached(hand: Hand, seat: int) -> int:
    for street, moves in enumerate(hand.streets):
        if any(mover == seat and action.kind is ActionKind.FOLD for mover, action in moves):
            return street
    is_showdown = sum(not player.has_folded for player in hand.players) > 1
    if is_showdown and not hand.players[seat].has_folded:
        return SHOWDOWN
    return max(len(hand.board) // 2 - 2, 0)


@cache
def _combo(cards: str) -> int:
    return combo_of(read_cards(cards)) if cards else -1


@lru_cache(maxsize=4096)
def _flop_kind(flop: str) -> int:
    return flop_kind(read_cards(flop))
