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
    "/trainer/",
    "/accounts/sign-up/",
    "/nowhere/",
]
WCAG_AA = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"], "resultTypes": ["violations"]}


@pytest.mark.parametrize(("width", "scheme"), [(1280, "light"), (360, "dark")])
@pytest.mark.parametrize("path", PAGES)
def test_it_is_accessible_and_never_scrolls_sideways(page, path, width, scheme):
    page.set_viewport_size({"width": width, "height": 800})
    page.emulate_media(color_scheme=scheme)
    page.goto(path)
    for opener in page.locator("[data-open]:visible").all()[1 : 2 if width > 360 else 3]:
        opener.click()
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    found = Axe().run(page, options=WCAG_AA)
    assert not found.violations_count, found.generate_report()
