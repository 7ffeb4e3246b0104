from typing import Any

from django.contrib.auth import login, logout
from django.contrib.auth.decorators import login_required
from django.contrib.auth.forms import UserCreationForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_POST

from apps.accounts.backends import TOO_MANY_TRIES
from apps.accounts.models import ThrottledAttempt
from apps.core.visitors import address_of

# A whole club may sign up from one address in an evening.
_MOST_NEW_ACCOUNTS = 30


@sensitive_post_parameters()
@require_http_methods(["GET", "HEAD", "POST"])
def sign_up(request: HttpRequest) -> HttpResponse:
    form: Any = UserCreationForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        if ThrottledAttempt.objects.spend({f"new {address_of(request)}": _MOST_NEW_ACCOUNTS}):
            login(request, form.save())
            return redirect("progress")
        form.add_error(None, TOO_MANY_TRIES)
    return render(request, "accounts/form.html", {"form": form, "heading": "Make an account"})


@require_POST
@login_required
def delete_account(request: HttpRequest) -> HttpResponse:
    """With its history. An editor's account is the admin's to delete."""
    user = request.user
    if not user.is_staff:
        logout(request)
        user.delete()
    return redirect("progress")
