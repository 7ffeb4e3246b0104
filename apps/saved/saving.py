"""Saving, within what the site keeps for a player."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import count
from typing import Any, Literal

from django.db import transaction
from django.db.models import Count, Sum
from django.db.models.functions import Length

from apps.jobs.answers import Asked
from apps.jobs.models import KeptResult
from apps.jobs.store import keep, lasting_version
from apps.players.models import Player
from apps.players.quotas import MEGABYTE, ROW_BYTES, Quota
from apps.saved.models import LONGEST_TITLE, Saved, SavedSolve
from pokermath.errors import InputError

IfInUse = Literal["ask", "replace", "number"]


class NameInUseError(Exception):
    """The player has another range or other payouts under the name, and must say what to do."""

    def __init__(self, other: Saved) -> None:
        self.other = other


@transaction.atomic
def save(new: Saved, asked: Sequence[Asked] = (), if_in_use: IfInUse = "number") -> Saved:
    """Save a spot, a range or payouts, or raise InputError if there is no room.

    The same thing sent twice is saved once. If saving would write over a note or a named text, the
    new title is given a number, unless `if_in_use` says to replace the text or to ask first.
    """
    Player.objects.select_for_update().filter(pk=new.player_id).first()
    saved = _row_for(new, if_in_use)
    saved.text, saved.note = new.text, saved.note or new.note
    saved.save()
    keep_answers(saved, asked)
    return saved


def _row_for(new: Saved, if_in_use: IfInUse) -> Saved:
    """Return the earlier row that the new one goes into, or else the new one under a free title."""
    own = Saved.objects.filter(player=new.player_id, kind=new.kind).order_by("pk")
    if new.kind == Saved.Kind.SPOT:  # different spots may share a title
        own = own.filter(text=new.text)
    titles = _titles_from(new.title)
    while others := list(own.filter(title=(title := next(titles)))):
        if same := next((other for other in others if _is_same(other, new)), None):
            return same
        if if_in_use == "replace":
            return others[0]
        if if_in_use == "ask":
            raise NameInUseError(others[0])
    new.title = title
    return new


def _is_same(old: Saved, new: Saved) -> bool:
    """Return whether one row can stand for both with no text or note lost."""
    notes = {tuple(each.note.splitlines()) for each in (old, new) if each.note}
    return old.text == new.text and len(notes) < 2


def _titles_from(title: str) -> Iterator[str]:
    yield title
    yield from (f"{title[: LONGEST_TITLE - 8]} ({number})" for number in count(2))


def keep_late_answers(saved: Saved, asked: Sequence[Asked]) -> None:
    """Keep the answers of a spot that was saved before it was solved, if there is room."""
    if any(each.result and not lasting_version(each.work) for each in asked):
        with suppress(InputError), transaction.atomic():
            keep_answers(saved, asked)


def keep_answers(saved: Saved, asked: Sequence[Asked]) -> None:
    for each in asked:
        solve = {"kind": each.work.kind.name, "version": each.version}
        saved.solves.get_or_create(key=each.work.key, defaults=solve)
        if each.result and each.version == each.work.kind.version:
            keep(each.work, each.result)
    check_room(saved)


def megabytes_saved(**whose: int | str) -> float:
    """Return what a `player` or an `address` has saved. A solve that spots share counts once."""
    own = Saved.objects.filter(**whose)
    rows = own.aggregate(
        size=Count("*") * ROW_BYTES + Sum(Length("text") + Length("note"), default=0)
    )
    kept = KeptResult.objects.filter(key__in=SavedSolve.objects.filter(saved__in=own).values("key"))
    return (
        float(rows["size"] + kept.aggregate(size=Sum(Length("packed"), default=0))["size"])
        / MEGABYTE
    )


SAVED = Quota(
    "SAVED_MB",
    megabytes_saved,
    "That would pass the {most:g} MB that this site saves for a player. Delete something that you "
    "saved, or ask whoever runs the site to allow more.",
    "That would pass the {most:g} MB that this site saves for your network. Ask whoever runs the "
    "site to allow more.",
)


def check_room(saved: Saved) -> None:
    """Raise InputError if what this transaction has written doesn't fit."""
    if refusal := SAVED.refusal(saved.player_id, saved.address):
        raise InputError(refusal)


def free_name(named: Saved) -> str:
    """Return its own name, with a number if the player has other text under that name."""
    others = Saved.objects.filter(player=named.player_id, kind=named.kind).exclude(text=named.text)
    taken = set(others.values_list("title", flat=True))
    return next(name for name in _titles_from(named.title) if name not in taken)


def take_in_saved(anonymous: Player, own: Player, **_: Any) -> None:
    for saved in Saved.objects.filter(player=anonymous):
        saved.player = own
        saved.title = saved.title if saved.kind == Saved.Kind.SPOT else free_name(saved)
        saved.save(update_fields=["player", "title"])
