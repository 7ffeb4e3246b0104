import re

import pytest
from playwright.sync_api import expect


@pytest.mark.long
def test_solve_a_bubble_lock_a_range_and_reopen_the_link(page):
    page.goto("/pushfold/solver/")
    page.get_by_role("button", name="Solve", exact=True).click()
    page.get_by_role("link", name="CO: Shove").click()
    expect(page.locator(".chart-title")).to_have_text("BTN calls CO")
    expect(page.locator(".shares b").first).to_have_text("1.8%")
    expect(page.locator("#tool")).to_be_hidden()
    page.get_by_role("link", name="Chips", exact=True).click()
    expect(page.locator("#comparison")).to_contain_text("differently under ICM")
    page.get_by_role("link", name="ICM", exact=True).last.click()
    expect(page.locator("#comparison")).to_contain_text("differently in chips")

    shove = page.locator("#overview tbody a").first
    before = shove.inner_text()
    page.get_by_text("Lock", exact=True).click()
    page.get_by_role("link", name="Lock and paint the call").click()
    page.locator('.paint [data-hand="TT"]').drag_to(page.locator('.paint [data-hand="22"]'))
    expect(page.locator("#id_lock-a-c")).to_have_value(re.compile(r"^22\+"))
    expect(page).to_have_url(re.compile("lock-a-c=22%2B"))
    expect(shove).not_to_have_text(before)
    after = shove.inner_text()

    page.goto(page.url)
    expect(shove).to_have_text(after)
    expect(page.locator("#overview")).to_contain_text("% locked")


def test_the_charts_solve_as_a_job_on_a_phone(page):
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto("/pushfold/charts/?players=3&stack=11")
    page.get_by_role("button", name="Edit").click()
    page.get_by_role("button", name="Final table").click()
    page.get_by_role("button", name="Done").click()
    page.locator("#turn-9").click(timeout=60_000)
    expect(page.locator(".chart-title")).to_have_text("BB calls SB")


def test_with_no_small_blind_the_row_before_the_big_blind_is_the_button(page):
    page.goto("/pushfold/solver/?stacks=9,5,14&sb=0&bb=1")
    page.get_by_role("button", name="Edit", exact=False).first.click()
    expect(page.locator(".row .seat")).to_have_text(["CO", "BTN", "BB"])
    page.locator("[name=sb]").fill("0.5")
    expect(page.locator(".row .seat")).to_have_text(["BTN", "SB", "BB"])


def test_rows_are_named_by_position_and_a_lock_stays_with_its_position_when_they_move(page):
    page.goto("/pushfold/solver/?stacks=9,5,14,7&lock2=AA&lock4v3=QQ")
    page.get_by_role("button", name="Edit", exact=False).first.click()
    expect(page.locator(".row .seat")).to_have_text(["CO", "BTN", "SB", "BB"])
    page.get_by_label("Move BTN up").click()
    expect(page).to_have_url(re.compile(r"stacks=5,9,14,7&lock2=AA&lock4v3=QQ$"))
    page.get_by_label("Move BB up").click()
    expect(page).to_have_url(re.compile(r"stacks=5,9,7,14&lock2=AA&lock4v3=QQ$"))
    page.get_by_label("Move CO to the end").click()
    expect(page).to_have_url(re.compile(r"stacks=9,7,14,5&lock2=AA&lock4v3=QQ$"))


def test_the_line_and_its_lock_keep_their_position_as_seats_come_and_go(page):
    page.goto("/pushfold/solver/?stacks=9,14,7&line=raise%202.3,fold&lock-r2.3=AA&lock1=KK")
    page.get_by_role("button", name="Edit").first.click()
    line, locks = page.get_by_label("What really happened"), page.locator("textarea[name^=lock]")
    page.get_by_role("button", name="Add a seat").click()
    page.get_by_label("Chips for CO").fill("11")
    expect(page).to_have_url(re.compile(r"stacks=11,9,14,7&.*lock-f-r2.3=AA&lock2=KK$"))
    expect(line).to_have_value("f-r2.3-f")
    expect(page.locator('[id="id_lock-f-r2.3-status"]')).to_contain_text("BTN")
    page.get_by_label("Remove CO").click()
    expect(page).to_have_url(re.compile(r"stacks=9,14,7&.*lock-r2.3=AA&lock1=KK$"))
    expect(line).to_have_value("r2.3-f")
    page.get_by_label("Remove BTN").click()
    expect(page.locator("#toast")).to_contain_text("so is the line and a lock")
    expect(line).to_have_value("")
    expect(locks).to_have_count(0)


def test_solve_a_reshove_lock_the_opener_reopen_the_link_and_drill_it(page):
    page.goto("/preflop/")
    page.get_by_role("button", name="Paste or edit as text").first.click()
    page.locator("#id_stacks").fill("24,20,21")
    page.get_by_label("What really happened").fill("raise 2.2")
    page.get_by_role("button", name="Solve", exact=True).click()
    expect(page.locator(".advice p")).to_have_text(
        "SB, facing BTN's raise to 2.2 bb", timeout=60_000
    )
    page.locator('.strategy [data-hand="A8s"]').click()
    expect(page.locator("[data-advice]")).to_contain_text("Shove")

    page.locator("#turn-1").click()
    expect(page.locator(".chart-title")).to_have_text("BTN first in")
    page.get_by_text("Lock", exact=True).click()
    page.get_by_role("link", name="Lock and paint the raise").click()
    page.get_by_role("button", name="Clear").click()
    page.locator('.paint [data-hand="AA"]').drag_to(page.locator('.paint [data-hand="TT"]'))
    expect(page).to_have_url(re.compile(r"lock-r2\.2=TT%2B"))
    page.get_by_role("button", name="Solve", exact=True).click()
    expect(page.locator(".shares a.raise1 b")).to_have_text(re.compile(r"^\d\.\d%"), timeout=60_000)
    page.get_by_role("link", name="BTN: Raise 2.2").click()
    expect(page.locator(".advice p")).to_contain_text("SB, facing")
    expect(page.locator("[data-advice]")).to_contain_text("Fold.")
    advice = page.locator("[data-advice]").inner_text()

    page.goto(page.url)
    expect(page.locator("[data-advice]")).to_have_text(advice)
    page.get_by_role("link", name="Drill this").click()
    page.get_by_role("button", name="Start", exact=True).click()
    page.locator("#round[data-ready]").wait_for()
    expect(page.locator(".choices .large")).to_have_text(
        ["Fold F", "Call C", "3-bet 6.5 R", "Shove S"]
    )
    page.keyboard.press("r")
    expect(page.locator(".feedback")).to_contain_text("chose to 3-bet to 6.5 bb")


def test_a_size_typed_at_a_decision_joins_the_tree_and_the_plot_follows_the_hand(page):
    page.goto("/preflop/?stacks=20,20")
    page.get_by_label("Enter the real size").fill("2,5")
    page.get_by_role("button", name="Add", exact=True).click()
    expect(page.locator(".advice p")).to_contain_text("BB, facing SB's raise to 2.5 bb")
    page.get_by_role("link", name="BB: Shove").click()
    expect(page.locator("#width h2")).to_contain_text("if BB shoves wider")
    page.locator('.strategy [data-hand="KQo"]').click()
    expect(page.locator("#width h2")).to_contain_text("KQo, if BB shoves")
