import pytest
from playwright.sync_api import expect

from tests.browser.test_equity import ENDLESS, press
from tests.browser.test_every_page import violations


@pytest.mark.long
def test_abandoned_jobs_are_found_and_stopped_without_scripts(browser, site):
    with browser.new_context(java_script_enabled=False, base_url=site.url) as context:
        page = context.new_page()
        for seed in range(4):
            page.goto(f"{ENDLESS}&seed={seed}")
        page.get_by_role("link", name="See your calculations").click()
        for left in (2, 1, 0):
            page.get_by_role("button", name="Stop").first.click()
            expect(page.locator("#running li")).to_have_count(left)


@pytest.mark.long
def test_the_list_is_accessible_and_follows_a_job_to_its_end(page, site):
    page.goto(f"{ENDLESS}&seed=1")
    press(page, "Stop")
    expect(page.locator(".job")).to_contain_text("Stopped")
    page.goto(ENDLESS)
    stop_url = page.locator(".job").get_attribute("data-stop-url")
    page.set_viewport_size({"width": 360, "height": 800})
    page.goto("/jobs/")
    assert violations(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    site.api(stop_url, post=True)
    expect(page.locator("#ended li")).to_have_count(2)


@pytest.mark.long
def test_a_slow_double_click_doesnt_undo_itself_and_back_shows_the_job_as_it_is(page):
    def click_twice(first, second):
        press(page, first)
        page.get_by_role("button", name=second, exact=True).hover()
        page.mouse.down(click_count=2)
        page.mouse.up(click_count=2)
        page.wait_for_timeout(500)
        expect(page.get_by_role("button", name=second, exact=True)).to_be_visible()

    page.goto(ENDLESS)
    click_twice("Stop", "Run again")
    page.reload()
    click_twice("Run again", "Stop")
    page.goto("/jobs/")
    page.go_back()
    press(page, "Stop")
    expect(page.locator(".job")).to_contain_text("Stopped")
