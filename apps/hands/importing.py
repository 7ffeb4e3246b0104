"""Keeping hands under their player, a tournament or a cash session at a time."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, fields
from datetime import datetime
from typing import Any

import msgspec
from django.db import transaction
from django.dispatch import Signal
from django.utils import timezone

from apps.hands.counting import BATCH, CHIP_FIELDS, count_again, count_new, insert, stakes_label
from apps.hands.models import Import, StoredHand, Tournament
from apps.players.models import Player
from apps.players.quotas import Quota
from pokermath.errors import InputError
from pokermath.histories.facts import Fact, Facts, Source
from pokermath.histories.hand import Event, Hand, Skipped
from pokermath.histories.headers import facts_in
from pokermath.histories.rake import Rake
from pokermath.histories.reading import SUMMARY, Piece, hands_in, read_hands, summaries_in
from pokermath.histories.summaries import after_summary

# It is sent with `tournament`, under that row's lock, when its hands or its facts change.
tournament_changed = Signal()

PART, SUMMARIES = 1000, 100  # how many hands, or else summaries, are read and stored together
_READ_FIELDS = ["played", "text", "original", "stack", "left", "is_bust", "net", "flop_pot", "rake"]
_NO_HERO = "It has no hero. Give your screen name, or paste one such hand alone."


@dataclass
class Imported:
    """What an import has done so far."""

    added: int = 0
    completed: int = 0  # that were stored with no later streets, or without their last lines
    repeated: int = 0
    skipped: dict[str, int] = field(default_factory=dict)  # by reason
    tournaments: dict[str, bool] = field(default_factory=dict)  # by key: whether it is a session
    unmatched_summaries: int = 0
    unread: list[str] = field(default_factory=list)  # the names of files with no hands
    refusal: str = ""  # why it ended early


def _hands_kept(**whose: int | str) -> int:
    return StoredHand.objects.filter(tournament__in=Tournament.objects.filter(**whose)).count()


HANDS = Quota(
    "HANDS_PER_VISITOR",
    _hands_kept,
    "This site keeps {most:,} hands for a player. You have {used:,}, and these are {adding:,} more. "
    "Delete some tournaments or sessions first, or send fewer hands.",
    "Players on your network have stored as many hands as this site keeps.",
)


def check_room(player: int | None, address: str, hands: int) -> None:
    if hands and (refusal := HANDS.refusal(player, address, hands)):
        raise InputError(refusal, "text")


def in_parts(pieces: Iterable[Piece]) -> Iterator[list[Piece]]:
    """Group the hands into parts. The summaries come last, when their tournaments are stored."""
    hands: list[Piece] = []
    summaries: list[Piece] = []
    for piece in pieces:
        (summaries if piece.room == SUMMARY else hands).append(piece)
        if len(hands) == PART:
            yield hands
            hands = []
    yield from filter(None, [hands])
    yield from (summaries[at : at + SUMMARIES] for at in range(0, len(summaries), SUMMARIES))


@dataclass
class _Arrived:
    """One tournament's or session's hands, as rows that aren't saved yet."""

    event: Event | None = None
    stakes: str = ""
    facts: Facts = field(default_factory=Facts)
    rows: dict[str, StoredHand] = field(default_factory=dict)  # by the hand's number


