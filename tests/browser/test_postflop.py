import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_every_page import violations
from tests.browser.test_trainer import answer, ready

FLOP = (
    "/postflop/?oop=QQ%2B,AKs,87s&ip=JJ-99,AQs&b=Qs9s2s&pot=60&stack=150&bets=50&raises=none"
    "&bb=10&names=BB,BTN&accuracy=1"
)


def shown(page):
    return page.locator(".strip [aria-current] b")


def test_walk_from_the_flop_to_the_river_and_back(page):
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto(FLOP)
    expect(shown(page)).to_have_text("BB", timeout=60_000)
    for card, street in (("king of diamonds", "Turn"), ("4 of hearts", "River")):
        for turn in ("BTN", street):
            page.locator("#action-1").click()
            expect(shown(page)).to_have_text(turn)
        expect(page.locator(".next-cards strong")).to_have_count(49 if street == "Turn" else 0)
        page.get_by_role("link", name=card).click()
        expect(shown(page)).to_have_text("BB")
    expect(page).to_have_url(re.compile("node=x-x-Kd-x-x-4h"))
    expect(page.locator(".advice")).to_contain_text("Pot 6 bb")
    page.locator('.strategy [data-hand="AA"]').click()
    expect(page.locator(".combos tbody")).to_contain_text(re.compile("(A.+){12}"))
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.go_back()
    expect(shown(page)).to_have_text("River")
    page.locator("#turn-1").click()
    expect(page.locator(".advice .card")).to_have_count(3)


def test_a_cell_and_a_shortcut_say_all_that_they_stand_for(page):
    page.goto("/postflop/")
    page.locator('.strategy [data-hand="AA"]').click()
    expect(page.locator("[data-advice]")).to_have_text("It isn't in OOP's range.")
    page.locator('.strategy [data-hand="KJs"]').click()
    expect(page.locator(".evs tbody td:last-child")).to_have_text([re.compile(r"\d chips$")] * 3)
    page.locator("#action-1").press("Enter")
    expect(shown(page)).to_have_text("IP")
    expect(page.locator("#action-1")).to_be_focused()
    combo = page.locator(".combos a").filter(has_text="K").first
    page.goto(combo.get_attribute("href"))
    expect(page.locator(".advice [data-chosen]")).to_have_text("KsJs")


@pytest.mark.browser_context_args(java_script_enabled=False)
def test_without_scripts_a_preset_keeps_what_was_typed(page):
    page.goto("/postflop/")
    page.get_by_label("Pot", exact=True).fill("140")
    page.get_by_role("button", name="One size").click()
    expect(page.locator("#setup")).to_contain_text("pot 140 · 400 behind · bets 66")
    page.get_by_role("button", name="Top pair").click()
    expect(page.locator(".grid-notes")).to_contain_text("Only top pair is shown")
    page.set_viewport_size({"width": 360, "height": 740})
    page.locator("#action-1").click()
    expect(shown(page)).to_have_text("IP")


def test_a_new_board_starts_at_its_first_decision(page):
    page.goto(
        "/postflop/?oop=AA,33&ip=QQ&b=Ks9d7c4h2s&pot=100&stack=100&bets=100&node=100&lock-100-c=QQ"
    )
    page.locator("[data-edit]").click()
    page.get_by_label("Board", exact=True).fill("Ks9d7c4h5s")
    expect(shown(page)).to_have_text("OOP")
    expect(page.locator("#answer")).to_contain_text("The locks were made on Ks9d7c4h2s")
    expect(page.locator("#comparison")).to_have_count(0)


@pytest.mark.long
def test_a_stray_character_loses_no_lock(page):
    page.goto(
        "/postflop/?oop=AA,33&ip=QQ&b=Ks9d7c4h2s&pot=100&stack=100&bets=100&node=100&lock-100-c=QQ"
    )
    page.locator("[data-edit]").click()
    for name, stray in (("b", "x"), ("oop", "x"), ("pot", "x"), ("stack", "0"), ("bets", "x")):
        field = page.locator(f"#id_{name}")
        text = field.input_value()
        field.fill(text + stray)
        expect(page).to_have_url(re.compile(f"{name}={text}{stray}.*lock-100-c=QQ"))
        field.fill(text)
        expect(page).to_have_url(re.compile(f"{name}={text}&"))
        expect(page.locator(".strip [aria-current]")).to_contain_text("IP 100 locked")


def test_lock_a_kind_of_hand_and_see_the_exploit(page):
    page.goto("/postflop/spots/polarised-river/?node=100")
    page.locator(".categories button").first.click()
    expect(page).to_have_url(re.compile("kind="))
    page.locator("summary", has_text="Lock").click()
    page.get_by_role("link", name="Always call").click()
    expect(page.locator("#comparison")).to_contain_text(re.compile(r"BB \+2\.[45]"))
    page.locator("#turn-1").click()
    expect(page.locator("#action-2")).to_contain_text(re.compile(r"(49|50)\.\d%"))


def test_drill_a_hand_to_its_end(page):
    page.goto("/postflop/spots/straightening-turn/")
    page.get_by_role("link", name="Drill this").first.click()
    page.get_by_role("button", name="Start", exact=True).click()
    ready(page)
    while not page.get_by_text("Last hand:").count():
        expect(page.locator(".felt .card").nth(3)).to_be_visible()
        answer(page, page.get_by_role("button", name=re.compile("^(Check|Call|Next)")).click)
    expect(page.locator(".feedback")).to_contain_text("These figures are for")
    assert violations(page) == []


