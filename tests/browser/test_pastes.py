"""Pasting into the rows of stacks, as a player would."""

import re

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

UNCLEAR = "Ann\t12500\t2\t5\nBo\t8200\t7\t1\nCy\t6150\t4\t9"


def paste(page, box, text):
    page.evaluate("text => navigator.clipboard.writeText(text)", text)
    box.select_text()
    box.press("ControlOrMeta+v")


def summary(page):
    return page.locator("#id_stacks-status")


def test_one_amount_changes_only_its_cell_and_a_list_replaces_them_all(page):
    page.goto("/icm/")
    for text, read in (
        ("711 000", "4 players, 718,500"),
        ("1.250.000", "4 players, 1,257,500"),
        ("12,500 (62 BB)", "4 players, 20,000"),
        ("1,25,000", "4 players, 132,500"),
        ("7,5k", "4 players, 15,000"),
        ("2\u202f500\r\n", "4 players, 10,000"),
        ("6000 500 700", "3 players, 7,200"),
    ):
        paste(page, page.get_by_label("Chips for seat 1"), text)
        expect(summary(page)).to_contain_text(f"{read} in all")


def test_a_table_asks_for_its_column_and_the_next_table_asks_again(page):
    page.goto("/icm/")
    paste(page, page.get_by_label("Chips for seat 1"), UNCLEAR)
    expect(summary(page)).to_contain_text("No heading says")
    assert Axe().run(page).violations_count == 0
    summary(page).get_by_role("link", name="Column 2").click()
    expect(summary(page)).to_contain_text("3 players, 26,850 in all")
    page.reload()
    expect(summary(page)).to_contain_text("3 players, 26,850 in all")

    paste(page, page.get_by_label("Chips for seat 1"), "Di\t4\t900\nEd\t2\t700")
    expect(summary(page)).to_contain_text("No heading says")


def test_players_called_day_and_total_are_players_and_a_phone_can_type_k(page):
    page.goto("/icm/?stacks=500,500,1000&prizes=50,30")
    page.get_by_label("Name of seat 1").fill("Day")
    page.get_by_label("Name of seat 3").fill("Total")
    chips = page.get_by_label("Chips for seat 3")
    assert chips.get_attribute("inputmode") is None
    chips.fill("1k")
    expect(page).to_have_url(re.compile("1k"))
    expect(summary(page)).to_have_text("3 players, 2,000 in all")


def test_a_lock_stays_with_its_player_when_a_seat_is_removed(page):
    page.goto("/pushfold/solver/?stacks=9,5,14,7&lock1=KK&lock2=AA&lock4v3=QQ&decision=4v3")
    page.locator("[data-edit]").click()
    page.get_by_label("Remove CO").click()
    expect(page).to_have_url(re.compile(r"stacks=5,14,7&decision=3v2&lock1=AA&lock3v2=QQ$"))
    expect(page.locator("#id_lock1")).to_have_value("AA")
    expect(page.locator("#id_lock3v2-status")).to_contain_text("BB calls SB")


def test_another_table_pasted_over_the_rows_takes_no_locks_along(page):
    page.goto("/pushfold/solver/?stacks=9,5,14,7&lock1=KK")
    page.locator("[data-edit]").click()
    paste(page, page.get_by_label("Chips for CO"), "4\n5\n6")
    expect(page.locator("#toast")).to_contain_text("locks went with the table")
    expect(page).to_have_url(re.compile(r"stacks=4\D[^&]*6$"))
