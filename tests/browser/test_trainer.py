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


@pytest.mark.long
def test_a_round_by_keyboard(page):
    start(page, "stack=10&length=10")
    for hand in range(1, 11):
        expect(page.locator("h1")).to_have_text(f"Hand {hand} of 10")
        answer(page, lambda: page.keyboard.press("f"))
        expect(page.locator(".feedback .chosen")).to_have_count(1)
        if page.get_by_role("button", name="Next").count():
            answer(page, lambda: page.keyboard.press("Space"))
    expect(page.locator("#summary")).to_contain_text("EV lost per 100 hands")
    page.get_by_role("link", name="Progress").click()
    expect(page.locator(".headline dd").last).to_have_text("10")
    assert violations(page) == []


@pytest.mark.browser_context_args(viewport={"width": 360, "height": 640}, has_touch=True)
@pytest.mark.long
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


@pytest.mark.browser_context_args(viewport={"width": 740, "height": 360}, has_touch=True)
def test_a_phone_held_sideways_shows_the_whole_hand(page):
    start(page, "players=9&stack=10&prizes=30,20,14,10.5,8,6,4.8,3.7,3")
    for part in (".seating", ".dealt-cards", ".choices"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)


def test_running_out_the_clock_folds_and_the_miss_is_reviewed(page):
    start(page, "stack=1&action=shove&clock=1")  # at 1 bb every hand is a shove
    expect(page.locator(".last")).to_contain_text("Out of time")
    missed = page.locator(".feedback .chosen").inner_text()
    page.goto("/trainer/progress/")
    page.get_by_role("link", name="Review 1 time-out").click()
    page.get_by_role("button", name="Start", exact=True).click()
    ready(page)
    page.keyboard.press("s")
    expect(page.locator("h1")).to_have_text("Round over: 1 of 1 right")
    expect(page.locator(".feedback .chosen")).to_have_text(missed)


def test_start_takes_what_was_just_typed(page):
    page.goto("/trainer/")
    page.route("**/trainer/", lambda route: None)  # the summary never comes
    page.get_by_label("Depths").fill("20")
    page.get_by_role("button", name="Start", exact=True).click()
    expect(page.locator(".last")).to_contain_text("at 20 bb, heads-up")


def test_a_table_that_needs_solving_starts_by_itself(page):
    page.goto("/trainer/?players=8&stack=13,14")
    page.get_by_role("button", name="Start", exact=True).click()
    expect(page.locator("h1")).to_have_text("Hand 1 of 25", timeout=60_000)


def test_space_after_a_click_doesnt_answer_the_next_hand(page):
    start(page, "stack=1&action=shove")
    answer(page, page.get_by_role("button", name="Shove").click)
    page.keyboard.press("Space")
    page.keyboard.press("Enter")
    answer(page, lambda: page.keyboard.press("f"))
    expect(page.locator(".tally")).to_contain_text("1 of 2 right")


def test_shares_stay_on_one_line_and_a_fold_stands_out_from_the_page(page):
    page.set_viewport_size({"width": 1280, "height": 720})
    start(page, "stack=15&tree=full&spot=first")
    answer(page, lambda: page.keyboard.press("f"))
    lines = page.locator(".shares b").evaluate_all(
        "all => all.map(b => Math.round(b.offsetHeight / parseFloat(getComputedStyle(b).lineHeight)))"
    )
    assert lines == [1, 1, 1, 1]
    red = "element => Number(getComputedStyle(element).backgroundColor.match(/\\d+/)[0])"
    assert page.locator("body").evaluate(red) - page.locator(".shares .fold").evaluate(red) > 30


def test_back_from_a_round_offers_to_resume_it(page):
    start(page, "stack=1&action=shove")
    answer(page, lambda: page.keyboard.press("s"))
    page.go_back()
    assert violations(page) == []
    page.get_by_role("link", name="Resume").click()
    expect(page.locator("h1")).to_have_text("Hand 2 of 25")


def start_timed(page):
    """Every hand is a shove, and the test moves time on."""
    page.clock.install()
    start(page, "stack=1&action=shove&clock=60")


def seconds_used(page, seconds=5):
    """Of the shot clock, while this much time passes."""
    left = "document.querySelector('.clock').value"
    before = page.evaluate(left)
    page.clock.run_for(1000 * seconds)
    return before - page.evaluate(left)


