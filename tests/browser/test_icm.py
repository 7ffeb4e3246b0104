import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_every_page import violations
from tests.programs import pokerweb


def test_rows_presets_and_the_matrix_update_the_answer_and_the_link(page):
    page.goto("/icm/")
    page.get_by_label("Name of seat 2").fill("Zoë")
    page.get_by_role("button", name="Remove seat 4").click()
    page.get_by_label("Chips for seat 3").fill("4,000")
    page.get_by_text("Common payouts").click()
    page.get_by_role("button", name="Winner takes all").click()
    expect(page.locator(".value")).to_have_text(["44.44", "25.93", "29.63"])
    expect(page.get_by_label("Prize for place")).to_have_count(1)
    page.locator(".matrix tbody tr").nth(2).get_by_role("link").nth(1).click()
    expect(page.locator("#call h2")).to_have_text("Seat 3 calls Zoë for 3,500")
    page.reload()
    expect(page.locator("#call h2")).to_have_text("Seat 3 calls Zoë for 3,500")
    expect(page.get_by_label("Name of seat 2")).to_have_value("Zoë")


def test_a_pasted_list_replaces_the_rows(page):
    page.goto("/icm/deal/")
    page.evaluate("navigator.clipboard.writeText('Ann\\t7,000\\nBo\\t3,000\\n')")
    page.get_by_label("Name of seat 1").press("ControlOrMeta+v")
    expect(page.locator(".deals tbody th")).to_have_text([re.compile("Ann"), re.compile("Bo")])


def test_the_slider_changes_which_hands_call(page):
    page.goto("/icm/")
    page.get_by_label("Top hands").fill("100")
    expect(page.locator("#calling-hands .f20")).to_have_text(["AA", "KK", "QQ", "JJ", "TT", "99"])


@pytest.mark.long
def test_editing_an_example_in_the_admin_changes_its_page(page, site):
    command = [
        "createsuperuser",
        "--noinput",
        "--username=coach",
        "--email=a@example.com",
    ]
    made = pokerweb(*command, env={**site.env, "DJANGO_SUPERUSER_PASSWORD": "river-rat-77"})
    assert made.returncode == 0, made.stderr

    page.goto("/admin/icm/example/")
    page.get_by_label("Username").fill("coach")
    page.get_by_label("Password").fill("river-rat-77")
    page.get_by_role("button", name="Log in").click()
    page.get_by_role("link", name="Three equal stacks, winner takes all").click()
    page.get_by_label("Prizes").fill("20,30,50")
    page.get_by_role("button", name="Save and continue").click()
    expect(page.locator(".errorlist")).to_contain_text("can't rise")
    page.get_by_label("Prizes").fill("50/30/20")
    page.get_by_label("Commentary").fill("Now it needs **{needs}**.")
    page.get_by_role("button", name="Save and continue").click()

    page.goto("/icm/examples/winner-takes-all/")
    expect(page.locator(".commentary")).to_have_text("Now it needs 55.9%.")
    expect(page.locator("#needs")).to_have_text("55.93%")

    # In a tab of its own, so that axe's probing isn't taken for a fault of the page.
    admin = page.context.new_page()
    for path in ("/admin/", "/admin/icm/example/", "/admin/icm/example/1/change/"):
        admin.goto(path)
        assert violations(admin) == []


def test_the_solver_advises_on_the_hand_that_was_chosen(page):
    page.goto("/icm/")
    page.locator('#calling-hands [data-hand="KK"]').click()
    page.get_by_role("link", name="Solve the whole hand").click()
    expect(page.locator(".advice")).to_contain_text("Call.")
    expect(page.locator(".advice p")).to_contain_text("Seat 2 as BB, facing SB's shove")
    expect(page.locator("[data-chosen]")).to_have_text("KK")
