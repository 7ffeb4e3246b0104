import re

import pytest
from playwright.sync_api import expect


def test_the_slider_and_antes_solve_live_and_the_chosen_hand_follows(page):
    page.goto("/pushfold/")
    page.locator('#shove-chart [data-hand="K2o"]').click()
    page.get_by_role("slider").fill("15")
    expect(page.locator(".chart-title b").first).to_have_text(re.compile(r"45\.\d%"))
    expect(page.locator("#shove-chart .detail")).to_contain_text("K2o · Fold")
    page.get_by_role("link", name="12.5%").click()
    expect(page.locator(".chart-title b")).to_have_text(["52.2%", "31.4%"])
    assert page.url.endswith("?stack=15&ante=0.125")
    page.get_by_label("EV", exact=True).check()
    expect(page.locator('#shove-chart [data-hand="AA"] small')).to_have_text(re.compile(r"\d\.\d"))


def test_a_hands_detail_by_tap(browser, site):
    with browser.new_context(has_touch=True, viewport={"width": 360, "height": 740}) as phone:
        page = phone.new_page()
        page.goto(f"{site.url}/pushfold/?stack=10")
        page.locator('#shove-chart [data-hand="K2o"]').tap()
        for text in ("shove −0.380 bb, fold −0.500 bb", "36.0% equity", "1–11.5 bb"):
            expect(page.locator("#shove-chart .detail")).to_contain_text(text)


def test_a_hands_detail_by_keyboard(page):
    page.goto("/pushfold/?stack=10")
    page.get_by_label("Play", exact=True).focus()
    for key in ("Tab", "ArrowDown", "ArrowRight"):
        page.keyboard.press(key)
    expect(page.locator("#shove-chart .detail")).to_contain_text("KK · Shove")


def test_copying_a_range_and_opening_both(page, site):
    page.goto("/pushfold/?stack=10")
    page.get_by_role("button", name="Copy range text: Big blind calls").click()
    text = site.api("/api/v1/pushfold/", stack=10)["call"]["text"]
    assert page.evaluate("navigator.clipboard.readText()") == text
    page.get_by_role("link", name="Open both").click()
    expect(page.locator("#id_p2")).to_have_value(text)


def test_a_depths_table_sorts_in_place(page):
    page.goto("/pushfold/10bb/")
    page.locator("#sort-shove_ev").click()
    expect(page.locator("[aria-sort=ascending]")).to_have_text("Shove EV")
    expect(page.locator("#hands tbody th").last).to_have_text("AA")


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_the_nash_table_prints_on_one_sheet(page, paper):
    page.goto("/pushfold/nash/")
    assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == 1
