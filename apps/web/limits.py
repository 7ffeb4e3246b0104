"""The largest request that the site reads."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from apps.web.views import View, error_reply
from pokermath.histories.files import too_large


def size_limit_middleware(get_response: View) -> View:
    """Refuse by the declared length, before any of the body is read into memory."""

    def middleware(request: HttpRequest) -> HttpResponse:
        length = request.META.get("CONTENT_LENGTH") or ""
        if length.isdecimal() and (size := int(length[:18])) > settings.FILE_UPLOAD_MAX_MEMORY_SIZE:
            return error_reply(request, 413, "That is too large", too_large(size))
        return get_response(request)

    return middleware
