import logging

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse

from apps.operations.health import health
from apps.operations.postgresql import visitor_waiting
from apps.web.views import View, come_back_later

logger = logging.getLogger(__name__)

_RETRY_SECONDS = 30


def health_middleware(get_response: View) -> View:
    """Answers /healthz before the host, HTTPS and rate checks, which a probe may not pass."""

    def middleware(request: HttpRequest) -> HttpResponse:
        return health(request) if request.path.rstrip("/") == "/healthz" else get_response(request)

    return middleware


class DatabaseMiddleware:
    """A request never waits long for the database, and gets a 503 if it can't do without it."""

    def __init__(self, get_response: View) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        # A session is looked up by its cookie, and PostgreSQL takes no NUL.
        request.COOKIES = {name: text for name, text in request.COOKIES.items() if "\0" not in text}
        before = visitor_waiting.set(True)
        try:
            return self.get_response(request)
        finally:
            visitor_waiting.reset(before)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, OperationalError | InterfaceError):
            return None
        logger.error("The database failed at %s: %r", request.path, error)
        cause = "This needs the site's database, which isn't working just now."
        return come_back_later(request, 503, f"{cause} Quick calculations don't.", _RETRY_SECONDS)