@pytest.mark.browser_context_args(viewport={"width": 360, "height": 400})
@pytest.mark.long
def test_the_clock_runs_only_while_the_hand_is_in_front_of_the_player(page):
    start_timed(page)
    answer(page, lambda: page.keyboard.press("s"))
    page.locator(".dealt-cards").scroll_into_view_if_needed()
    assert seconds_used(page) > 4

    # Headless Chromium shows every tab, so the page is told what a covered one would be.
    for name, away, back in (
        ("hidden", "true", "false"),
        ("hasFocus", "() => false", "() => true"),
    ):
        tell = f"Object.defineProperty(document, '{name}', {{value: %s, configurable: true}}), 0"
        page.evaluate(tell % away)
        assert seconds_used(page) == 0
        page.evaluate(tell % back)

    page.evaluate("scrollTo(0, 0)")
    page.set_viewport_size({"width": 360, "height": 200})
    assert seconds_used(page) == 0
    page.set_viewport_size({"width": 1366, "height": 768})
    assert seconds_used(page) > 4

    expect(page.locator(".feedback")).to_be_hidden()
    page.get_by_text("see the last hand").click()
    assert seconds_used(page) == 0
    expect(page.locator(".stopped")).to_have_text("Clock stopped.")
    assert violations(page) == []
    page.get_by_role("link", name="Open the chart").click()
    page.wait_for_url("**/pushfold/**")
    page.clock.fast_forward(600_000)
    page.go_back()
    ready(page)
    answer(page, lambda: page.keyboard.press("s"))
    expect(page.locator(".tally")).to_contain_text("2 of 2 right")


@pytest.mark.long
def test_a_lost_or_slow_connection_costs_nothing(page):
    start_timed(page)
    page.context.set_offline(True)
    expect(page.locator(".stopped")).to_contain_text("offline")
    assert seconds_used(page) == 0
    page.context.set_offline(False)
    expect(page.locator(".stopped")).not_to_contain_text("offline")

    held = []
    page.route("**/trainer/round/**", lambda route: held.append(route), times=1)
    with page.expect_request("**/trainer/round/**"):
        page.keyboard.press("s")
    assert seconds_used(page) == 0
    answer(page, held[0].continue_)

    # The browser thinks that it is online, and only the time-out finds that it isn't.
    page.route("**/trainer/round/**", lambda route: route.abort(), times=1)
    page.evaluate("document.querySelector('.clock').value = 0.1")
    expect(page.locator(".stopped")).to_contain_text("no reply")
    page.clock.run_for(10_000)
    answer(page, lambda: page.keyboard.press("s"))
    expect(page.locator(".tally")).to_contain_text("2 of 2 right")


@pytest.mark.browser_context_args(java_script_enabled=False)
@pytest.mark.long
def test_double_clicks_on_a_slow_connection_without_scripts(page):
    def double_click(name, outcome):
        box = page.get_by_role("button", name=name, exact=True).bounding_box()
        # Far enough apart for the first to be sent, and too close for its reply to arrive.
        page.mouse.click(box["x"] + 9, box["y"] + 9, click_count=2, delay=40)
        expect(page.locator(".outcome")).to_contain_text(outcome, timeout=30_000)

    slow = {"offline": False, "latency": 200, "downloadThroughput": -1, "uploadThroughput": -1}
    page.goto("/accounts/sign-up/")
    page.context.new_cdp_session(page).send("Network.emulateNetworkConditions", slow)
    page.get_by_label("Username").fill("clicker")
    for field in page.locator("[type=password]").all():
        field.fill("flop-turn-99")
    double_click("Make an account", "signed in as clicker")

    page.get_by_role("link", name="Change password").click()
    page.get_by_label("Old password").fill("flop-turn-99")
    for field in page.locator("[name^=new_password]").all():
        field.fill("river-card-77")
    double_click("Change password", "Your password is changed")
    expect(page.get_by_role("button", name="Sign out")).to_be_visible()

    page.context.clear_cookies(name="sessionid")
    page.get_by_text("Delete", exact=True).click()
    double_click("Delete my history", "nothing was deleted")
