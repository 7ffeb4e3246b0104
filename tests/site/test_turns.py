"""The cap on a visitor's requests in flight."""

import threading
from concurrent.futures import ThreadPoolExecutor, wait

import pytest
from django.http import HttpResponse

from apps.players.request_slots import MOST_AT_ONCE, RequestSlots, turns_middleware

ANN, BOB = ({"Cookie": f"visitor={letter * 32}"} for letter in "ab")


class SlowSite:
    """It holds requests for /slow until it is told to finish."""

    def __init__(self, requests, pool):
        self.requests, self.pool = requests, pool
        self.entered, self.finish = threading.Semaphore(0), threading.Event()
        self.middleware = turns_middleware(self.view)

    def view(self, request):
        if request.path == "/slow":
            self.entered.release()
            self.finish.wait(30)
        return HttpResponse()

    def ask(self, headers, path="/api/v1/hands/"):
        return self.pool.submit(self.middleware, self.requests.get(path, headers=headers))

    def take_every_turn(self, headers):
        for _ in range(MOST_AT_ONCE):
            self.ask(headers, "/slow")
            assert self.entered.acquire(timeout=30)


@pytest.fixture
def slow_site(rf):
    with ThreadPoolExecutor(20) as pool:
        yield (site := SlowSite(rf, pool))
        site.finish.set()


@pytest.mark.parametrize("visitor", [ANN, {}], ids=["a cookie", "an address"])
def test_one_more_behind_slow_requests_is_refused_but_a_neighbour_isnt(slow_site, visitor):
    slow_site.take_every_turn(visitor)
    refused = slow_site.ask(visitor).result()
    assert (refused.status_code, refused["Retry-After"]) == (429, "2")
    assert b"4 requests being answered" in refused.content
    assert slow_site.ask(BOB).result().status_code == 200


def test_a_club_with_no_cookies_yet_takes_turns(slow_site):
    browser = {"Accept": "text/html,*/*"}
    slow_site.take_every_turn(browser)
    others = [slow_site.ask(browser) for _ in range(10)]
    assert not wait(others, timeout=0.7).done
    slow_site.finish.set()
    assert {each.result().status_code for each in others} == {200}


def test_the_site_has_the_cap_and_every_request_gives_its_turn_back(client, monkeypatch):
    ended = []
    end = RequestSlots.end
    monkeypatch.setattr(RequestSlots, "end", lambda *given: ended.append(end(*given)))
    assert {client.get("/nowhere").status_code for _ in range(2 * MOST_AT_ONCE)} == {404}
    assert len(ended) == 2 * MOST_AT_ONCE
