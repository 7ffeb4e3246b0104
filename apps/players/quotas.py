"""Limits on how much of the site one player may take. Each app says only what it counts.

Whatever counts for a player also counts for the address that it came from, so a new cookie or a new
account gains little.
"""

from collections.abc import Callable
from dataclasses import dataclass

from django.conf import settings
from django.http import HttpRequest
from django.utils.crypto import salted_hmac

from apps.players.visitors import address_of

# An address gets this many players' allowance, for a club on one connection.
SHARING_AN_ADDRESS = 5
MEGABYTE = 2**20
# About what a trainer's attempt takes on disk, with its indexes. Other rows take less.
ROW_BYTES = 700


def hashed_address(request: HttpRequest) -> str:
    """Return the address as rows store it. With another salt, the stored rows would stop counting."""
    return salted_hmac("history", address_of(request), algorithm="sha256").hexdigest()[:32]


@dataclass(frozen=True)
class Quota:
    """The two messages may quote the limit as `{most}`, and also `{used}` and `{adding}`."""

    setting: str  # which holds the limit for one player, or 0 for no limit
    used: Callable[..., float]  # it is called with either `player=` or `address=`
    player_is_full: str
    address_is_full: str

    def refusal(self, player: int | str | None, address: str, adding: float = 0) -> str:
        """Return why there is no room for this much more, or an empty string if there is room."""
        each = getattr(settings, self.setting)
        for name, whose, most, message in (
            ("player", player, each, self.player_is_full),
            ("address", address, each * SHARING_AN_ADDRESS, self.address_is_full),
        ):
            if most and (used := self.used(**{name: whose}) if whose else 0) + adding > most:
                return message.format(most=most, used=used, adding=adding)
        return ""
