from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.core.exceptions import ValidationError
from django.http import HttpRequest

from apps.players.models import WINDOW, ThrottledAttempt
from apps.players.visitors import address_of

TOO_MANY_TRIES = f"That is too many tries. Try again in {WINDOW.seconds // 60} minutes."


class ThrottledBackend(ModelBackend):
    """For the admin's sign-in too. Both forms show the error that it raises.

    Each sign-in stores this class's dotted path, so moving or renaming it signs everyone out.
    """

    def authenticate(
        self,
        request: HttpRequest | None,
        username: str | None = None,
        password: str | None = None,
        **more: Any,
    ) -> Any:
        address, name = address_of(request) if request else "", (username or "").casefold()
        # A stranger's guesses lock a name for that address long before they lock it for its owner.
        attempts = ThrottledAttempt.objects.spend(
            {f"both {address} {name}": 5, f"address {address}": 30, f"name {name}": 50}
        )
        if attempts is None:
            raise ValidationError(TOO_MANY_TRIES)
        if user := super().authenticate(request, username, password, **more):
            ThrottledAttempt.objects.refund(attempts)
        return user