@dataclass
class Batch:
    """Hands that have been read. Reading is the slow part, and needs no lock."""

    arrived: dict[tuple[str, str], _Arrived]  # by the room and the tournament's number
    summaries: dict[tuple[str, str], Facts]
    skipped: Counter[str]
    repeated: int

    @classmethod
    def read(cls, pieces: Sequence[Piece], hero: str) -> "Batch":
        batch, events = cls(defaultdict(_Arrived), summaries_in(pieces), Counter(), 0), set()
        for hand in hands_in(pieces):
            if isinstance(hand, Skipped) or (hand := hand.played_by(hero)).hero is None:
                batch.skipped[hand.reason if isinstance(hand, Skipped) else _NO_HERO] += 1
                continue
            own = batch.arrived[hand.event.room, hand.event.number[:60]]
            if hand.event not in events:
                events.add(hand.event)
                own.event = own.event if own.event and own.event.name else hand.event
                own.stakes = own.stakes or stakes_label(hand.event, hand.text)
                own.facts |= facts_in(hand)
            batch.repeated += hand.number in own.rows
            if hand.number not in own.rows:
                own.rows[hand.number] = StoredHand.of(hand)
        return batch

    @transaction.atomic
    def store(
        self, player: int, imported: Imported, address: str = "", began: datetime | None = None
    ) -> None:
        """Store all of it, or else raise InputError. Hands with no address have no quota."""
        if address:
            check_room(player, address, self._count_new(player))
        locked = Tournament.objects.select_for_update().filter(player=player)
        new = {"address": address, "is_counted": True, "created": began or timezone.now()}
        for (room, number), own in sorted(self.arrived.items()):
            assert own.event
            named = {"name": own.event.name, "stakes": own.stakes}
            defaults = {"is_cash": own.event.is_cash, **named, **new}
            tournament, _ = locked.get_or_create(
                defaults, player_id=player, room=room, number=number
            )
            _add_hands(tournament, own, imported)
        for (room, number), facts in self.summaries.items():
            if found := locked.filter(room=room, number=number).first():
                add_summary(found, facts)
                imported.tournaments[str(found.pk)] = False
            else:
                imported.unmatched_summaries += 1
        imported.skipped = dict(self.skipped + Counter(imported.skipped))
        imported.repeated += self.repeated

    def _count_new(self, player: int) -> int:
        """A hand that is stored already needs no more room, even if this completes it."""
        new, own = 0, StoredHand.objects.filter(tournament__player=player).order_by()
        for (room, number), arrived in self.arrived.items():
            same = own.filter(tournament__room=room, tournament__number=number)
            new += len(arrived.rows.keys() - set(same.values_list("number", flat=True)))
        return new


def _add_hands(tournament: Tournament, arrived: _Arrived, imported: Imported) -> None:
    same = tournament.hands.order_by().filter(number__in=arrived.rows)
    had = dict(same.values_list("number", "original"))
    new = [row for number, row in arrived.rows.items() if number not in had]
    completed = [arrived.rows[each] for each in had if _completes(arrived.rows[each], had[each])]
    if new or completed:
        insert(StoredHand, [vars(row) for row in new], tournament=tournament.pk)
        keys = dict(same.values_list("number", "pk"))
        for row in (*new, *completed):
            row.pk = keys[row.number]
        count_new(tournament, new)
        _replace_hands(tournament, completed)
        times = [tournament.started, *(row.played for row in new)]
        tournament.started = min(filter(None, times), default="")
        tournament.save(update_fields=["started"])
        # They move the estimates of the players left, or of the rake.
        _save_facts(tournament, arrived.facts | _with_rake(tournament), tournament.typed_facts)
    imported.added += len(new)
    imported.completed += len(completed)
    imported.repeated += len(arrived.rows) - len(new) - len(completed)
    imported.tournaments[str(tournament.pk)] = tournament.is_cash


def _completes(row: StoredHand, original: bytes | memoryview | None) -> bool:
    """A hand can be read once its pot is paid, which may be before the room has written it all."""
    if original is None or not row.original or row.original == original:
        return original is None
    before = StoredHand(original=original).original_text
    return row.original_text != before and row.original_text.startswith(before)


def _replace_hands(tournament: Tournament, rows: list[StoredHand]) -> None:
    StoredHand.objects.bulk_update(rows, [*_READ_FIELDS, *CHIP_FIELDS], BATCH)
    count_again(tournament, [row.pk for row in rows])


def _with_rake(tournament: Tournament) -> Facts:
    """Return its printed facts, with the rake that a session's hands now show."""
    facts = tournament.printed_facts
    if not (tournament.is_cash and (first := tournament.hands.first())):
        return facts
    rows = tournament.hands.order_by().values_list("flop_pot", "rake")
    pots = [(pot, rake or 0.0) for pot, rake in rows if pot]
    return Facts(rake=Rake.fitted(pots, first.hand.big_blind))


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
        _replace_hands(found, changed)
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
    Import.objects.filter(player=anonymous).update(player=own)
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
            tournament.player = own
            tournament.save(update_fields=["player"])
            count_again(tournament, list(tournament.hands.values_list("pk", flat=True)))


def delete_hands(player: Player, **_: Any) -> None:
    Tournament.objects.filter(player=player).delete_each()


def _carry_marks(own: StoredHand, kept: Tournament) -> None:
    """A hand that both have keeps the star and the note that either gave it."""
    for same in kept.hands.filter(number=own.number) if own.is_starred or own.note else ():
        same.is_starred |= own.is_starred
        same.note = "\n\n".join(dict.fromkeys(filter(None, (same.note, own.note))))
        same.save(update_fields=["is_starred", "note"])
        count_again(kept, [same.pk])
