"""A coach, two students and a stranger, each in a browser of their own."""

import uuid

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.engine.hands import stars_hand

PHONE = {"width": 360, "height": 740}


def sign_up(page):
    page.goto("/accounts/sign-up/")
    page.locator("[name=username]").fill(f"coach{uuid.uuid4().hex[:8]}")
    for box in page.locator("[type=password]").all():
        box.fill("a long and odd phrase")
    page.keyboard.press("Enter")
    expect(page.locator("#sign-out")).to_be_attached()


def play(page, link, name, action):
    page.goto(link)
    expect(page.locator("#privacy")).to_contain_text("They see nothing else")
    page.get_by_label("Your name").fill(name)
    page.get_by_role("button", name="Start").dblclick()
    expect(page.locator(".lesson-bar strong")).to_have_text("price")
    expect(page.get_by_text("Solution")).to_have_count(0)
    page.get_by_role("button", name=action).dblclick()
    expect(page.locator("#answer")).to_contain_text("Solution")
    expect(page.get_by_role("link", name="Next")).to_be_in_viewport(ratio=1)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_the_second_half_of_a_double_tap_lands_on_no_button(page):
    page.goto("/l/bubble/")
    page.get_by_role("button", name="Start").click()
    button = page.get_by_role("button", name="Next step")
    expect(button).to_have_css("pointer-events", "auto")
    just_drawn = """(button) => {
      button.parentElement.append(button);
      return getComputedStyle(button).pointerEvents;
    }"""
    assert button.evaluate(just_drawn) == "none"


def test_homework_from_a_hand_to_its_results_with_nobody_seeing_what_isnt_theirs(page, new_context):
    sign_up(page)
    page.goto("/review/")
    page.locator("#id_text").fill(stars_hand(cards="Kh Kd"))
    page.get_by_role("button", name="Review", exact=True).click()
    expect(page.locator(".said")).to_contain_text("Folding loses", timeout=30_000)
    page.locator("#tools").get_by_role("button", name="Add to a lesson").click()
    page.get_by_label("Your note").fill("Mind the **price**.")
    page.get_by_label("Start a new lesson").fill("Kings")
    page.get_by_role("button", name="Add", exact=True).dblclick()
    expect(page.locator(".choices")).to_be_visible(timeout=30_000)
    page.get_by_role("link", name="Edit").click()
    expect(page.locator(".course-steps li")).to_have_count(1)
    page.get_by_role("button", name="Publish").click()
    link, editing = page.locator("#lesson-link").get_attribute("href"), page.url.partition("#")[0]

    ash, elm, stranger = (new_context(viewport=PHONE).new_page() for _ in range(3))
    play(ash, link, "Ash", "Fold")
    assert not Axe().run(ash).response["violations"]
    ash.go_back()
    ash.reload()
    expect(ash.locator(".choices")).to_have_count(0)
    play(elm, link, "Elm", "Call")
    elm.get_by_role("link", name="Next").click()
    expect(elm.locator("#record")).to_contain_text("You got 1 of 1 hand right")
    for other in (elm, stranger):
        for path in (link, f"{editing}results/", f"{editing}results.csv", "/lessons/"):
            other.goto(path)
            expect(other.locator("body")).not_to_contain_text("Ash")

    page.get_by_role("link", name="Results").click()
    expect(page.locator("#students tbody th bdi")).to_have_text(["Ash", "Elm"])
    expect(page.locator("#missed")).to_contain_text("1 of 2")
