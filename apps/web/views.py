from collections.abc import Callable

from django.conf import settings
from django.core.exceptions import (
    DisallowedHost,
    RequestDataTooBig,
    TooManyFieldsSent,
    TooManyFilesSent,
)
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from apps.web.replies import WHOLE_FORM, refusal

View = Callable[[HttpRequest], HttpResponse]


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    causes: dict[type[Exception], str] = {
        RequestDataTooBig: f"That is over {settings.DATA_UPLOAD_MAX_MEMORY_SIZE // 2**20} MB of text. "
        "Send hand histories that long as a file. Any other field holds at most 64 KB.",
        TooManyFilesSent: f"Send at most {settings.DATA_UPLOAD_MAX_NUMBER_FILES} files at a time. "
        "A zip can hold more.",
        TooManyFieldsSent: f"A request has at most {settings.DATA_UPLOAD_MAX_NUMBER_FIELDS} fields.",
        DisallowedHost: "This site isn't set up for that host name. "
        "Whoever runs it can add the name to POKERWEB_ALLOWED_HOSTS.",
    }
    cause = causes.get(type(exception), "That request couldn't be read as a form in UTF-8.")
    return error_reply(request, 400, "That didn't work", cause)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    cause = "Nothing is at this address. The link may be mistyped, or cut short."
    return error_reply(request, 404, "Page not found", cause)


def form_expired(request: HttpRequest, reason: str = "") -> HttpResponse:
    cause = "That form has expired, or this browser is refusing cookies. Go back, reload, and try again."
    return error_reply(request, 403, "That didn't work", cause)


def server_error(request: HttpRequest) -> HttpResponse:
    cause = (
        "The fault is ours, and it is in the server's log. Your link still holds what you typed."
    )
    return error_reply(request, 500, "Something went wrong", cause)


def error_reply(
    request: HttpRequest, status: int, title: str, cause: str, onward: tuple[str, str] | None = None
) -> HttpResponse:
    if request.path.startswith("/api/"):
        return refusal({WHOLE_FORM: [cause]}, status)
    # Without the request, the page can't trip on whatever was wrong with it.
    context = {"title": title, "cause": cause, "onward": onward}
    return render(None, "web/error.html", context, status=status)


def come_back_later(request: HttpRequest, status: int, cause: str, seconds: int) -> HttpResponse:
    title = "Slow down" if status == 429 else "Back soon"
    response = error_reply(request, status, title, f"{cause} Try again in {seconds} seconds.")
    response["Retry-After"] = seconds
    return response
