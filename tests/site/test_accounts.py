"""Forms that are sent twice, or after their sign-in has ended. tests/live sends them side by side."""

from copy import deepcopy
from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.contrib.sessions.models import Session
from django.db.models import F
from django.test import Client

from apps.trainer.models import Attempt, Round
from tests.site.training import miss, send, start

OLD, NEW = "flop-turn-99", "river-card-77"
SIGN_UP = {"username": "turn", "password1": OLD, "password2": OLD}
CHANGE = {"account": "river", "old_password": OLD, "new_password1": NEW, "new_password2": NEW}
DELETIONS = ["/trainer/history/delete/", "/accounts/delete/"]


@pytest.fixture(autouse=True)
def river(settings):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
    return User.objects.create_user("river", password=OLD)


@pytest.fixture
def member(client, river):
    client.force_login(river)
    return client


def said(reply):
    assert reply.text.count('class="outcome') == 1
    return str(list(reply.context["messages"])[-1])


def double_click(client, path, fields, keeps_cookies=False):
    """A browser drops the first reply, unless the second click comes after it."""
    cookies = deepcopy(client.cookies)
    client.post(path, fields)
    if not keeps_cookies:
        client.cookies = cookies
    return client.post(path, fields, follow=True)


@pytest.mark.parametrize("keeps_cookies", [False, True])
@pytest.mark.parametrize(
    ("path", "fields", "name"),
    [("sign-up", SIGN_UP, "turn"), ("sign-in", {"username": "river", "password": OLD}, "river")],
)
def test_signing_up_or_in_twice_signs_in(path, fields, name, keeps_cookies):
    client = Client(enforce_csrf_checks=True)
    token = str(client.get(f"/accounts/{path}/").context["csrf_token"])
    fields = {**fields, "csrfmiddlewaretoken": token}
    reply = double_click(client, f"/accounts/{path}/", fields, keeps_cookies)
    assert f"signed in as {name}" in said(reply)
    assert reply.context["user"].username == name


def test_a_form_without_its_token_signs_nobody_in():
    reply = Client(enforce_csrf_checks=True).post("/accounts/sign-up/", SIGN_UP)
    assert (reply.status_code, User.objects.count()) == (403, 1)


def test_a_taken_name_is_refused_unless_this_form_just_took_it(client):
    guess = {"username": "river", "password1": NEW, "password2": NEW}
    assert "already exists" in client.post("/accounts/sign-up/", guess).text
    User.objects.update(date_joined=F("date_joined") - timedelta(hours=1))
    again = {**SIGN_UP, "username": "river"}
    assert "already exists" in client.post("/accounts/sign-up/", again).text


@pytest.mark.parametrize(
    ("path", "fields"),
    [
        ("sign-up", lambda guess: {"username": "river", "password1": guess, "password2": guess}),
        ("password", lambda guess: {**CHANGE, "new_password1": guess, "new_password2": guess}),
    ],
)
def test_a_repeated_form_is_no_way_to_guess_passwords(client, path, fields):
    for guess in [NEW] * 5 + [OLD]:
        client.post(f"/accounts/{path}/", fields(guess))
    assert not client.get("/trainer/progress/").context["user"].is_authenticated


@pytest.mark.parametrize("keeps_cookies", [False, True])
def test_changing_a_password_twice_signs_out_only_other_devices(member, river, keeps_cookies):
    phone = Client()
    phone.force_login(river)
    reply = double_click(member, "/accounts/password/", CHANGE, keeps_cookies)
    assert "Your password is changed" in said(reply)
    assert reply.context["user"].check_password(NEW)
    assert not phone.get("/trainer/progress/").context["user"].is_authenticated


@pytest.mark.parametrize("path", ["/", "/equity/", "/icm/", "/review/", "/saved/", "/trainer/"])
def test_every_page_offers_to_sign_out_only_when_signed_in(member, path):
    assert 'action="/accounts/sign-out/"' in member.get(path).text
    member.post("/accounts/sign-out/")
    assert "Sign out" not in member.get(path).text


def test_offering_to_sign_out_needs_no_database(member, django_assert_num_queries):
    with django_assert_num_queries(0):
        assert "Sign out" in member.get("/icm/").text


def test_a_wrong_old_password_changes_nothing(member):
    reply = member.post("/accounts/password/", {**CHANGE, "old_password": "guess"})
    assert "entered incorrectly" in reply.text
    assert User.objects.get().check_password(OLD)


@pytest.mark.parametrize(
    ("path", "outcome", "accounts", "has_history"),
    [
        ("/accounts/sign-out/", "You are signed out.", 1, True),
        ("/trainer/history/delete/", "Your history is deleted.", 1, False),
        ("/accounts/delete/", "Your account and its history are deleted.", 0, False),
    ],
)
def test_leaving_or_deleting_twice_says_it_was_done(member, path, outcome, accounts, has_history):
    miss(member)
    assert said(double_click(member, path, {"account": "river"})) == outcome
    assert (User.objects.count(), Attempt.objects.exists()) == (accounts, has_history)


def test_a_guest_who_deletes_twice_is_told_it_was_done(client):
    miss(client)
    assert said(double_click(client, DELETIONS[0], {"account": ""})) == "Your history is deleted."


@pytest.mark.parametrize("path", DELETIONS)
@pytest.mark.parametrize("fields", [{"account": "river"}, {}])
def test_deleting_after_the_sign_in_ended_says_that_nothing_was(member, path, fields):
    miss(member)
    Session.objects.all().delete()
    reply = member.post(path, fields, follow=True)
    assert "You are signed out, so nothing was deleted" in said(reply)
    assert (User.objects.exists(), Attempt.objects.exists()) == (True, True)
    back = member.post(reply.redirect_chain[-1][0], {"username": "river", "password": OLD})
    assert back.url == "/trainer/progress/"


@pytest.mark.parametrize("path", DELETIONS)
@pytest.mark.parametrize("is_guest", [True, False])
def test_a_form_never_deletes_another_history_than_its_own(client, path, is_guest):
    if not is_guest:
        client.force_login(User.objects.create_user("turn"))
    miss(client)
    assert "nothing was deleted" in said(client.post(path, {"account": "river"}, follow=True))
    assert Attempt.objects.exists()


def test_an_editor_is_told_that_the_account_stays(member):
    User.objects.update(is_staff=True)
    assert "Nothing was deleted" in said(member.post("/accounts/delete/", follow=True))


def test_a_password_isnt_changed_after_the_sign_in_ended(client):
    assert "wasn't changed" in said(client.post("/accounts/password/", CHANGE, follow=True))
    assert User.objects.get().check_password(OLD)


@pytest.mark.parametrize("choice", ["0", "finish"])
def test_a_round_waits_for_its_player_to_sign_in_again(member, choice):
    round = start(member)
    Session.objects.all().delete()
    sign_in = send(member, round, choice)["HX-Redirect"]
    assert "that wasn't recorded" in said(member.get(sign_in))
    reply = member.post(sign_in, {"username": "river", "password": OLD}, follow=True)
    assert "Hand 1 of 25" in reply.text


def test_starting_after_the_sign_in_ended_says_where_the_round_is_kept(client):
    reply = client.post("/trainer/start/", {"drill": "stack=10", "account": "river"}, follow=True)
    assert "kept under this browser" in said(reply)


def test_a_newcomer_who_starts_twice_has_one_round(client):
    client.get("/trainer/")
    assert "Hand 1 of 25" in double_click(client, "/trainer/start/", {"drill": "stack=10"}).text
    assert Round.objects.count() == 1
