import re

import pytest
from playwright.sync_api import expect

ENDLESS = "/equity/?p=20%25&p=30%25&p=40%25&p=50%25&deals=5000000000"


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def cell(page, hand):
    return page.locator(f'.paint [data-hand="{hand}"]')


def test_paint_a_range_calculate_and_reopen_the_link(page):
    page.goto("/equity/?p=JhTh&p=AsKd")
    press(page, "Range: Player 2")
    cell(page, "AA").drag_to(cell(page, "AQs"))
    expect(page.locator("#id_p2")).to_have_value("AA,AQs+")
    page.get_by_label("Brush weight").fill("50")
    cell(page, "KK").click()
    cell(page, "22").press("Space")
    expect(page.locator("#id_p2")).to_have_value("AA,KK:0.5,22:0.5,AQs+")
    expect(page.locator("#id_p2-status")).to_contain_text("20 combos, 1.5%")
    cell(page, "22").click()
    expect(page.locator("#id_p2-status")).to_contain_text("17 combos")
    press(page, "Calculate")
    equities = page.locator(".equity").all_inner_texts()

    press(page, "Copy link")
    assert page.evaluate("navigator.clipboard.readText()") == page.url
    page.goto(page.url)
    expect(page.locator(".equity")).to_have_text(equities)
    press(page, "Range: Player 2")
    expect(cell(page, "KK")).to_have_class(re.compile(r"\bf10\b"))


def test_the_grid_follows_the_text_the_slider_and_the_starters(page):
    page.goto("/equity/?p=JhTh&p=AA")
    press(page, "Range: Player 2")
    page.locator("#id_p2").fill("QQ+,72o")
    expect(page.locator(".paint .f20")).to_have_text(["AA", "KK", "QQ", "72o"])
    # While the slider is held, the script draws the range that the server will make of it.
    page.get_by_label("Top hands").evaluate(
        "slider => { slider.value = 2; slider.dispatchEvent(new Event('input', {bubbles: true})); }"
    )
    expect(page.locator(".paint .f20")).to_have_text(["AA", "KK", "QQ", "JJ", "TT"])
    page.get_by_label("Top hands").fill("2")
    expect(page.locator("#id_p2")).to_have_value("TT+")
    page.get_by_label("Starter ranges").select_option(index=5)
    expect(page.locator("#id_p2-status")).to_contain_text("534 combos")
    press(page, "Any two")
    expect(page.locator(".paint .f20")).to_have_count(169)
    press(page, "Clear")
    expect(page.locator(".paint .f20")).to_have_count(0)


def test_pickers_grey_out_used_cards(page):
    page.goto("/equity/?p=JhTh&p=AsKd")
    press(page, "Pick cards: Board")
    expect(page.locator('.picker [aria-disabled="true"]')).to_have_count(4)
    for card in ("9 of hearts", "8 of clubs", "2 of hearts"):
        press(page, card)
    expect(page.locator(".equity")).to_have_text(["69.70%", "30.30%"])
    assert page.url.endswith("/equity/?p=JhTh&p=AsKd&b=9h8c2h")

    page.locator('.next-cards [data-card="Qd"]').first.click()
    page.get_by_role("button", name="Deal Q").click()
    expect(page.locator(".equity")).to_have_text(["100.00%", "0.00%"])


def test_add_remove_back_and_start_over(page):
    page.goto("/equity/?p=AsAh&p=KsKh&b=2c3d7h")
    press(page, "Add a player")
    expect(page.locator(".equity")).to_have_count(3)
    page.locator("#id_p3").fill("QsQh")
    page.locator("#id_p3").press("Enter")
    expect(page).to_have_url(re.compile("p=AsAh&p=KsKh&p=QsQh"))
    press(page, "Remove player 1")
    expect(page.locator("#id_p1")).to_have_value("KsKh")
    expect(page.locator(".equity")).to_have_count(2)
    page.go_back()
    expect(page.locator("#id_p1")).to_have_value("AsAh")
    expect(page.locator(".equity")).to_have_count(3)
    page.get_by_role("link", name="Start over").click()
    expect(page.locator("#id_p1")).to_have_value("JhTh")


def test_a_fault_shows_beside_its_field_as_you_type(page):
    page.goto("/equity/")
    page.locator("#id_p2").fill("AA,KKs")
    expect(page.locator("#id_p2-status")).to_contain_text("“KKs”")
    expect(page.locator("#id_p2")).to_have_attribute("aria-invalid", "true")
    expect(page.locator("#id_p2")).to_be_focused()


def test_a_reload_finds_the_job_and_stop_keeps_its_estimate(page):
    page.goto(ENDLESS)
    job = page.locator(".job").get_attribute("data-stop-url")
    expect(page.locator(".estimate")).to_contain_text("±")
    page.reload()
    expect(page.locator(".job")).to_have_attribute("data-stop-url", job)
    press(page, "Stop")
    expect(page.locator(".job")).to_contain_text("Stopped")
    expect(page.locator(".method")).to_contain_text(re.compile(r"Simulated [\d,]+ deals, ±"))


def test_changing_the_question_stops_the_old_job(page, site):
    page.goto(ENDLESS)
    job = page.locator(".job").get_attribute("data-stop-url").removesuffix("stop/")
    page.locator("#id_deals").fill("1000")
    expect(page.locator(".method")).to_contain_text("1,000 deals")
    assert site.job_when(job, lambda job: job["state"] == "stopped")


def test_a_finished_job_shows_its_answer(page):
    page.goto("/equity/?p=AA&p=KK&method=simulate&deals=100000000")
    expect(page.locator(".method")).to_contain_text("100,000,000 deals", timeout=30_000)


def test_it_works_without_scripts(browser, site):
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(f"{site.url}/equity/")
        page.locator("#id_p2").fill("AsKd")
        press(page, "Calculate")
        expect(page.locator(".equity")).to_have_text(["69.70%", "30.30%"])


@pytest.mark.long
def test_edits_made_while_a_reply_is_on_its_way_are_kept(page):
    page.goto("/equity/?p=AsKs&p=QQ%2B&b=2c3c4c")
    slow = {"offline": False, "latency": 300, "downloadThroughput": -1, "uploadThroughput": -1}
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    network.send("Network.emulateNetworkConditions", slow)

    for name in (
        "Pick cards: Board",
        "Clear",
        "9 of diamonds",
        "10 of diamonds",
        "jack of diamonds",
    ):
        press(page, name)
    expect(page.locator("#id_b")).to_have_value("9dTdJd")

    press(page, "Range: Player 1")
    press(page, "Any two")
    cell(page, "72o").click()
    press(page, "Add a player")
    page.locator("#id_p2").fill("JJ+")
    press(page, "Add a player")
    expect(page.locator("#id_p1-status")).to_contain_text("1,314 combos")
    expect(page).to_have_url(re.compile("p=JJ%2B&p=random&p=random&b=9dTdJd"))


def test_an_answer_is_dimmed_while_it_is_out_of_date(page):
    page.goto("/equity/?p=AA&p=KK")
    page.route("**/equity/", lambda route: route.fulfill(status=502))
    page.locator("#id_p1").fill("72o")
    expect(page.locator("#toast")).to_contain_text("didn't answer")
    expect(page.locator("#answer")).to_have_css("opacity", "0.45")
