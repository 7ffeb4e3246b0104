import re

from playwright.sync_api import expect


def test_open_a_study_spot_follow_the_action_and_solve_a_river(page):
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto("/postflop/spots/")
    page.get_by_role("link", name="A turn that fills straights").click()
    page.locator("#action-1").click()
    expect(page.locator("#result h3")).to_have_text("Button to act")
    page.locator('#postflop-grid [data-hand="AA"]').click()
    expect(page.locator(".combos tbody")).to_contain_text(re.compile("(A[shdc]A[shdc].*){6}"))
    page.locator("#action-1").click()
    expect(page).to_have_url(re.compile("node=x-x$"))
    page.get_by_role("button", name="king of diamonds").click()
    expect(page.locator("#answer")).to_contain_text("This is a fresh solve")
    expect(page.locator(".badge")).to_have_text("Solved")
    page.locator("#action-2").click()
    expect(page.locator("#result h3")).to_have_text("In position to act")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_stop_keeps_the_strategy_so_far(page):
    page.goto(
        "/postflop/?oop=99%2B,AK&ip=JJ-22,AQs&b=Qs9d2c&pot=200&stack=400&bets=50&raises=allin&accuracy=0.01"
    )
    page.locator("[data-edit]").click()
    page.get_by_role("button", name="Solve", exact=True).click()
    expect(page.locator(".job")).to_contain_text("exploitability is", timeout=30_000)
    page.get_by_role("button", name="Stop").click()
    expect(page.locator(".badge")).to_have_text("Short of the target")
    expect(page.locator("#postflop-grid .split").first).to_be_attached()


def test_back_and_forward_retrace_every_step_of_a_study_spot(page):
    page.goto("/postflop/spots/straightening-turn/")
    trail, links = page.locator(".trail a"), [page.url]
    for steps in (1, 2):
        page.locator("#action-1").click()
        expect(trail).to_have_count(steps + 1)
        links.append(page.url)
    for move, steps in ((page.go_back, 1), (page.go_back, 0), (page.go_forward, 1)):
        move()
        expect(trail).to_have_count(steps + 1)
        page.wait_for_load_state()
        page.get_by_role("button", name="Copy link").click()
        assert page.evaluate("navigator.clipboard.readText()") == links[steps]
