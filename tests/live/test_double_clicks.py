"""Each form, sent several times at the same moment. Whichever reply the browser keeps must do."""

import re
from concurrent.futures import ThreadPoolExecutor

from tests.live.visitor import Visitor

OLD, NEW = "flop-turn-99", "river-card-77"


def all_at_once(visitor, path, fields):
    """Copies of the visitor, each with the page and the cookies that its own request got."""
    cookies = {cookie.name: cookie.value for cookie in visitor.cookies}
    copies = [Visitor.returning(visitor.url, cookies) for _ in range(3)]
    with ThreadPoolExecutor(len(copies)) as pool:
        list(pool.map(lambda copy: copy.open(path, fields), copies))
    return copies


def outcomes(copies):
    return {re.search(r'class="outcome[^>]*>([^<]*)', copy.page)[1] for copy in copies}


def test_every_form_of_an_accounts_life(site):
    visitor, own = Visitor(site.url), {"account": "twice"}
    visitor.open("/trainer/")
    visitor, *others = all_at_once(visitor, "/trainer/start/", {"drill": "stack=10"})
    assert {other.path for other in others} == {visitor.path}
    all_at_once(visitor, visitor.path, {"choice": "0", "number": 1})
    for copy in all_at_once(visitor, visitor.path, {"choice": "finish"}):
        assert re.search("Round over: . of 1 right", copy.page)

    fields = {"username": "twice", "password1": OLD, "password2": OLD}
    copies = all_at_once(visitor, "/accounts/sign-up/", fields)
    assert outcomes(copies) == {"Your account is made, and you are signed in as twice."}
    assert [len(copy.history()) for copy in copies] == [1, 1, 1]

    fields = {**own, "old_password": OLD, "new_password1": NEW, "new_password2": NEW}
    copies = all_at_once(copies[0], "/accounts/password/", fields)
    assert outcomes(copies) == {"Your password is changed. Other devices are signed out."}
    assert [len(copy.history()) for copy in copies] == [1, 1, 1]

    copies = all_at_once(copies[0], "/accounts/sign-out/", {})
    assert outcomes(copies) == {"You are signed out."}
    copies = all_at_once(copies[0], "/accounts/sign-in/", {"username": "twice", "password": NEW})
    assert outcomes(copies) == {"You are signed in as twice."}

    copies = all_at_once(copies[0], "/trainer/history/delete/", own)
    assert (outcomes(copies), copies[0].history()) == ({"Your history is deleted."}, [])
    copies = all_at_once(copies[0], "/accounts/delete/", own)
    assert outcomes(copies) == {"Your account and its history are deleted."}


def test_a_long_calculation_starts_once(site):
    visitor, link = Visitor(site.url), "/equity/?p=20%25&p=30%25&p=40%25&deals=5000000000"
    visitor.open(link)
    for _ in range(4):
        site.api(stop_url(visitor), post=True)
        visitor, *others = all_at_once(visitor, f"{link}&calculate=", None)
        assert {stop_url(other) for other in others} == {stop_url(visitor)}
    site.api(stop_url(visitor), post=True)


def stop_url(visitor):
    return re.search('data-stop-url="([^"]+)', visitor.page)[1]
