import pytest
from axe_playwright_python.sync_playwright import Axe

PAGES = [
    "/",
    "/equity/",
    "/equity/?p=AhKh&p=KKs&b=2c",
    "/equity/?b=Ah7d2c&deals=1000" + "&p=random" * 10,
    "/hands/",
    "/spot/",
    "/icm/",
    "/icm/deal/",
    "/icm/examples/",
    "/icm/examples/final-table-middle-calls-the-leader/",
    "/icm/guide/",
    "/pushfold/",
    "/pushfold/?stack=12&ante=0.15&colour=ev",
    "/pushfold/nash/",
    "/pushfold/25bb/",
    "/pushfold/guide/",
    "/pushfold/solver/",
    "/pushfold/charts/?players=3&stack=10",
    "/postflop/",
    "/postflop/spots/",
    "/postflop/spots/dry-ace-high/?node=x",
    "/postflop/spots/straightening-turn/?node=x-x",
    "/jobs/",
    "/trainer/",
    "/trainer/progress/",
    "/accounts/sign-in/",
    "/accounts/sign-up/",
    "/nowhere/",
]


def violations(page):
    """By every rule that axe has on, in light and in dark. Only colours differ between the two."""
    found = []
    for scheme, rules in (("light", {}), ("dark", {"runOnly": ["color-contrast"]})):
        page.emulate_media(color_scheme=scheme)
        results = Axe().run(page, options={"resultTypes": ["violations"], **rules})
        for fault in results.response["violations"]:
            found.append((scheme, fault["id"], fault["nodes"][0]["html"][:150]))
    return found


@pytest.mark.parametrize("path", PAGES)
def test_it_is_accessible_and_never_scrolls_sideways(page, path):
    page.goto(path)
    for opener in page.locator("[data-open]:visible").all()[1:2]:
        opener.click()
    assert violations(page) == []
    page.set_viewport_size({"width": 360, "height": 800})
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
