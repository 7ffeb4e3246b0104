import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_every_page import violations
from tests.browser.test_postflop import FLOP, shown
from tests.browser.test_trainer import answer, start
from tests.programs import Site, pokerweb


@pytest.mark.long
def test_a_saved_solve_opens_in_another_browser_after_a_restart(page, browser, tmp_path):
    with Site(tmp_path) as site:
        page.goto(site.url + FLOP)
        expect(shown(page)).to_have_text("BB", timeout=60_000)
        page.locator('.strategy [data-hand="AKs"]').click()
        page.get_by_role("button", name="Save", exact=True).click()
        page.get_by_label("Title").fill("Queen high")
        page.get_by_label("Note").fill("<i>Why</i> does AK check?")
        assert violations(page) == []
        page.locator("#dialog").get_by_role("button", name="Save").dblclick()
        path = page.locator("#short-link").get_attribute("href")
        page.goto(f"{site.url}/saved/")
        expect(page.locator("article")).to_have_count(1)

    with Site(tmp_path, POKERWEB_JOB_KEPT_HOURS="0") as site, browser.new_context() as other:
        assert pokerweb("prune", env=site.env).returncode == 0
        friend = other.new_page()
        assert 'class="panel job"' not in friend.goto(site.url + path).text()
        expect(friend.locator(".saved-banner")).to_contain_text("<i>Why</i> does AK check?")
        expect(friend.locator(".advice [data-chosen]")).to_have_text("AKs")
        friend.locator("#action-1").click()
        expect(shown(friend)).to_have_text("BTN")
        friend.get_by_role("button", name="Save a copy").click()
        expect(friend.get_by_label("Title")).to_have_value("Queen high")


def test_a_range_and_payouts_are_named_in_one_form_and_chosen_in_another(page):
    def name_it(name):
        page.get_by_placeholder("A name").fill(name)
        page.keyboard.press("Enter")
        expect(page.locator("#dialog")).to_contain_text(f"Saved as “{name}”")

    page.goto("/equity/?p=TT%2B,AQs&p=22")
    page.locator("[data-open=range]").first.click()
    page.get_by_role("button", name="Saved ranges").click()
    name_it("Tight")
    page.goto("/spot/")
    page.locator("[data-open=range]").last.click()
    page.get_by_role("button", name="Saved ranges").click()
    page.get_by_role("button", name="Tight").click()
    expect(page.locator("#id_range-status")).to_contain_text("34 combos")

    page.goto("/icm/?stacks=5,3,2&prizes=$61,$39")
    page.get_by_role("button", name="Saved payouts").click()
    name_it("Home game")
    page.goto("/icm/deal/")
    page.get_by_role("button", name="Saved payouts").click()
    page.get_by_role("button", name="Home game").click()
    expect(page.locator("#id_prizes-status")).to_contain_text("2 prizes, $100")


def sign_up_in_another_tab(page, name):
    with page.context.new_page() as tab:
        tab.goto("/accounts/sign-up/")
        tab.get_by_label("Username").fill(name)
        for field in tab.locator("[type=password]").all():
            field.fill("flop-turn-99")
        tab.get_by_role("button", name="Make an account").click()
        expect(tab.locator(".outcome")).to_contain_text(f"signed in as {name}", timeout=15_000)


def start_saving(page):
    page.goto("/equity/?p=AA&p=KK")
    page.get_by_role("button", name="Save", exact=True).click()
    page.get_by_label("Note").fill("Typed before")
    return page.locator("#dialog").get_by_role("button", name="Save")


def test_save_works_after_signing_in_from_another_tab(page):
    button = start_saving(page)
    sign_up_in_another_tab(page, "two-tabs")
    button.click()
    page.locator("#short-link").click()
    expect(page.locator(".saved-banner")).to_contain_text("Typed before")


def test_save_says_so_if_its_cookie_has_gone_and_then_works(page):
    button = start_saving(page)
    page.context.clear_cookies()
    button.click()
    expect(page.locator("#toast")).to_contain_text("had expired")
    button.click()
    expect(page.locator("#short-link")).to_be_visible()


def test_a_round_and_a_plain_form_work_after_signing_in_from_another_tab(page):
    start(page, "stack=1&action=shove")
    drills = page.context.new_page()
    drills.goto("/trainer/?stack=2")
    sign_up_in_another_tab(page, "three-tabs")
    answer(page, page.get_by_role("button", name="Shove").click)
    expect(page.locator(".tally")).to_contain_text("of 1 right")
    drills.get_by_role("button", name="Start", exact=True).click()
    expect(drills.locator("h1")).to_have_text("Hand 1 of 25")


def test_save_waits_for_an_edit_and_a_changed_spot_loses_its_banner(page):
    page.goto("/equity/?p=AA&p=KK")
    page.get_by_label("Board", exact=True).fill("Kd7c2h")
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.locator("#dialog [name=link]")).to_have_value(re.compile("b=Kd7c2h"))
    page.locator("#dialog").get_by_role("button", name="Save").click()
    page.locator("#short-link").click()
    expect(page.locator(".saved-banner")).to_be_visible()
    page.get_by_label("Board", exact=True).fill("")
    expect(page.locator(".saved-banner")).to_have_count(0)
