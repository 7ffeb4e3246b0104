"""A visitor is a random cookie, which merely reading a page doesn't set."""

import re
import secrets
from ipaddress import ip_address, ip_network

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from apps.web.views import View

COOKIE = "visitor"
_ROBOT = re.compile(
    r"bot[-/;)]|spider|crawler|facebookexternalhit|whatsapp/|preview", re.IGNORECASE
)
_NEW_VISITOR = "pokerweb.new_visitor"
_KEPT_SECONDS = 400 * 24 * 3600  # the longest that browsers allow


def known_visitor(request: HttpRequest) -> str:
    """The visitor's ID, or nothing if they have none yet."""
    cookie = request.COOKIES.get(COOKIE, "")
    return str(
        request.META.get(_NEW_VISITOR) or (cookie if re.fullmatch("[0-9a-f]{32}", cookie) else "")
    )


def remember_visitor(request: HttpRequest, new: str = "") -> str:
    """The visitor's ID, new if need be: `new`, or else a random one. The reply will carry it."""
    request.META[_NEW_VISITOR] = visitor = known_visitor(request) or new or secrets.token_hex(16)
    return visitor


def is_robot(request: HttpRequest) -> bool:
    return bool(_ROBOT.search(request.headers.get("User-Agent", "")[:300]))


def address_of(request: HttpRequest) -> str:
    """Behind proxies, the address that the outermost one saw. A client can forge any before that.

    The header is only split at commas. A parser that honours quotes, as ipware does, would let a
    client hide the proxy's entry behind an open one.
    """
    hops = [
        hop.strip() for hop in request.headers.get("X-Forwarded-For", "").split(",") if hop.strip()
    ]
    hops.append(request.META.get("REMOTE_ADDR", ""))
    address = hops[max(len(hops) - 1 - settings.PROXIES, 0)]
    try:
        parsed = ip_address(address)
    except ValueError:
        return str(address)
    if parsed.version == 4 or (parsed := parsed.ipv4_mapped or parsed).version == 4:
        return str(parsed)
    return str(ip_network((parsed, 64), strict=False))  # one subscriber has a whole IPv6 network


def visitor_middleware(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        if "HX-Request" in request.headers and not known_visitor(request):
            remember_visitor(request)  # someone at work, who shouldn't share a neighbour's limits
        response = get_response(request)
        # Another site's POST comes without the cookie, and a new one would cut off its history.
        is_foreign = (
            request.method == "POST" and request.headers.get("Sec-Fetch-Site") == "cross-site"
        )
        if (visitor := request.META.get(_NEW_VISITOR)) and not is_foreign:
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
