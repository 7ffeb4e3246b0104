from django.http import HttpRequest, HttpResponse

from apps.core.visitors import View
from apps.operations.views import health


def health_middleware(get_response: View) -> View:
    """Answers /healthz before the host, HTTPS and rate checks, which a probe may not pass."""

    def middleware(request: HttpRequest) -> HttpResponse:
        return health(request) if request.path.rstrip("/") == "/healthz" else get_response(request)

    return middleware
