import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_every_page import PHONE, is_in_the_first_screen, violations


def cell(page, hand):
    return page.locator(f'.strategy [data-hand="{hand}"]')


def test_the_controls_solve_live_and_the_chosen_hand_follows(page):
    page.goto("/pushfold/")
    cell(page, "K2o").click()
    expect(page.locator("[data-advice]")).to_have_text("Shove. It beats a fold by 0.12 bb.")
    page.get_by_role("slider", name="Depth").fill("15")
    expect(page.locator(".shares b").first).to_have_text(re.compile(r"45\.\d%"))
    expect(page.locator("[data-advice]")).to_contain_text("Fold.")
    page.get_by_role("button", name="12.5%").click()
    expect(page.locator(".range-sizes a")).to_have_text(["52.2%", "31.4%"])
    assert page.url.endswith("?stack=15&ante=0.125&hand=K2o")
    page.get_by_role("button", name="EV", exact=True).click()
    expect(cell(page, "AA").locator("small")).to_have_text(re.compile(r"\d\.\d"))


@pytest.mark.browser_context_args(viewport=PHONE, has_touch=True)
def test_on_a_phone_a_tap_gives_advice_and_the_shove_leads_to_the_call(page):
    page.goto("/pushfold/?stack=10")
    cell(page, "K2o").tap()
    for text in ("+0.12 bb", "36.0% equity", "1–11.5 bb"):
        expect(page.locator(".evs")).to_contain_text(text)
    said = page.locator(".advice, .evs").all_inner_texts()
    page.reload()
    assert page.locator(".advice, .evs").all_inner_texts() == said
    assert violations(page) == []
    page.locator(".shares a").tap()
    expect(page.locator(".advice")).to_contain_text("BB, facing SB's shove")
    expect(page.locator("[data-chosen]")).to_have_text("K2o")

    page.get_by_role("button", name="Edit").tap()
    page.get_by_label("Players", exact=True).fill("6")
    page.get_by_role("button", name="Done").tap()
    expect(page.locator("#tool")).to_be_hidden()
    expect(page.locator("#setup")).to_contain_text("6 players")
    expect(page.locator(".advice")).to_contain_text("BB, facing SB's shove")
    assert is_in_the_first_screen(page, ".study .grid")


def test_the_arrow_keys_move_in_the_grid_and_along_the_line(page):
    page.goto("/pushfold/charts/?seat=SB&against=CO&stack=10&players=6&hand=AA")
    title = page.locator(".chart-title")
    for keys, shown in ((("Left", "Left"), "CO shoves"), (("Right",), "BTN calls CO")):
        for key in keys:  # faster than the replies
            page.keyboard.press(f"Arrow{key}")
        expect(title).to_have_text(shown)
    cell(page, "AA").focus()
    for key in ("ArrowDown", "ArrowRight", "Shift+ArrowRight"):
        page.keyboard.press(key)
    expect(title).to_have_text("SB calls CO")
    expect(cell(page, "KK")).to_be_focused()
    page.go_back()
    expect(title).to_have_text("BTN calls CO")


def test_copying_a_range_and_opening_both(page, site):
    page.goto("/pushfold/?stack=10&seat=BB")
    page.get_by_role("button", name="Copy range text: BB calls SB").click()
    text = site.api("/api/v1/pushfold/", stack=10)["call"]["text"]
    assert page.evaluate("navigator.clipboard.readText()") == text.replace(":0.408", ":0.41")
    page.get_by_role("link", name="Open both").click()
    expect(page.locator("#id_p2")).to_have_value(text)


@pytest.mark.browser_context_args(java_script_enabled=False, viewport=PHONE)
def test_without_scripts_the_strip_and_a_typed_hand_work(page):
    page.goto("/pushfold/?stack=10")
    page.locator(".shares a").click()
    page.get_by_role("textbox", name="Hand", exact=True).fill("72o")
    page.get_by_role("button", name="Advise").click()
    expect(page.locator(".advice")).to_contain_text("Fold. It beats a call")


def test_the_home_page_is_live(page):
    page.goto("/")
    page.get_by_role("link", name="SB", exact=True).click()
    expect(page.locator("#chart h2")).to_contain_text("SB shoves")
    cell(page, "72o").click()
    expect(page.locator("#chart [data-advice]")).to_contain_text("Fold.")
    asked = []
    page.on("request", lambda request: asked.append(request))
    page.get_by_role("button", name="Shove").dblclick(delay=80)
    expect(page.locator("#try .last")).to_contain_text(re.compile("Right|Wrong"))
    assert len(asked) == 1


def test_a_depths_table_sorts_in_place(page):
    page.goto("/pushfold/10bb/")
    page.locator("#sort-shove_ev").click()
    expect(page.locator("[aria-sort=ascending]")).to_have_text("Shove EV")
    expect(page.locator("#hands tbody th").last).to_have_text("AA")


@pytest.mark.parametrize(
    "path", ["nash/", "sheet/?players=9&stack=10", "sheet/?players=2&stack=10"]
)
@pytest.mark.long
def test_it_prints_on_one_sheet(page, path):
    page.goto(f"/pushfold/{path}")
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == 1


@pytest.mark.long
def test_the_library_leads_to_charts_that_change_their_tree_with_the_depth(page):
    page.goto("/pushfold/library/")
    page.get_by_role("link", name="Sheet: On the bubble").click()
    page.get_by_role("link", name="v CO's raise").click()
    expect(page.locator("figcaption").last).to_contain_text("CO's raise to 2 bb, in chips")
    page.get_by_role("link", name="Library").click()
    page.get_by_role("link", name="12 bb").first.click()
    shares = page.locator(".shares")
    expect(shares).to_contain_text("Raise 2")
    page.get_by_role("button", name="By depth").click()
    expect(shares).not_to_contain_text("Raise")
    page.get_by_role("slider", name="Depth").fill("100")
    expect(shares).to_contain_text("Raise 2.3")
    page.get_by_role("link", name="Sheet", exact=True).click()
    expect(page.locator("figcaption").first).to_contain_text("LJ first in")
    page.go_back()
    expect(shares).to_contain_text("Raise 2.3")
