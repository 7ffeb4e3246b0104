"""Forms that outlive their sign-in. Each names the account that its page was drawn for."""

from django.contrib import messages
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse

from apps.web.links import link
from apps.web.replies import go_to


def posted_name(request: HttpRequest, field: str) -> str:
    """As an account would have it; or nothing, if no database could look it up."""
    name = str(User.normalize_username(request.POST.get(field, "").strip()))
    return "" if "\0" in name else name


def has_changed_hands(request: HttpRequest) -> bool:
    """Whether the form was drawn for an account other than the one that is signed in now, if any."""
    name = request.user.get_username()
    return request.POST.get("account", name) != name


def ask_to_sign_in(request: HttpRequest, undone: str, then: str) -> HttpResponse:
    """`undone` says what didn't happen, and `then` is the path to come back to."""
    if request.user.is_authenticated:
        messages.error(request, f"You are now signed in as {request.user}, so {undone}.")
        return go_to(request, then)
    messages.error(request, f"You are signed out, so {undone}. Sign in, and try again.")
    return go_to(request, link("sign-in", next=then))
