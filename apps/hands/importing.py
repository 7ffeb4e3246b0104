"""Keeping uploaded hands under their player, a tournament or a cash session at a time."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field, fields
from typing import Any

import msgspec
from django.db import transaction
from django.dispatch import Signal

from apps.hands.models import StoredHand, Tournament
from apps.hands.uploads import Upload
from apps.players.models import Player
from apps.players.quotas import Quota
from pokermath.errors import InputError
from pokermath.histories.facts import Fact, Facts, Source
from pokermath.histories.hand import Hand, Skipped
from pokermath.histories.headers import facts_in
from pokermath.histories.rake import Rake
from pokermath.histories.reading import read_hands
from pokermath.histories.summaries import after_summary

# It is sent with `tournament`, under that row's lock, when its hands or its facts change.
tournament_changed = Signal()

_READ_FIELDS = ["played", "text", "original", "stack", "left", "is_bust", "net", "flop_pot", "rake"]
_BATCH = 500
_NO_HERO = "It has no hero. Give your screen name, or paste one such hand alone."


@dataclass
class Imported:
    added: int = 0
    completed: int = 0  # that were stored with no later streets
    repeated: int = 0
    skipped: Counter[str] = field(default_factory=Counter)  # by reason
    tournaments: dict[Tournament, None] = field(default_factory=dict)  # in order
    unmatched_summaries: int = 0


def _hands_kept(**whose: int | str) -> int:
    return StoredHand.objects.filter(tournament__in=Tournament.objects.filter(**whose)).count()


HANDS = Quota(
    "HANDS_PER_VISITOR",
    _hands_kept,
    "This site keeps {most:,} hands for a player. You have {used:,}, and these are {adding:,} more. "
    "Delete some tournaments or sessions first, or send fewer hands.",
    "Players on your network have stored as many hands as this site keeps.",
)


def check_room(player: Player | None, address: str, hands: int) -> None:
    if hands and (refusal := HANDS.refusal(player.pk if player else None, address, hands)):
        raise InputError(refusal, "text")


@dataclass
class _Arrived:
    """One tournament's or session's hands in an upload, as rows that aren't saved yet."""

    name: str = ""
    is_cash: bool = False
    facts: Facts = field(default_factory=Facts)
    rows: dict[str, StoredHand] = field(default_factory=dict)  # by the hand's number


def import_upload(upload: Upload, player: Player, address: str) -> Imported:
    """Everything is read before anything is stored, so an import that is cut off stores nothing."""
    imported, events = Imported(), set()
    arrived: dict[tuple[str, str], _Arrived] = defaultdict(_Arrived)
    for hand in upload.hands():
        if isinstance(hand, Skipped) or hand.hero is None:
            imported.skipped[hand.reason if isinstance(hand, Skipped) else _NO_HERO] += 1
            continue
        own = arrived[hand.event.room, hand.event.number[:60]]
        if hand.event not in events:
            events.add(hand.event)
            own.name, own.facts = own.name or hand.event.name, own.facts | facts_in(hand)
            own.is_cash = hand.event.is_cash
        imported.repeated += hand.number in own.rows
        own.rows.setdefault(hand.number, StoredHand.of(hand))
    with transaction.atomic():
        locked = Tournament.objects.select_for_update().filter(player=player)
        check_room(player, address, _count_new(arrived, player))
        # The last to be made is listed and graded first, and a session's number starts with its day.
        for room, number in sorted(arrived, key=lambda key: key[1] * arrived[key].is_cash):
            own = arrived[room, number]
            tournament, _ = locked.get_or_create(
                player=player,
                room=room,
                number=number,
                defaults={"name": own.name, "is_cash": own.is_cash, "address": address},
            )
            _add_hands(tournament, own, imported)
        for (room, number), facts in upload.summaries.items():
            if found := locked.filter(room=room, number=number).first():
                add_summary(found, facts)
                imported.tournaments[found] = None
            else:
                imported.unmatched_summaries += 1
    return imported


def _count_new(arrived: dict[tuple[str, str], _Arrived], player: Player) -> int:
    """A hand that is stored already needs no more room, even if this upload completes it."""
    stored = StoredHand.objects.filter(tournament__player=player).order_by()
    had = set(stored.values_list("tournament__room", "tournament__number", "number"))
    return sum((*key, number) not in had for key, own in arrived.items() for number in own.rows)


