"""Finding a request's history, and carrying it into an account."""

from typing import Any

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Exists, OuterRef
from django.dispatch import Signal
from django.http import HttpRequest
from django.utils.crypto import salted_hmac

from apps.core.visitors import known_visitor, remember_visitor
from apps.trainer.models import Attempt, Player, Review, Round, RoundQuerySet, TableUse

# For other apps that keep things under a player. It is sent with `anonymous` and `own`.
history_moving = Signal()


def find_player(request: HttpRequest) -> Player | None:
    if request.user.is_authenticated:
        return Player.objects.filter(user=request.user).first()
    visitor = known_visitor(request) or _from_the_token(request)
    player = Player.objects.filter(visitor=visitor).first() if visitor else None
    if player and not known_visitor(request):  # the reply that carried their cookie was lost
        remember_visitor(request, visitor)
    return player


def _from_the_token(request: HttpRequest) -> str:
    """A newcomer has no cookie of ours yet, but both halves of a double click have one form token."""
    token = request.META.get("CSRF_COOKIE")
    return salted_hmac("visitor", token, algorithm="sha256").hexdigest()[:32] if token else ""


def own_rounds(request: HttpRequest) -> RoundQuerySet:
    if request.user.is_authenticated:
        return Round.objects.filter(player__user=request.user)
    return Round.objects.filter(player__visitor=known_visitor(request))


def make_player(request: HttpRequest) -> Player:
    if request.user.is_authenticated:
        return Player.objects.get_or_create(user=request.user)[0]
    return Player.objects.get_or_create(
        visitor=remember_visitor(request, _from_the_token(request))
    )[0]


def take_in_history(request: HttpRequest, user: User, **_: Any) -> None:
    """On signing in. The cookie is left with nothing, so signing out leaves no history behind."""
    with transaction.atomic():
        anonymous = (
            Player.objects.select_for_update().filter(visitor=known_visitor(request)).first()
        )
        if not anonymous:
            return
        own = Player.objects.get_or_create(user=user)[0]
        Round.objects.filter(player=anonymous).update(player=own)
        Attempt.objects.filter(player=anonymous).update(player=own)
        same = {name: OuterRef(name) for name in ("table", "decision", "hand")}
        already = Exists(Review.objects.filter(player=own, **same))
        wrong = Exists(Review.objects.filter(player=anonymous, timed_out=False, **same))
        Review.objects.filter(wrong, player=own).update(timed_out=False)
        Review.objects.filter(~already, player=anonymous).update(player=own)
        uses = TableUse.objects.filter(player=anonymous)
        uses.filter(table__tableuse__player=own).delete()
        uses.update(player=own)
        history_moving.send(Player, anonymous=anonymous, own=own)
        anonymous.delete()
