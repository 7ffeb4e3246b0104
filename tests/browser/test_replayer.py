import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.engine.hands import to_the_river

PHONE = {"width": 360, "height": 740}
CURRENT = ".strip [aria-current] .seat-name"


def shown_step(page):
    return int(page.locator(CURRENT).get_attribute("id").removeprefix("turn-"))


def expect_step(page, step):
    expect(page.locator(CURRENT)).to_have_id(f"turn-{step}")


def test_a_pasted_hand_is_stepped_through_by_keys_and_taps_and_opens_in_the_solver(page):
    page.goto("/review/")
    page.evaluate("text => navigator.clipboard.writeText(text)", to_the_river(is_multiway=True))
    page.locator("#id_text").focus()
    page.keyboard.press("Control+V")
    expect(page.locator(".said")).to_contain_text("Folding loses 30.00 bb", timeout=30_000)
    expect(page.get_by_text("You lost 8 bb")).to_be_hidden()
    page.keyboard.press("ArrowLeft")
    expect(page.locator(".said")).to_contain_text("BTN shoves 12 bb")
    page.get_by_label("The step before").dblclick()
    expect_step(page, 14)
    page.go_back()
    page.locator("#turn-17").click()
    expect(page).to_have_url(re.compile("step=17"))
    page.get_by_role("group", name="Whose range").get_by_text("BTN").click()
    expect(page.get_by_role("heading", name="BTN's range")).to_be_visible()
    page.get_by_role("link", name="Open in the solver").click()
    expect(page.locator(".advice")).to_contain_text(
        "JsTs: Call. It beats a fold by 30.00", timeout=30_000
    )


@pytest.mark.browser_context_args(viewport=PHONE, has_touch=True)
def test_on_a_phone_a_swipe_steps_and_a_stored_hand_is_starred(page):
    page.goto("/")
    page.get_by_role("button", name="Try a sample tournament").click()
    page.locator("#worst a").first.click()
    expect(page.locator(".said")).to_be_in_viewport(ratio=1)
    step, table = shown_step(page), page.locator("[data-swipes]")
    table.dispatch_event(
        "touchstart", {"touches": [{"identifier": 0, "clientX": 80, "clientY": 9}]}
    )
    lifted = [{"identifier": 0, "clientX": 200, "clientY": 14}]
    table.dispatch_event("touchend", {"changedTouches": lifted})
    expect_step(page, step - 1)
    page.get_by_label("Your note").fill("Ask about this")
    page.get_by_role("button", name="Star").dblclick()
    expect(page.get_by_role("button", name="Starred")).to_be_in_viewport()
    expect(page.get_by_label("Your note")).to_have_value("Ask about this")
    expect_step(page, step - 1)
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    assert not Axe().run(page).response["violations"]


@pytest.mark.long
def test_an_assumed_range_opens_in_the_range_editor_and_the_step_buttons_keep_the_focus(page):
    page.goto("/review/")
    page.get_by_role("button", name="Try a sample tournament").click()
    page.locator("#worst a").first.click()
    page.get_by_role("link", name="Edit it").first.click()
    expect(page.locator(".editor")).to_be_visible()
    page.get_by_role("textbox", name="range for the").fill("JJ")
    expect(page.get_by_text("against this range").first).to_contain_text("have 5%", timeout=30_000)
    step = shown_step(page)
    page.get_by_label("The step before").focus()
    for back in (1, 2):
        page.keyboard.press("Enter")
        expect_step(page, step - back)


@pytest.mark.browser_context_args(java_script_enabled=False)
def test_without_scripts_the_steps_are_links(page):
    page.goto("/")
    page.locator("#sample").click()
    step = shown_step(page)
    page.get_by_label("The step before").click()
    expect_step(page, step - 1)