def _add_hands(tournament: Tournament, arrived: _Arrived, imported: Imported) -> None:
    had = set(tournament.hands.values_list("number", flat=True))
    partial = dict(tournament.hands.filter(original=None).values_list("number", "pk"))
    for number, row in arrived.rows.items():
        row.tournament, row.pk = tournament, partial.get(number)
    new = [row for number, row in arrived.rows.items() if number not in had]
    completed = [row for row in arrived.rows.values() if row.pk]
    StoredHand.objects.bulk_create(new, _BATCH)
    StoredHand.objects.bulk_update(completed, _READ_FIELDS, _BATCH)
    if new or completed:  # they move the estimates of the players left, or of the rake
        _save_facts(tournament, arrived.facts | _with_rake(tournament), tournament.typed_facts)
    imported.added += len(new)
    imported.completed += len(completed)
    imported.repeated += len(arrived.rows) - len(new) - len(completed)
    imported.tournaments[tournament] = None


def _with_rake(tournament: Tournament) -> Facts:
    """Return its printed facts, with the rake that a session's hands now show."""
    facts = tournament.printed_facts
    if not (tournament.is_cash and (first := tournament.hands.first())):
        return facts
    rows = tournament.hands.order_by().values_list("flop_pot", "rake")
    pots = [(pot, rake or 0.0) for pot, rake in rows if pot]
    return Facts(rake=Rake.fitted(pots, first.hand.big_blind, before=facts.rake))


@transaction.atomic
def read_again(tournament: Tournament) -> int:
    """Read its hands' original text with today's readers, and return how many hands changed."""
    if not (found := Tournament.objects.select_for_update().filter(pk=tournament.pk).first()):
        return 0
    changed = []
    for stored in found.hands.exclude(original=None):
        hand = next(read_hands(stored.original_text), None)
        if not isinstance(hand, Hand):
            continue
        hand = hand.played_by(stored.hand.players[stored.hand.hero or 0].name)
        if hand.hero is not None and hand != stored.hand:
            changed.append(StoredHand.of(hand))
            changed[-1].pk = stored.pk
    if changed:
        # This clears their luck, so that it is worked out from the new reading.
        StoredHand.objects.bulk_update(changed, [*_READ_FIELDS, "won", "expected", "luck"], _BATCH)
        _save_facts(found, _with_rake(found), found.typed_facts)
    return len(changed)


@transaction.atomic
def add_summary(tournament: Tournament, summary: Facts) -> None:
    """A figure that the room prints for the first time replaces one that the player guessed."""
    if not (found := Tournament.objects.select_for_update().filter(pk=tournament.pk).first()):
        return
    before = found.printed_facts
    if (printed := after_summary(before, summary)) != before:
        new = {each.name: getattr(printed, each.name) for each in fields(Facts)}
        replaced = [
            name
            for name, fact in new.items()
            if isinstance(fact, Fact)
            and fact.source == Source.PRINTED
            and fact != getattr(before, name)
        ]
        _save_facts(found, printed, found.typed_facts.without(replaced))
    tournament.refresh_from_db()


@transaction.atomic
def set_typed_facts(tournament: Tournament, typed: Facts) -> None:
    found = Tournament.objects.select_for_update().filter(pk=tournament.pk).first()
    if found and typed != found.typed_facts:
        _save_facts(found, found.printed_facts, typed)


def _save_facts(tournament: Tournament, printed: Facts, typed: Facts) -> None:
    tournament.printed, tournament.typed = (
        msgspec.json.decode(msgspec.json.encode(each)) for each in (printed, typed)
    )
    tournament.save(update_fields=["printed", "typed"])
    tournament_changed.send(Tournament, tournament=tournament)


def take_in_hands(anonymous: Player, own: Player, **_: Any) -> None:
    """On signing in. A tournament that both have keeps the account's facts and grades.

    It gains the visitor's new hands, and any of its own that lack the later streets are completed.
    """
    for tournament in Tournament.objects.select_for_update().filter(player=anonymous):
        same = Tournament.objects.filter(player=own, room=tournament.room, number=tournament.number)
        if kept := same.select_for_update().first():
            rows = {row.number: row for row in tournament.hands.all()}
            for row in rows.values():
                row.is_planned = False
                _carry_marks(row, kept)
            _add_hands(kept, _Arrived(rows=rows), Imported())
            printed = after_summary(tournament.printed_facts, kept.printed_facts)
            _save_facts(kept, printed, tournament.typed_facts | kept.typed_facts)
        else:
            Tournament.objects.filter(pk=tournament.pk).update(player=own)


def _carry_marks(own: StoredHand, kept: Tournament) -> None:
    """A hand that both have keeps the star and the note that either gave it."""
    for same in kept.hands.filter(number=own.number) if own.is_starred or own.note else ():
        same.is_starred |= own.is_starred
        same.note = "\n\n".join(dict.fromkeys(filter(None, (same.note, own.note))))
        same.save(update_fields=["is_starred", "note"])
