"""Replies in the shapes that every tool shares: JSON, a whole page, or the live part of one."""

from collections.abc import Callable, Iterable, Mapping
from functools import wraps
from typing import Any, Concatenate, ParamSpec

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.utils.cache import patch_cache_control, patch_vary_headers
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods
from django_htmx.http import HttpResponseClientRedirect

from apps.web.forms import Request, ToolForm
from apps.web.visits import Visit, is_live

_Arguments = ParamSpec("_Arguments")
_View = Callable[Concatenate[HttpRequest, _Arguments], HttpResponse]
_METHODS = ["GET", "HEAD", "POST"]
_FORM_TYPES = ("application/x-www-form-urlencoded", "multipart/form-data")
WHOLE_FORM = "__all__"


def json_reply(body: Mapping[str, Any], notes: Iterable[str] = ()) -> HttpResponse:
    return JsonResponse({**body, "notes": list(notes)}, json_dumps_params={"allow_nan": False})


def refusal(errors: Mapping[str, list[str]], status: int = 400) -> HttpResponse:
    return JsonResponse({"errors": errors}, status=status)


def api_reply(
    form: ToolForm[Request], answer: Callable[[Request], Mapping[str, Any]]
) -> HttpResponse:
    """Return the answer to what the form read, with the form's notes, or else its messages."""
    asked = form.read()
    return json_reply(answer(asked), form.notes) if asked else refusal(form.api_errors())


def api_view(view: _View[_Arguments]) -> _View[_Arguments]:
    """The API uses no cookie, so it needs no CSRF token."""

    @wraps(view)
    def checked(
        request: HttpRequest, /, *args: _Arguments.args, **kwargs: _Arguments.kwargs
    ) -> HttpResponse:
        if request.method not in _METHODS:
            response = refusal({WHOLE_FORM: ["Use GET or POST."]}, 405)
            response["Allow"] = ", ".join(_METHODS)
            return response
        if request.content_type not in _FORM_TYPES and request.body.strip() not in (b"", b"{}"):
            return refusal({WHOLE_FORM: [f"Send the fields as a form ({_FORM_TYPES[0]})."]})
        return view(request, *args, **kwargs)

    return csrf_exempt(checked)


def tool_view(tool: Callable[Concatenate[Visit, _Arguments], HttpResponse]) -> _View[_Arguments]:
    """Serve a tool at its own address. A saved spot finds the tool as the view's `tool`.

    A tool's POST is a link too long for an address bar, and can do no more than a link.
    """

    @wraps(tool)
    def view(
        request: HttpRequest, /, *args: _Arguments.args, **kwargs: _Arguments.kwargs
    ) -> HttpResponse:
        return tool(Visit.of(request), *args, **kwargs)

    vars(view)["tool"] = tool
    return csrf_exempt(require_http_methods(_METHODS)(view))


def go_to(asking: HttpRequest | Visit, address: str) -> HttpResponse:
    """Redirect the whole page, even for htmx."""
    live = asking.is_live if isinstance(asking, Visit) else is_live(asking)
    return HttpResponseClientRedirect(address) if live else redirect(address)


def tool_page(
    visit: Visit, template: str, form: ToolForm[Any], context: Mapping[str, Any]
) -> HttpResponse:
    """Return the page, or for htmx its answer and what stands beside each field (see tool.html).

    It is drawn only when it is sent, so checking a link before saving it draws nothing.
    """
    live = visit.is_live
    layout = "web/tool_live.html" if live else "web/tool.html"
    # htmx shows only replies that succeed, and it must show the messages.
    status = 400 if form.errors and not live else 200
    context = {**context, "form": form, "layout": layout, "live": live, "visit": visit}
    response = TemplateResponse(visit.request, template, context, status=status)
    answer = context.get("answer")
    if (busy := getattr(answer, "unavailable", None)) and not live:
        response.status_code, response["Retry-After"] = busy.status, busy.retry_seconds
    patch_vary_headers(response, ["HX-Request", "HX-Target"])
    patch_cache_control(response, private=True, no_cache=True)
    if getattr(answer, "is_open", False):  # Back reuses a page that is only no-cache
        patch_cache_control(response, no_store=True)
    return response
