import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.engine.hands import stars_hand

STRONG = "Ah Ad", "Kh Kd", "Qh Qd", "Jh Jd", "Th Td", "Ah Kd", "Ah Qd", "Ah Jd"


def choose_a_folder(page, folder, hands):
    (folder / "March").mkdir()
    for number, cards in enumerate(hands, 1):
        (folder / "March" / f"{number}.txt").write_text(stars_hand(number, cards))
    (folder / "picture.png").write_bytes(b"\x89PNG")
    page.goto("/review/")
    page.get_by_label("Choose a folder").set_input_files(folder)


def test_from_a_folder_to_a_leak_a_search_and_a_drill_on_a_phone(page, tmp_path):
    choose_a_folder(page, tmp_path, STRONG)
    expect(page.locator(".totals")).to_contain_text("of 8 real decisions", timeout=60_000)
    page.set_viewport_size({"width": 1366, "height": 800})
    page.goto("/stats/hands/")
    assert page.locator("[data-answer]").bounding_box()["width"] > 1200
    page.goto("/stats/leaks/defend_big_blind/seldom/")
    grid = page.locator(".grid").bounding_box()
    assert grid["height"] < 1.1 * grid["width"]
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto("/stats/")
    for tab in ("Statistics", "Pool", "Hands", "Results", "Leaks"):
        page.get_by_label("Statistics").get_by_role("link", name=tab).click()
        expect(page.locator("[data-answer]")).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.get_by_role("link", name="You defend the big blind too seldom").click()
    page.get_by_text("Filters").click()
    page.get_by_label("Your cards").fill("QQ+ x")
    page.get_by_role("button", name="Apply").click()
    expect(page.get_by_label("Your cards")).to_have_attribute("aria-invalid", "true")
    page.get_by_label("Your cards").fill("QQ+")
    page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile(r"seldom/\?cards=QQ%2B$"))
    expect(page.locator(".decisions tbody tr")).to_have_count(3)
    assert not Axe().run(page).response["violations"]
    page.get_by_role("button", name="Drill these mistakes").dblclick()
    expect(page.locator(".dealt-cards")).to_contain_text("SB shoves", timeout=30_000)


@pytest.mark.long
def test_a_folder_of_more_files_than_one_request_takes(page, tmp_path):
    choose_a_folder(page, tmp_path, ["7h 2d"] * 520)
    expect(page.locator(".outcome")).to_have_text("Added 520 hands.", timeout=60_000)
