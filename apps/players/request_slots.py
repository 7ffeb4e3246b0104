"""A cap on each visitor's requests in flight, so that nobody takes every thread of a process.

The rate limit can't do that, since it learns a request's cost only at its end.
"""

import threading
import time

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from apps.players.visitors import address_of, known_visitor
from apps.web.views import View, come_back_later

MOST_AT_ONCE = 4
# A burst of quick requests just takes turns. Behind slow ones, waiting would only hold a thread.
_SLOW_SECONDS = 0.5
# Browsers with no cookie yet count as one visitor, but may be a whole club opening a link.
_NEWCOMERS_SLOW_SECONDS = 5.0


class RequestSlots:
    def __init__(self) -> None:
        self._started: dict[str, list[float]] = {}  # each visitor's requests, oldest first
        self._changed = threading.Condition()

    def take(self, visitor: str, slow_seconds: float) -> float | None:
        """Return when the turn began, or None if all are taken and one has been slow."""
        with self._changed:
            while len(started := self._started.setdefault(visitor, [])) >= MOST_AT_ONCE:
                if (left := started[0] + slow_seconds - time.monotonic()) <= 0:
                    return None
                self._changed.wait(left)
            started.append(time.monotonic())
            return started[-1]

    def end(self, visitor: str, began: float) -> None:
        with self._changed:
            self._started[visitor].remove(began)
            if not self._started[visitor]:
                del self._started[visitor]
            self._changed.notify_all()


def turns_middleware(get_response: View) -> View:
    slots = RequestSlots()

    def middleware(request: HttpRequest) -> HttpResponse:
        if not settings.REQUESTS_PER_MINUTE:
            return get_response(request)
        cookie = known_visitor(request)
        is_newcomer = not cookie and "text/html" in request.headers.get("Accept", "")
        visitor = cookie or address_of(request)
        began = slots.take(visitor, _NEWCOMERS_SLOW_SECONDS if is_newcomer else _SLOW_SECONDS)
        if began is None:
            cause = f"You have {MOST_AT_ONCE} requests being answered."
            return come_back_later(request, 429, cause, 2)
        try:
            return get_response(request)
        finally:
            slots.end(visitor, began)

    return middleware
