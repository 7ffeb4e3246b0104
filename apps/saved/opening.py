"""Opening a link to a tool, either to show it as a saved spot or to check it before it is saved."""

from django.http import HttpRequest, HttpResponse, QueryDict
from django.urls import Resolver404, get_script_prefix, resolve

from apps.jobs.answers import Asked
from apps.saved.models import Saved
from apps.web.visits import Visit
from pokermath.errors import InputError


def open_link(
    request: HttpRequest, link: str, saved: Saved | None = None
) -> tuple[HttpResponse, list[Asked]]:
    """Return the tool's page, and the calculations that it shows. Only a saved spot starts jobs."""
    path, _, query = link.partition("?")
    try:
        found = resolve("/" + path.removeprefix(get_script_prefix()))
    except Resolver404:
        found = None
    if not (found and path.startswith("/") and (tool := getattr(found.func, "tool", None))):
        raise InputError("Only a link to one of this site's tools can be saved.")
    visit = Visit(
        request,
        path,
        query,
        QueryDict(query, mutable=True),
        may_start_jobs=bool(saved),
        wants_saved_answer=True,
        saved=saved,
    )
    return tool(visit, **found.kwargs), visit.asked
