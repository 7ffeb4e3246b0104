"""A visitor is a random cookie. It is set only once there is something to remember them by."""

import re
import secrets
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

COOKIE = "visitor"
_NEW_VISITOR = "pokerweb.new_visitor"
_KEPT_SECONDS = 400 * 24 * 3600  # the longest that browsers allow

View = Callable[[HttpRequest], HttpResponse]


def known_visitor(request: HttpRequest) -> str:
    """The visitor's ID, or nothing if they have none yet."""
    cookie = request.COOKIES.get(COOKIE, "")
    return str(
        request.META.get(_NEW_VISITOR) or (cookie if re.fullmatch("[0-9a-f]{32}", cookie) else "")
    )


def remember_visitor(request: HttpRequest) -> str:
    """The visitor's ID, new if need be. The reply will carry it."""
    request.META[_NEW_VISITOR] = visitor = known_visitor(request) or secrets.token_hex(16)
    return visitor


def visitor_middleware(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if visitor := request.META.get(_NEW_VISITOR):
            response.set_cookie(
                COOKIE,
                visitor,
                _KEPT_SECONDS,
                secure=request.is_secure(),
                httponly=True,
                samesite="Lax",
            )
        return response

    return middleware
