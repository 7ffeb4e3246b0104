import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

FAULTY, MISSING = "/equity/?p=AhKh&p=KKs&b=2c", "/nowhere/"
PERCENT, VERDICT = r"\d\.\d+%", r"(Shove|Call|Fold|Check)\b.*\sbb"
# What each page's answer says, so that marking a heading or an empty box as the answer won't do.
ANSWERS = {
    "/": r"Fold\s*(Shove|Call)",
    "/equity/": PERCENT,
    "/equity/?b=Ah7d2c&deals=1000" + "&p=random" * 10: PERCENT,
    "/hands/": r"AA\s*85\.2",
    "/spot/": PERCENT,
    "/icm/": PERCENT,
    "/icm/deal/": r"\d\.\d\d",
    "/icm/examples/final-table-middle-calls-the-leader/": r"62\.9%",
    "/pushfold/": VERDICT,
    "/pushfold/?stack=12&ante=0.1&colour=ev": VERDICT,
    "/pushfold/nash/": r"58\.3%",
    "/pushfold/25bb/": VERDICT,
    "/pushfold/solver/": r"Shove|Call|Fold",
    "/preflop/": r"Shove|Call|Fold|Raise|Limp",
    "/preflop/?stacks=20,20&node=r3-a": VERDICT,
    "/pushfold/charts/?players=9&stack=10&seat=BB&fade=0.25": VERDICT,
    "/pushfold/sheet/?players=3&stack=10": PERCENT,
    "/pushfold/library/final-table/": PERCENT,
    "/postflop/": r"Check|Bet",
    "/postflop/report/": PERCENT,
    "/postflop/spots/dry-ace-high/?node=x": VERDICT,
    "/postflop/spots/straightening-turn/?node=x-x": r"Pot\s5\.5\sbb",
    "/postflop/?oop=99%2B&ip=JJ-22&b=Qs9d2c5h&pot=20&stack=40&bets=50&node=x-x": r"Pot\s20",
    "/trainer/": r"25\shands",
}
# These calculate nothing, so they have no answer to put first.
READING = [
    "/equity/guide/",
    "/icm/examples/",
    "/icm/guide/",
    "/pushfold/guide/",
    "/pushfold/library/",
    "/postflop/spots/",
    "/saved/",
    "/jobs/",
    "/stats/",
    "/lessons/",
    "/l/bubble/",
    "/trainer/progress/",
    "/accounts/sign-in/",
    "/accounts/sign-up/",
]
PAGES = [*ANSWERS, *READING, FAULTY, MISSING]
# Between them these have a form, its errors, a range grid and the study view.
USUAL_PARTS = ["/", FAULTY, "/preflop/?stacks=20,20&node=r3-a"]
# axe takes milliseconds over each cell, so it is given one of each look, and a table's first rows.
DROP_REPEATS = """() => {
    const seen = new Set();
    for (const cell of document.querySelectorAll(".grid td, .picker button")) {
        const look = `${cell.closest(".grid, .picker").className} ${cell.className}`;
        if (seen.has(look) && cell.tabIndex) cell.remove();
        seen.add(look);
    }
    const spare = ".grid tr:not(:has(td)), .figures tr:nth-child(n + 9)";
    for (const row of document.querySelectorAll(spare)) row.remove();
}"""
SAMPLED = [
    each if each in USUAL_PARTS else pytest.param(each, marks=pytest.mark.long) for each in PAGES
]
PHONE = {"width": 360, "height": 740}


def is_in_the_first_screen(page, selector):
    """Whole, and clear of the navigation below it."""
    box, navigation = (page.locator(each).first.bounding_box() for each in (selector, ".sections"))
    return page.evaluate("scrollY") == 0 and 0 <= box["y"] <= navigation["y"] - box["height"]


def violations(page):
    """By every rule that axe has on, in light and in dark. Only colours differ between the two."""
    found = []
    for scheme, rules in (("light", {}), ("dark", {"runOnly": ["color-contrast"]})):
        page.emulate_media(color_scheme=scheme)
        results = Axe().run(page, options={"resultTypes": ["violations"], **rules})
        for fault in results.response["violations"]:
            found.append((scheme, fault["id"], fault["nodes"][0]["html"][:150]))
    return found


def open_on_a_desktop(page):
    page.set_viewport_size({"width": 1366, "height": 768})
    for opener in page.locator("[data-open]:visible").all()[1:2]:
        opener.click()


@pytest.mark.parametrize("path", SAMPLED)
def test_it_opens_on_its_answer_fits_the_screen_and_is_accessible(page, path):
    page.set_viewport_size(PHONE)
    assert page.goto(path).status == {FAULTY: 400, MISSING: 404}.get(path, 200)
    if path == FAULTY:  # a link with a fault opens on that
        assert is_in_the_first_screen(page, ".error")
    elif path in ANSWERS:
        assert re.search(ANSWERS[path], page.locator("[data-answer]").first.inner_text(), re.S)
        assert is_in_the_first_screen(page, "[data-answer]")
    if page.locator(".study").count():
        assert is_in_the_first_screen(page, ".study .grid, .next-cards a")
    page.set_viewport_size({"width": 320, "height": 640})
    assert page.evaluate("document.documentElement.scrollWidth") <= 320

    open_on_a_desktop(page)
    scrolling = "parts => parts.filter(part => part.scrollHeight > part.clientHeight + 1).length"
    assert page.locator("form, article").evaluate_all(scrolling) == 0
    page.evaluate(DROP_REPEATS)
    assert violations(page) == []


@pytest.mark.parametrize("path", ["/", "/pushfold/charts/", "/icm/deal/"])
def test_the_navigation_fits_a_small_phone_with_large_text(page, path):
    page.set_viewport_size({"width": 320, "height": 640})
    page.goto(path)
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    for link in page.locator(".top a:visible").all():
        expect(link).to_be_in_viewport(ratio=1)
