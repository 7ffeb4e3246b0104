"""Pages over a connection that is slow, or that drops a request."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_equity import ENDLESS, cell, press
from tests.programs import wait_for

POLL = re.compile("/progress/")


def hold(page, pattern):
    """Requests wait in the list that this gives, until the test lets them go."""
    held = []
    page.route(pattern, lambda route: held.append(route))
    return held


def first_of(held, page):
    """Playwright hands over a request only while it is itself being waited on."""
    return wait_for(lambda: page.wait_for_timeout(10) or held)[0]


def after_polls_that_see_the_end(page, count=3):
    for _ in range(count):
        with page.expect_response(lambda reply: POLL.search(reply.url) and reply.status == 204):
            pass


def end_the_job(page, site):
    site.api(page.locator(".job").get_attribute("data-stop-url"), post=True)


@pytest.mark.long
def test_an_answer_slower_than_the_polls_still_comes(page, site):
    page.goto(ENDLESS)
    held = hold(page, "**/equity/")
    end_the_job(page, site)
    after_polls_that_see_the_end(page)
    (fetch,) = held
    fetch.continue_()
    expect(page.locator(".job")).to_contain_text("Stopped")


def test_an_answer_that_fails_to_come_is_fetched_again(page, site):
    page.goto(ENDLESS)
    page.route("**/equity/", lambda route: route.fulfill(status=502), times=1)
    end_the_job(page, site)
    expect(page.locator(".job")).to_contain_text("Stopped")


@pytest.mark.long
def test_a_poll_leaves_a_slow_stop_alone(page):
    page.goto(ENDLESS)
    held = hold(page, re.compile("/equity/"))
    press(page, "Stop")
    reply = first_of(held, page).fetch()
    after_polls_that_see_the_end(page, 2)
    (stop,) = held
    stop.fulfill(response=reply)
    expect(page.locator(".job")).to_contain_text("Stopped")


@pytest.mark.long
def test_a_prepared_drill_is_started_once_however_slow_its_round_is(page):
    page.goto("/trainer/?players=7&stack=13.5")
    held, starts = hold(page, "**/trainer/round/**"), []
    page.on("request", lambda request: request.url.endswith("/start/") and starts.append(request))
    page.get_by_role("button", name="Start", exact=True).click()
    first_of(held, page)
    page.wait_for_timeout(1000)
    assert len(starts) == 2  # the button's, and one when the table was solved
    held[0].continue_()
    expect(page.locator("h1")).to_have_text("Hand 1 of 25")


@pytest.mark.long
def test_preparing_a_drill_can_be_stopped_and_run_again(page):
    # Nearly the largest tree allowed, so that it is still being solved at Stop.
    page.goto("/trainer/?stacks=41x9&tree=full&opens=2+2.5")
    page.get_by_role("button", name="Start", exact=True).click()
    for _ in range(2):
        press(page, "Stop")
        expect(page.locator(".job")).to_contain_text("Stopped")
        press(page, "Run again")
        expect(page.locator(".job")).to_contain_text("Calculating")
    press(page, "Stop")


@pytest.fixture
def failing_once(page):
    """Do this, with the request that it makes failing."""

    def do(action):
        page.route("**/equity/", lambda route: route.fulfill(status=502), times=1)
        action()
        expect(page.locator("#toast")).to_contain_text("didn't answer")

    page.goto("/equity/?p=AsKs&p=QQ&b=2c3c4c")
    return do


def test_the_card_picker_outlives_a_failed_request(page, failing_once):
    press(page, "Pick cards: Board")
    failing_once(lambda: press(page, "Clear"))
    for card in ("9 of hearts", "8 of clubs", "2 of hearts"):
        press(page, card)
    expect(page).to_have_url(re.compile("b=9h8c2h$"))


@pytest.mark.long
def test_a_picker_opened_after_a_failure_keeps_the_cards_picked_before_it(page, failing_once):
    press(page, "Pick cards: Board")
    failing_once(lambda: press(page, "9 of hearts"))
    press(page, "Done")
    press(page, "Pick cards: Board")
    press(page, "8 of clubs")
    expect(page).to_have_url(re.compile("b=2c3c4c9h8c$"))


@pytest.mark.long
def test_the_range_editor_outlives_a_failed_request(page, failing_once):
    press(page, "Range: Player 2")
    failing_once(lambda: page.locator("#id_p2").fill("KK"))
    cell(page, "AA").click()
    expect(page.locator("#id_p2")).to_have_value("KK+")


def test_a_study_spots_link_names_what_is_shown_when_a_step_fails(page):
    page.goto("/postflop/spots/polarised-river/")
    opened = page.url
    page.route("**/polarised-river/", lambda route: route.fulfill(status=502))
    page.locator("#action-1").click()
    expect(page.locator("#toast")).to_contain_text("didn't answer")
    press(page, "Copy link")
    assert page.evaluate("navigator.clipboard.readText()") == opened
