import re

from playwright.sync_api import expect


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
    page.get_by_role("link", name="Lock", exact=True).click()
    page.locator('.paint [data-hand="TT"]').drag_to(page.locator('.paint [data-hand="22"]'))
    expect(page.locator("#id_lock2v1")).to_have_value(re.compile(r"^22\+"))
    expect(page).to_have_url(re.compile("lock2v1=22%2B"))
    expect(shove).not_to_have_text(before)
    after = shove.inner_text()

    page.goto(page.url)
    expect(shove).to_have_text(after)
    expect(page.locator("#overview")).to_contain_text("% locked")


def test_the_charts_solve_as_a_job_on_a_phone(page):
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto("/pushfold/charts/?players=3&stack=11")
    page.get_by_role("button", name="Edit").click()
    page.get_by_role("link", name="Final table").click()
    page.get_by_role("button", name="Done").click()
    page.locator("#turn-9").click(timeout=60_000)
    expect(page.locator(".chart-title")).to_have_text("BB calls SB")


def test_rows_are_named_by_position_and_a_lock_follows_its_player_when_they_move(page):
    page.goto("/pushfold/solver/?stacks=9,5,14,7&lock2=AA&lock4v3=QQ")
    page.get_by_role("button", name="Edit", exact=False).first.click()
    expect(page.locator(".row .seat")).to_have_text(["CO", "BTN", "SB", "BB"])
    page.get_by_label("Move BTN up").click()
    expect(page).to_have_url(re.compile(r"stacks=5,9,14,7&lock1=AA&lock4v3=QQ$"))
    page.get_by_label("Move BB up").click()
    expect(page).to_have_url(re.compile(r"stacks=5,9,7,14&lock1=AA$"))
    page.get_by_label("Move CO to the end").click()
    expect(page).to_have_url(re.compile(r"stacks=9,7,14,5$"))
