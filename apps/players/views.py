"""Each form says what it did, and sent twice does what it does once.

A browser drops the reply to the first of two clicks, and its cookies with it. So the second request
must sign the player in by itself, whether it runs after the first or beside it.
"""

from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.contrib import messages
from django.contrib.auth import authenticate, login, logout, update_session_auth_hash
from django.contrib.auth.forms import PasswordChangeForm, UserCreationForm
from django.contrib.auth.models import User
from django.contrib.auth.views import LoginView, LogoutView, redirect_to_login
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_POST

from apps.players.backends import TOO_MANY_TRIES
from apps.players.identity import find_player, history_leaving
from apps.players.models import Player, ThrottledAttempt
from apps.players.sessions import ask_to_sign_in, has_changed_hands, posted_name
from apps.players.visitors import address_of
from apps.web import views as errors

_FORM = "players/form.html"
# A whole club may sign up from one address in an evening.
_MOST_NEW_ACCOUNTS = 30
_JUST_MADE = timedelta(minutes=5)


class SignIn(LoginView):
    template_name = _FORM
    extra_context = {"heading": "Sign in"}

    def form_valid(self, form: Any) -> HttpResponse:
        messages.success(self.request, f"You are signed in as {form.get_user()}.")
        return super().form_valid(form)


class SignOut(LogoutView):
    next_page = "progress"

    def post(self, request: Any, *args: Any, **kwargs: Any) -> HttpResponse:
        messages.success(request, "You are signed out.")
        return super().post(request, *args, **kwargs)


@sensitive_post_parameters()
@require_http_methods(["GET", "HEAD", "POST"])
def sign_up(request: HttpRequest) -> HttpResponse:
    form: Any = UserCreationForm(request.POST if request.method == "POST" else None)
    if form.is_bound and (user := _make_account(request, form) or _just_made(request)):
        login(request, user)
        messages.success(request, f"Your account is made, and you are signed in as {user}.")
        return redirect("progress")
    return render(request, _FORM, {"form": form, "heading": "Make an account"})


def _make_account(request: HttpRequest, form: Any) -> User | None:
    if not form.is_valid():
        return None
    if not ThrottledAttempt.objects.spend({f"new {address_of(request)}": _MOST_NEW_ACCOUNTS}):
        form.add_error(None, TOO_MANY_TRIES)
        return None
    user: User = form.save(commit=False)  # the slow hash, before the database is locked
    try:
        with transaction.atomic():
            user.save()
    except IntegrityError:  # the name was taken since the form looked
        form.add_error("username", user.unique_error_message(User, ("username",)))
        return None
    return user


def _just_made(request: HttpRequest) -> User | None:
    """The account that this same form made a moment ago."""
    name = posted_name(request, "username")
    if not User.objects.filter(username=name, date_joined__gt=timezone.now() - _JUST_MADE).exists():
        return None
    return _account_with(request, name, "password")


def _account_with(request: HttpRequest, name: str, field: str) -> User | None:
    """If its password is the one typed twice. That is a sign-in, and is throttled as one."""
    password, again = (request.POST.get(f"{field}{number}") for number in (1, 2))
    if name and password and password == again:
        with suppress(ValidationError):  # too many tries
            return authenticate(request, username=name, password=password)
    return None


@sensitive_post_parameters()
@require_http_methods(["GET", "HEAD", "POST"])
def change_password(request: HttpRequest) -> HttpResponse:
    user, is_posted = request.user, request.method == "POST"
    form = None
    if isinstance(user, User) and not has_changed_hands(request):
        form = PasswordChangeForm(user, request.POST if is_posted else None)
    if is_posted and ((form and _change(request, form)) or _was_changed(request)):
        messages.success(request, "Your password is changed. Other devices are signed out.")
        return redirect("progress")
    if form:
        return render(request, _FORM, {"form": form, "heading": "Change password"})
    if is_posted:
        return ask_to_sign_in(request, "your password wasn't changed", request.path)
    return redirect_to_login(request.path)


def _change(request: HttpRequest, form: Any) -> bool:
    if not form.is_valid():
        return False
    # Each hash has its own salt, so a second write would sign the first writer out.
    unchanged = User.objects.filter(pk=form.user.pk, password=form.user.password)
    user = form.save(commit=False)
    if not unchanged.update(password=user.password):
        form.add_error(None, "Your password was changed elsewhere just now, so this wasn't used.")
        return False
    update_session_auth_hash(request, user)
    return True


def _was_changed(request: HttpRequest) -> bool:
    """Whether the new password is in place already. If so, this browser is signed in with it."""
    name = posted_name(request, "account") or request.user.get_username()
    if user := _account_with(request, name, "new_password"):
        login(request, user)
    return bool(user)


@require_POST
def delete_account(request: HttpRequest) -> HttpResponse:
    """With its history. An editor's account is the admin's to delete."""
    user, name = request.user, posted_name(request, "account")
    if user.is_authenticated and not has_changed_hands(request):
        if user.is_staff:
            messages.error(request, "Nothing was deleted. Only the admin can delete an editor.")
            return redirect("progress")
        if player := find_player(request):
            history_leaving.send(Player, player=player)
        with transaction.atomic():
            for account in User.objects.select_for_update().filter(pk=user.pk):
                account.delete()
        logout(request)  # last, so that a second request never finds it signed out but still there
    elif not name or User.objects.filter(username=name).exists():
        return ask_to_sign_in(request, "nothing was deleted", reverse("progress"))
    messages.success(request, "Your account and its history are deleted.")
    return redirect("progress")


def form_expired(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Signing in changes the forms' token, so a second click can find its own out of date."""
    is_signing_in = request.path in (reverse("sign-in"), reverse("sign-up"))
    name = request.user.get_username()
    if is_signing_in and name and name == posted_name(request, "username"):
        messages.success(request, f"You are signed in as {name}.")
        return redirect("progress")
    get_token(request)  # so that a browser whose cookie has gone gets one, and can try again
    return errors.form_expired(request, reason)
