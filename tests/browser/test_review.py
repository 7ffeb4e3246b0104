import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.engine.hands import RAISE_THEN_FOLD, stars_hand

PHONE = {"width": 360, "height": 740}
HANDS = stars_hand(1) + stars_hand(2, "7h 2d", minute=1) + stars_hand(3, "Kh Kd", minute=2)


def upload(page, path):
    page.goto(path)
    file = {"name": "hands.txt", "mimeType": "text/plain", "buffer": HANDS.encode("utf-16")}
    page.get_by_label("Choose files").set_input_files(file)
    expect(page.locator(".totals")).to_contain_text("of 2 real decisions", timeout=60_000)


def test_upload_a_tournament_add_payouts_open_the_worst_hand_and_drill_it(page):
    upload(page, "/")
    page.get_by_role("link", name="Add payouts").click()
    page.get_by_label("Payouts, from first place").fill("$140; 60")
    page.get_by_role("button", name="Save and grade again").click()
    expect(page.locator(".totals")).to_contain_text("of 2 real decisions", timeout=60_000)
    expect(page.locator("#grading")).to_be_hidden()
    worst = page.locator(".decisions tbody tr").first
    cost = worst.locator("td").last.inner_text()
    assert cost.startswith("?? $")
    worst.click()
    expect(page.locator(".said")).to_contain_text(f"Folding loses {cost[3:]}", timeout=30_000)
    page.go_back()
    page.get_by_role("button", name="Drill my mistakes").dblclick()
    expect(page.locator(".dealt-cards")).to_contain_text("SB shoves", timeout=30_000)
    page.locator("#round[data-ready]").get_by_role("button", name="Call").click()
    expect(page.locator(".last")).to_contain_text("Right. KK")


def test_a_hand_pasted_into_the_solver_opens_on_its_verdict_with_its_result_hidden(page):
    page.goto("/preflop/")
    page.evaluate("text => navigator.clipboard.writeText(text)", RAISE_THEN_FOLD)
    page.locator(".rows .amount").first.focus()
    page.keyboard.press("Control+V")
    expect(page.locator("#played")).to_contain_text("you chose to fold", timeout=30_000)
    expect(page.get_by_text("You lost 2.2 bb")).to_be_hidden()
    page.get_by_text("How it ended").click()
    expect(page.get_by_text("You lost 2.2 bb")).to_be_visible()
    page.locator("#turn-4").click()
    expect(page.locator("#played")).to_contain_text("you chose to raise to 2.2 bb")
    expect(page).to_have_url(re.compile("cards=AhKh"))


@pytest.mark.browser_context_args(viewport=PHONE)
@pytest.mark.long
def test_on_a_phone_the_totals_come_first_and_every_page_is_accessible(page):
    upload(page, "/review/")
    expect(page.locator(".totals")).to_be_in_viewport(ratio=1)
    assert page.locator(".setup span").evaluate("span => span.scrollWidth <= span.clientWidth")
    for path in (page.url, f"{page.url}payouts/", "/review/"):
        page.goto(path)
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
        assert not Axe().run(page).response["violations"]


def test_a_newcomers_double_click_sends_the_sample_once(page):
    sent = []
    page.route("**/review/", lambda route: (sent.append(route.request), route.fulfill(status=204)))
    page.goto("/")
    page.get_by_role("button", name="Try a sample tournament").dblclick(delay=100)
    page.wait_for_timeout(300)
    assert (len(sent), page.context.cookies()) == (1, [])


def test_a_second_paste_replaces_a_hand_that_was_refused(page):
    page.goto("/review/")
    for text, box, said in (
        (stars_hand()[:-90], "#id_text-status", "cut off"),
        (stars_hand(), ".said", "Folding loses"),
    ):
        page.evaluate("text => navigator.clipboard.writeText(text)", text)
        page.locator("#id_text").click()
        page.keyboard.press("Control+V")
        expect(page.locator(box)).to_contain_text(said, timeout=30_000)
