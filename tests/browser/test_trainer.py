import pytest
from playwright.sync_api import expect

from tests.browser.test_every_page import violations


def ready(page):
    page.locator("#round[data-ready]").wait_for()


def start(page, query):
    page.goto(f"/trainer/?{query}")
    page.get_by_role("button", name="Start", exact=True).click()
    ready(page)


def answer(page, act):
    """Do something, and wait for the page that it brings."""
    with page.expect_response("**/trainer/round/**"):
        act()
    page.locator("#round:not([data-ready])").wait_for(state="attached")
    ready(page)


def test_a_round_by_keyboard(page):
    start(page, "stack=10&length=10")
    for hand in range(1, 11):
        expect(page.locator("h1")).to_have_text(f"Hand {hand} of 10")
        answer(page, lambda: page.keyboard.press("f"))
        expect(page.locator(".feedback .dealt")).to_have_count(1)
        if page.get_by_role("button", name="Next").count():
            answer(page, lambda: page.keyboard.press("Space"))
    expect(page.locator("#summary")).to_contain_text("EV lost per 100 hands")
    page.get_by_role("link", name="Progress").click()
    expect(page.locator(".headline dd").last).to_have_text("10")
    assert violations(page) == []


@pytest.mark.browser_context_args(viewport={"width": 360, "height": 640}, has_touch=True)
def test_one_thumb_on_a_phone_and_a_double_tap_counts_once(page):
    start(page, "players=9&stack=10&bb_ante=1&length=10")
    fold = page.get_by_role("button", name="Fold")
    for part in (fold, page.locator(".dealt-cards")):
        expect(part).to_be_in_viewport(ratio=1)
    box = fold.bounding_box()
    assert box["height"] >= 56
    answer(page, lambda: [page.touchscreen.tap(box["x"] + 20, box["y"] + 20) for _ in range(2)])
    expect(page.locator(".tally")).to_contain_text("of 1 right")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert violations(page) == []
    while not page.locator("#summary").count():
        answer(page, page.locator(".choices .large").first.tap)
    expect(page.locator("h1")).to_contain_text("of 10 right")


def test_running_out_the_clock_folds_and_the_miss_is_reviewed(page):
    start(page, "stack=1&action=shove&clock=1")  # at 1 bb every hand is a shove
    expect(page.locator(".last")).to_contain_text("Out of time")
    missed = page.locator(".feedback .dealt").inner_text()
    page.goto("/trainer/progress/")
    page.get_by_role("link", name="Review 1 missed hand").click()
    page.get_by_role("button", name="Start", exact=True).click()
    ready(page)
    page.keyboard.press("s")
    expect(page.locator("h1")).to_have_text("Round over: 1 of 1 right")
    expect(page.locator(".feedback .dealt")).to_have_text(missed)


def test_start_takes_what_was_just_typed(page):
    page.goto("/trainer/")
    page.route("**/trainer/", lambda route: None)  # the summary never comes
    page.get_by_label("Depths").fill("20")
    page.get_by_role("button", name="Start", exact=True).click()
    expect(page.locator(".last")).to_contain_text("Heads-up, 20 bb")


def test_a_table_that_needs_solving_starts_by_itself(page):
    page.goto("/trainer/?players=8&stack=13,14")
    page.get_by_role("button", name="Start", exact=True).click()
    expect(page.locator("h1")).to_have_text("Hand 1 of 25", timeout=60_000)
