import re

from playwright.sync_api import expect


def test_price_a_progressive_knockout_call(page):
    page.goto("/icm/?stacks=6000,3500,2500,1500&prizes=50,30,20&shover=4&caller=1&pot=300")
    verdict = page.locator(".advice h2")
    expect(verdict).to_contain_text("needs 48.7%")
    page.locator("#knockouts summary").click()
    page.get_by_label("Bounties, seat by seat").fill("30, 10, 15, 25")
    page.get_by_role("button", name="Progressive").click()
    expect(verdict).to_contain_text("needs 39.4%")
    expect(page.locator("#bounties")).to_contain_text("Seat 1 covers Seat 4")
    page.reload()
    expect(page.locator(".advice")).to_contain_text("Without bounties it is 48.7%")


def test_set_up_a_bubble_of_1000_runners_from_the_lobby(page):
    page.goto("/pushfold/solver/?stacks=12,7,20,9&bb_ante=1")
    page.get_by_role("button", name="Edit").first.click()
    page.locator("#lobby summary").click()
    page.get_by_role("button", name="1,000 at $20").click()
    expect(page.get_by_label("Entrants")).to_have_value("1000")
    page.get_by_label("Players left").fill("152")
    page.get_by_label("Average stack").fill("25")
    page.get_by_role("button", name="Solve", exact=True).click()
    expect(page.locator("#field")).to_contain_text("152 are left, 2 from the money", timeout=30_000)
    expect(page).to_have_url(re.compile("left=152"))
    expect(page.locator(".advice")).to_contain_text("$")


def test_a_bounty_follows_its_player_when_the_rows_move(page):
    page.goto("/pushfold/solver/?stacks=9,5,14&bounties=1,2,3")
    page.get_by_role("button", name="Edit").first.click()
    page.get_by_label("Move SB up").click()
    expect(page.get_by_label("Bounties, seat by seat")).to_have_value("2; 1; 3")
