"""What stands before the review's views."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec

from django.http import Http404, HttpRequest, HttpResponseBase
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.csrf import csrf_exempt, csrf_protect

from apps.hands.models import StoredHand

_Arguments = ParamSpec("_Arguments")
_View = Callable[Concatenate[HttpRequest, _Arguments], HttpResponseBase]


def origin_or_token(view: _View[_Arguments]) -> _View[_Arguments]:
    """The home page sets no cookie, so its form has no token. No page can forge a POST's origin."""
    with_token = csrf_protect(view)

    @wraps(view)
    def checked(
        request: HttpRequest, /, *args: _Arguments.args, **kwargs: _Arguments.kwargs
    ) -> HttpResponseBase:
        is_own = request.headers.get("Origin") == f"{request.scheme}://{request.get_host()}"
        return (view if is_own else with_token)(request, *args, **kwargs)

    return csrf_exempt(checked)


def _explaining(title: str, cause: str, view: _View[_Arguments]) -> _View[_Arguments]:
    @wraps(view)
    def explained(
        request: HttpRequest, /, *args: _Arguments.args, **kwargs: _Arguments.kwargs
    ) -> HttpResponseBase:
        try:
            return view(request, *args, **kwargs)
        except (Http404, StoredHand.DoesNotExist):
            context = {"title": title, "cause": cause, "onward": ("Your hands", reverse("review"))}
            return render(request, "web/error.html", context, status=404)

    return explained


def may_be_deleted(view: _View[_Arguments]) -> _View[_Arguments]:
    """Back leads to a deleted tournament. Someone else's looks the same, which gives nothing away."""
    cause = "It has been deleted, or it is kept under another browser or account."
    return _explaining("That tournament or session isn't here", cause, view)


def may_be_unshared(view: _View[_Arguments]) -> _View[_Arguments]:
    cause = "The link is mistyped, or its player has taken it back."
    return _explaining("No review is shared here", cause, view)
