from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.db.models import F
from django.test import Client

from apps.players.models import ThrottledAttempt
from apps.players.visitors import address_of

PASSWORD = "flop-turn-99"
REFUSED = "Try again in 15 minutes"


@pytest.fixture(autouse=True)
def _an_account():
    User.objects.create_user("river", password=PASSWORD)


def sign_in(name="river", password=PASSWORD, host=1):
    client = Client(REMOTE_ADDR=f"192.0.2.{host}")
    return client.post("/accounts/sign-in/", {"username": name, "password": password})


def test_an_address_has_thirty_wrong_passwords():
    for number in range(30):
        assert REFUSED not in sign_in(f"name{number}", "wrong").text
    assert REFUSED in sign_in().text
    assert sign_in(host=2).status_code == 302


def test_a_name_has_fifty_wrong_passwords():
    for host in range(50):
        assert REFUSED not in sign_in("River", "wrong", host).text
    assert REFUSED in sign_in(host=99).text


def test_right_passwords_arent_counted():
    assert {sign_in().status_code for _ in range(6)} == {302}


def test_wrong_passwords_are_forgotten_after_fifteen_minutes():
    for _ in range(5):
        sign_in(password="wrong")
    ThrottledAttempt.objects.update(at=F("at") - timedelta(minutes=14))
    assert REFUSED in sign_in().text
    ThrottledAttempt.objects.update(at=F("at") - timedelta(minutes=1))
    assert sign_in().status_code == 302


def test_an_address_has_thirty_new_accounts():
    def sign_up(number):
        fields = {"username": f"name{number}", "password1": PASSWORD, "password2": PASSWORD}
        return Client().post("/accounts/sign-up/", fields)

    assert {sign_up(number).status_code for number in range(30)} == {302}
    assert REFUSED in sign_up(30).text


def test_a_sign_in_from_the_first_release_holds(client):
    client.force_login(User.objects.get(), "apps.players.backends.ThrottledBackend")
    assert client.get("/accounts/password/").status_code == 200


@pytest.mark.parametrize(
    ("proxies", "forwarded", "address"),
    [
        (0, "192.0.2.1", "127.0.0.1"),
        (1, "", "127.0.0.1"),
        (1, "192.0.2.99, 192.0.2.1", "192.0.2.1"),
        (1, '", 192.0.2.1', "192.0.2.1"),
        (2, "192.0.2.99, 192.0.2.1, 10.0.0.1", "192.0.2.1"),
        (2, "192.0.2.1", "192.0.2.1"),
        (1, "::ffff:192.0.2.1", "192.0.2.1"),
        (1, "2001:db8:1:2:3:4:5:6", "2001:db8:1:2::/64"),
    ],
)
def test_the_address_is_the_one_that_the_outermost_proxy_saw(
    rf, settings, proxies, forwarded, address
):
    settings.PROXIES = proxies
    assert address_of(rf.get("/", headers={"X-Forwarded-For": forwarded})) == address