@pytest.mark.long
def test_stop_keeps_the_strategy_so_far(page):
    page.goto(
        "/postflop/?oop=99%2B,AK&ip=JJ-22,AQs&b=Qs9d2c&pot=200&stack=400&bets=50&raises=allin&accuracy=0.01"
    )
    page.locator("[data-edit]").click()
    page.get_by_role("button", name="Solve", exact=True).click()
    expect(page.locator(".job")).to_contain_text("exploitability is", timeout=30_000)
    page.get_by_role("button", name="Stop").click()
    expect(page.locator("#tools .badge")).to_have_text("Short of the target")
    expect(page.locator(".strategy .split").first).to_be_attached()


@pytest.mark.long
def test_back_and_forward_retrace_every_step_of_a_study_spot(page):
    page.goto("/postflop/spots/straightening-turn/")
    trail, links = page.locator(".strip li"), [page.url]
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


@pytest.mark.parametrize("path", ["/postflop/spots/straightening-turn/", "/pushfold/charts/"])
def test_a_step_leaves_a_scrolled_page_where_it_is(page, path):
    page.set_viewport_size({"width": 1366, "height": 768})
    page.goto(path)
    before = shown(page).inner_text()
    page.evaluate("scrollTo(0, 100)")
    page.locator(".shares a").first.click()
    expect(shown(page)).not_to_have_text(before)
    assert page.evaluate("scrollY") == 100


@pytest.mark.parametrize("is_touch", [False, True])
@pytest.mark.parametrize("path", ["/postflop/spots/straightening-turn/", "/pushfold/charts/"])
def test_a_double_tap_takes_one_step(page, path, is_touch):
    page.goto(path)
    turn, action = page.locator(".strip [aria-current] .seat-name"), page.locator(".shares a").last
    following = f"turn-{int(turn.get_attribute('id').removeprefix('turn-')) + 1}"
    page.evaluate(
        "document.addEventListener('click', () => (window.clicks = (window.clicks ?? 0) + 1))"
    )
    # The events are made by hand, so that a slow machine can't stretch the time between them.
    tap = """(link, [detail, pointerType, timeStamp]) => {
        link.dispatchEvent(new PointerEvent("pointerdown", { bubbles: true, pointerType }));
        const click = new MouseEvent("click", { bubbles: true, cancelable: true, detail });
        link.dispatchEvent(Object.defineProperty(click, "timeStamp", { value: timeStamp }));
    }"""
    pointer = "touch" if is_touch else "mouse"
    action.evaluate(tap, [1, pointer, 0])
    expect(turn).to_have_id(following)
    action.evaluate(tap, [1 if is_touch else 2, pointer, 200])
    assert page.evaluate("window.clicks") == 1
    action.evaluate(tap, [1, pointer, 1000])
    expect(turn).not_to_have_id(following)


def test_choose_a_combo_and_then_a_hand_outside_the_range(page):
    page.goto("/postflop/?oop=AA,33&ip=QQ&b=Ks9d7c4h2s&pot=100&stack=100&bets=100&hand=AA")
    page.locator(".combos a").first.click()
    expect(page.locator(".evs")).to_contain_text(re.compile("These figures are for A.A. alone"))
    page.locator('.strategy [data-hand="KK"]').click()
    expect(page.locator(".advice h2")).to_have_text("KK: It isn't in OOP's range.")
    expect(page.locator(".evs table")).to_be_hidden()
    page.locator('.strategy [data-hand="AA"]').click()
    expect(page.locator(".evs thead")).to_contain_text("AA")
    expect(page.locator(".evs table")).to_be_visible()


@pytest.mark.long
def test_the_exact_solve_starts_in_one_tap_and_the_quick_one_is_a_tap_back(page):
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto("/postflop/?oop=15%25&ip=10%25&b=Qs9d2c&pot=55&stack=170&bets=33,75&raises=50&node=x")
    drill = page.get_by_role("link", name="Drill this")
    assert drill.evaluate("link => link.scrollWidth <= link.clientWidth")
    page.get_by_role("link", name="Solve it exactly").click()
    expect(page.locator(".job")).to_contain_text("Calculating")
    page.get_by_role("link", name="Use the quick solve instead").click()
    expect(page.locator("#exact-offer")).to_contain_text("This is a quick solve")
    expect(shown(page)).to_have_text("IP")


@pytest.mark.long
def test_a_sorted_report_keeps_its_place_after_opening_a_flop(page):
    page.goto(
        "/postflop/report/?oop=TT%2B,AQs%2B&ip=JJ-77,KQs&pot=100&stack=100&flops=3&method=quick"
        "&bets=none&flop_bets=50&raises=none"
    )
    expect(page.locator("#result h2")).to_contain_text("on 3 flops", timeout=30_000)
    page.locator("#sort-equity").dblclick()
    expect(page.locator("[aria-sort=descending]")).to_have_text("Equity")
    top = page.locator("#flops tbody a").first
    flop = top.get_attribute("id")
    top.click()
    expect(page.locator("#result")).to_have_attribute("data-board", flop.removeprefix("flop-"))
    page.go_back()
    expect(page.locator("[aria-sort=descending]")).to_have_text("Equity")
    expect(top).to_have_id(flop)
