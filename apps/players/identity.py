"""Finding a request's history, and carrying it into an account."""

from typing import Any

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Q
from django.dispatch import Signal
from django.http import HttpRequest
from django.utils.crypto import salted_hmac

from apps.players.models import Player
from apps.players.visitors import known_visitor, remember_visitor

# For other apps that keep things under a player. It is sent with `anonymous` and `own`.
history_moving = Signal()
# It is sent with `player` before they are deleted, for apps that keep too much to delete at once.
history_leaving = Signal()


def find_player(request: HttpRequest) -> Player | None:
    if request.user.is_authenticated:
        return Player.objects.filter(user=request.user).first()
    visitor = known_visitor(request) or _from_the_token(request)
    player = Player.objects.filter(visitor=visitor).first() if visitor else None
    if player and not known_visitor(request):  # the reply that carried their cookie was lost
        remember_visitor(request, visitor)
    return player


def owned_by(request: HttpRequest, player_field: str = "player") -> Q:
    """Select the rows of whoever is asking, with no query of its own to find their player."""
    if request.user.is_authenticated:
        return Q(**{f"{player_field}__user": request.user})
    return Q(**{f"{player_field}__visitor": known_visitor(request)})


def _from_the_token(request: HttpRequest) -> str:
    """A newcomer has no cookie of ours yet, but both halves of a double click have one form token."""
    token = request.META.get("CSRF_COOKIE")
    return salted_hmac("visitor", token, algorithm="sha256").hexdigest()[:32] if token else ""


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
        history_moving.send(Player, anonymous=anonymous, own=own)
        anonymous.delete()
