"""A token bucket for each visitor and each address.

They are kept in this process's memory, so that the limit costs no round trip and holds while Redis
is away. A site with several web processes allows that many times the rate.
"""

import threading
import time
from collections import OrderedDict
from math import ceil

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from apps.players.quotas import SHARING_AN_ADDRESS
from apps.players.visitors import address_of, known_visitor
from apps.web.views import View, come_back_later

_MOST_BUCKETS = 20_000
# A second of work counts as this many requests, so that heavy ones run out sooner.
_REQUESTS_PER_BUSY_SECOND = 40
_BURST_SECONDS = 30


class Buckets:
    def __init__(self) -> None:
        self._full_at: OrderedDict[str, float] = OrderedDict()
        self._lock = threading.Lock()

    def wait(self, key: str) -> float:
        """Return the seconds until this bucket has room."""
        return self._full_at.get(key, 0.0) - _BURST_SECONDS - time.monotonic()

    def take(self, key: str, seconds: float) -> None:
        """Take what needs this long to refill."""
        with self._lock:
            self._full_at[key] = max(self._full_at.pop(key, 0.0), time.monotonic()) + seconds
            if len(self._full_at) > _MOST_BUCKETS:
                self._full_at.popitem(last=False)


def rate_limit_middleware(get_response: View) -> View:
    buckets = Buckets()

    def middleware(request: HttpRequest) -> HttpResponse:
        if not (rate := settings.REQUESTS_PER_MINUTE / 60):
            return get_response(request)
        address = address_of(request)
        # The address has a bucket too, or new cookies would be a way round the limit.
        rates = {
            known_visitor(request) or address: rate,
            f"all at {address}": rate * SHARING_AN_ADDRESS,
        }
        if (wait := max(map(buckets.wait, rates))) > 0:
            return come_back_later(
                request, 429, "That is too many requests at once.", ceil(wait) + 1
            )
        for key, each in rates.items():
            buckets.take(key, 1 / each)
        started = time.thread_time()
        response = get_response(request)
        for key, each in rates.items():
            buckets.take(key, (time.thread_time() - started) * _REQUESTS_PER_BUSY_SECOND / each)
        return response

    return middleware
