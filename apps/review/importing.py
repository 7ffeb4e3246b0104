"""Keeping uploaded hands under their player, a tournament at a time."""

from collections import Counter
from dataclasses import dataclass, field, replace
from itertools import groupby, islice
from typing import Any

import msgspec
from django.conf import settings
from django.db import transaction

from apps.core.visitors import SHARING_AN_ADDRESS
from apps.review.models import Grading, StoredHand, Tournament
from apps.review.requests import Setup
from apps.review.uploads import Upload, setup_from
from apps.trainer.models import Player
from pokermath.errors import InputError
from pokermath.histories.hand import Event, Hand, Skipped

_BATCH = 500
_NO_HERO = "It has no hero. To study one such hand, paste it alone."


@dataclass
class Imported:
    added: int = 0
    repeated: int = 0
    skipped: Counter[str] = field(default_factory=Counter)  # by reason
    tournaments: dict[Tournament, None] = field(default_factory=dict)  # in order
    unmatched_summaries: int = 0


def check_room(player: Player | None, address: str, hands: int) -> None:
    """Or raise InputError. Hands count for their address too, so a new cookie gains little."""
    if not (most := settings.HANDS_PER_VISITOR):
        return
    own = StoredHand.objects.filter(tournament__player=player).count() if player else 0
    if own + hands > most:
        raise InputError(
            f"This site keeps {most:,} hands for a player. You have {own:,}, and these are {hands:,} "
            "more. Delete some tournaments first, or send fewer hands.",
            "text",
        )
    if (
        StoredHand.objects.filter(tournament__address=address).count() + hands
        > most * SHARING_AN_ADDRESS
    ):
        raise InputError(
            "Players on your network have stored as many hands as this site keeps.", "text"
        )


def import_upload(upload: Upload, player: Player, address: str) -> Imported:
    imported, found = Imported(), upload.hands()
    while batch := list(islice(found, _BATCH)):
        imported.skipped.update(
            each.reason if isinstance(each, Skipped) else _NO_HERO
            for each in batch
            if isinstance(each, Skipped) or each.hero is None
        )
        hands = [each for each in batch if isinstance(each, Hand) and each.hero is not None]
        for event, run in groupby(hands, key=lambda hand: hand.event):
            _store(event, list(run), player, address, imported)
    for summary in upload.summaries.values():
        if tournament := Tournament.objects.filter(
            player=player, number=summary.tournament
        ).first():
            last = tournament.hands.last()
            change_setup(
                tournament, setup_from(summary, tournament.setup, last.number if last else "")
            )
            imported.tournaments[tournament] = None
        else:
            imported.unmatched_summaries += 1
    return imported


@transaction.atomic
def _store(
    event: Event, hands: list[Hand], player: Player, address: str, imported: Imported
) -> None:
    tournament, _ = Tournament.objects.select_for_update().get_or_create(
        player=player,
        room=event.room,
        number=event.number[:60],
        defaults={
            "name": event.name,
            "address": address,
            "given": lambda: _remembered(player, event),
        },
    )
    new = {hand.number: hand for hand in hands}
    for number in tournament.hands.filter(number__in=list(new)).values_list("number", flat=True):
        del new[number]
    StoredHand.objects.bulk_create(
        StoredHand(
            tournament=tournament,
            number=hand.number,
            played=hand.played,
            text=msgspec.json.encode(hand).decode(),
            stack=hand.players[hand.hero or 0].stack / hand.big_blind,
        )
        for hand in new.values()
    )
    if new:
        _start_over_if_needed(tournament)
    imported.added += len(new)
    imported.repeated += len(hands) - len(new)
    imported.tournaments[tournament] = None


def _start_over_if_needed(tournament: Tournament) -> None:
    """New hands move the estimates of the players left, and may be earlier than the first so far."""
    first = tournament.hands.first()
    if tournament.setup.left or (first and not first.is_planned):
        change_setup(tournament, tournament.setup, even_if_same=True)
    Tournament.objects.filter(pk=tournament.pk).update(grading=Grading.GOING)


def _remembered(player: Player, event: Event) -> Any:
    """The last tournament of this name's, without what was that day's own."""
    earlier = Tournament.objects.filter(player=player, room=event.room, name=event.name).exclude(
        name=""
    )
    last = next((each for each in earlier.order_by("-created")[:50] if each.setup.prizes), None)
    if not last:
        return {}
    setup, left = last.setup, dict(last.setup.left)
    had_other_tables = any(
        left[stored.number] > len(stored.hand.players)
        for stored in last.hands.filter(number__in=left)
    )
    return msgspec.to_builtins(
        replace(
            setup,
            left=(),
            has_several_tables=setup.has_several_tables or had_other_tables,
            source="your last tournament of this name",
        )
    )


@transaction.atomic
def change_setup(tournament: Tournament, setup: Setup, even_if_same: bool = False) -> None:
    """Every decision is then graded again."""
    locked = Tournament.objects.select_for_update().filter(pk=tournament.pk)
    if not (found := locked.first()):
        return
    locked.update(given=msgspec.to_builtins(setup))
    if even_if_same or replace(found.setup, source="") != replace(setup, source=""):
        found.decisions.all().delete()
        found.hands.filter(is_planned=True).update(is_planned=False)
        locked.update(grading=Grading.GOING)


def take_in_hands(anonymous: Player, own: Player, **_: Any) -> None:
    """On signing in. A tournament that both have keeps the account's payouts, and gains new hands."""
    for tournament in Tournament.objects.select_for_update().filter(player=anonymous):
        same = Tournament.objects.filter(player=own, room=tournament.room, number=tournament.number)
        if kept := same.select_for_update().first():
            tournament.decisions.all().delete()
            new = tournament.hands.exclude(number__in=kept.hands.values("number"))
            if new.update(tournament=kept, is_planned=False):
                _start_over_if_needed(kept)
            if not kept.setup.prizes and tournament.setup.prizes:
                change_setup(kept, tournament.setup)
        else:
            Tournament.objects.filter(pk=tournament.pk).update(player=own)
