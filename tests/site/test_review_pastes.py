"""One pasted hand, and where it lands."""

import pytest

from apps.players.models import Player
from pokermath.cards.deck import cards_text
from tests.engine.hands import RAISE_THEN_FOLD, stars_hand
from tests.site.test_links import says

pytestmark = pytest.mark.usefixtures("no_jobs", "dispatched")


def test_a_hand_pasted_into_the_solver_lands_on_its_last_decision_and_stores_nothing(client):
    page = client.post("/preflop/", {"stacks": RAISE_THEN_FOLD}, follow=True)
    (link, _), report = page.redirect_chain[0], page.context["report"]
    assert (report.shown.path, report.study.hand_name) == ("f-f-f-r2.2-f-a", "AKs")
    assert report.real_hand.turns[-1].graded.cost > 3
    assert says(page, "you chose to <b>fold</b>")
    assert says(page, "<summary>How it ended</summary>")
    assert says(page, "bounties aren&#x27;t counted yet") or says(page, "aren't counted yet")
    assert not any(name in link for name in ("Hero", "Elm", "Oak"))
    assert not Player.objects.exists()


def test_a_hand_that_is_cut_off_is_refused_by_the_solver_too(client):
    cut = client.post("/preflop/", {"stacks": stars_hand()[:-90]})
    assert "cut off" in cut.context["form"].errors["stacks"][0]


def test_with_no_hero_a_seat_is_chosen(client):
    page = client.post("/review/", {"text": stars_hand().replace("Dealt to Hero [Ah Jd]\n", "")})
    shown = [client.get(seat["link"]).context["asked"].shown.path for seat in page.context["seats"]]
    assert shown == ["start", "a"]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "Paste a hand history"),
        ("Elm 6000", "No hand history"),
        (stars_hand()[:-90], "cut off"),
    ],
)
def test_a_refusal_keeps_what_was_pasted(client, text, said):
    page = client.post("/review/", {"text": text})
    assert (page.status_code, says(page, said), page.context["form"]["text"].value()) == (
        400,
        True,
        text,
    )


@pytest.mark.parametrize(("stack", "is_deep"), [(30000, False), (30100, True)])
def test_a_pasted_hand_that_is_deeper_than_the_model_has_a_warning(client, stack, is_deep):
    text = stars_hand(cards="Ah Ad").replace("900 to 1000", f"{stack - 100} to {stack}")
    page = client.post(
        "/preflop/", {"stacks": text.replace("(1000 in", f"({stack} in")}, follow=True
    )
    assert page.context["report"].real_hand.turns[-1].graded.cost
    assert (says(page, "over 300 bb deep"), says(page, "cost <b>roughly")) == (is_deep, is_deep)


def test_a_pasted_hand_gives_every_verdict_with_the_suits_that_were_dealt(client):
    page = client.post(
        "/preflop/", {"stacks": RAISE_THEN_FOLD.replace("Ah Kh", "2c 7h")}, follow=True
    )
    report = page.context["report"]
    assert [bool(turn.graded.cost) for turn in report.real_hand.turns] == [True, False]
    assert says(page, 'class="played error"')
    assert (cards_text(report.study.cards), report.asked.game.rules.early_folds) == ("7h2c", 0)
    assert cards_text(report.real_hand.real.cards) == "7h2c"  # the verdict shows them alike
    shortcut = client.get(page.redirect_chain[0][0] + "&early_folds=3")
    assert (says(shortcut, "That cost"), says(shortcut, "be judged until")) == (False, True)
