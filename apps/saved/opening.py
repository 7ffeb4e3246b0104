"""Showing a tool's link at another address, which also tells what solves it needs."""

from collections.abc import Callable
from copy import copy
from dataclasses import dataclass
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.urls import get_script_prefix, resolve

from apps.jobs.answers import Asked, noting_work
from apps.saved.models import Saved
from apps.web.forms import AS_SAVED
from apps.web.replies import TOOL_VIEWS
from pokermath.errors import InputError


@dataclass(frozen=True)
class Opened:
    response: HttpResponse
    asked: list[Asked]


def open_link(request: HttpRequest, link: str, saved: Saved | None = None) -> Opened:
    """With `saved`, it is that spot's page. Without, it is only a look, which starts no job."""
    path, _, query = link.partition("?")
    view, arguments = _tool_at(path)
    inner: Any = copy(request)
    inner.path, inner.htmx, inner.saved = path, False, saved
    inner.method, inner.META = (
        request.method if saved else "HEAD",
        {**request.META, "QUERY_STRING": query},
    )
    inner.GET, inner.POST = QueryDict(query), QueryDict(f"{AS_SAVED}=yes")
    with noting_work() as asked:
        response = view(inner, **arguments)
    request.META |= {**inner.META, "QUERY_STRING": request.META.get("QUERY_STRING", "")}
    return Opened(response, asked)


def _tool_at(path: str) -> tuple[Callable[..., HttpResponse], dict[str, Any]]:
    try:
        found = resolve("/" + path.removeprefix(get_script_prefix()))
    except Http404:
        found = None
    if not (found and found.func in TOOL_VIEWS and path.startswith("/")):
        raise InputError("Only a link to one of this site's tools can be saved.")
    return found.func, found.kwargs
