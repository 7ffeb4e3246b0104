"""Cash hands on the site: their sessions, their pages and the API."""

import csv
import io

import pytest
from django.core.management import call_command
from django.test import Client

from apps.hands.models import StoredHand, Tournament
from apps.review.models import RealDecision
from pokermath.histories.rake import Rake
from tests.engine.cash_hands import all_in, cash_hand, straddled
from tests.engine.hands import stars_hand
from tests.site.reviewing import PASSWORD, grade_everything, graded, upload
from tests.site.test_links import says

pytestmark = pytest.mark.usefixtures("no_jobs", "dispatched")

FOLDED = "Hero: folds\nOak: folds\nElm collected $0.10 from pot"
SESSION = all_in() + straddled(number=2) + cash_hand(FOLDED, number=3)
WATCHED = SESSION.replace("Dealt to Hero [Ah Ad]\n", "")


def test_hands_group_by_stakes_and_day_beside_tournaments(client):
    higher = cash_hand(
        FOLDED,
        number=5,
        stakes="$0.10/$0.10",
        posts="Oak: posts small blind $0.10\nElm: posts big blind $0.10",
    ).replace("$0.10 from", "$0.20 from")
    page = upload(client, SESSION + all_in(number=4, day=21) + higher + stars_hand())
    assert says(page, "Added 6 hands from 1 tournament and 3 cash sessions.")
    assert says(page, "Your tournaments and cash sessions")
    assert says(page, "2026-03-20 · +7.5 bb")
    assert sorted(Tournament.objects.filter(is_cash=True).values_list("number", flat=True)) == [
        "2026-03-20 $0.05/$0.10",
        "2026-03-20 $0.10/$0.10",
        "2026-03-21 $0.05/$0.10",
    ]


def test_a_session_is_graded_in_big_blinds_with_its_rake(client):
    path = graded(client, SESSION)
    page = client.get(path)
    for words in ("$0.05/$0.10 cash game", "+$0.75, or +250.0 bb/100", "5%, with no cap reached"):
        assert says(page, words)
    assert says(page, "There was a straddle")
    text = page.content.decode().partition("<main")[2].partition("</main>")[0].lower()
    assert not [word for word in ("payouts", "icm", "prize", "tournament") if f" {word}" in text]
    assert client.get(f"{path}payouts/").url == path
    fold = RealDecision.objects.get(hand__number="3")
    assert (fold.cost > 1, fold.cost_in_blinds, "rake=5&" in fold.link) == (True, fold.cost, True)
    verdict = client.get(fold.link).context["report"].real_hand.turns[-1]
    assert verdict.graded.cost == pytest.approx(fold.cost)
    assert client.post(f"{path}act/", {"action": "drill"}, follow=True).status_code == 200

    exported = b"".join(client.get(f"{path}hands.csv").streaming_content).decode("utf-8-sig")
    first = next(csv.DictReader(io.StringIO(exported)))
    columns = ("game", "tournament", "name", "net", "rake", "unit")
    assert [first[name] for name in columns] == ["cash", "", "$0.05/$0.10", "0.95", "0.1", "bb"]


def test_more_hands_regrade_a_session_only_if_they_show_another_rake(client):
    graded(client, SESSION)
    upload(client, all_in(0.11, number=4))
    assert Tournament.objects.get().printed_facts.rake == Rake(5)
    upload(client, "".join(all_in(0.16, number=number) for number in range(5, 9)))
    assert Tournament.objects.get().printed_facts.rake.percent >= 7
    grade_everything()
    assert not RealDecision.objects.filter(link__contains="rake=5&").exists()


def test_sessions_join_on_signing_in_and_their_rake_is_fitted_again(client):
    upload(client, straddled(number=2) + cash_hand(FOLDED, number=3))
    assert says(client.get(Tournament.objects.get().get_absolute_url()), "no hand saw a flop")
    account = {"username": "elm", "password1": PASSWORD, "password2": PASSWORD}
    client.post("/accounts/sign-up/", account)
    upload(other := Client(), all_in() + straddled(number=2))
    other.post("/accounts/sign-in/", {"username": "elm", "password": PASSWORD})
    assert (Tournament.objects.get().printed_facts.rake, StoredHand.objects.count()) == (Rake(5), 3)


def test_a_screen_name_makes_a_hero_who_survives_reading_again(client):
    assert says(upload(client, WATCHED), "Give your screen name")
    upload(client, WATCHED, hero="Elm")
    StoredHand.objects.filter(number="1").update(text=StoredHand.objects.get(number="3").text)
    call_command("reread", stdout=io.StringIO())
    hand = StoredHand.objects.get(number="1").hand
    assert (hand.number, hand.hero) == ("1", 2)


def test_one_pasted_hand_opens_with_the_rake_that_it_paid(client):
    assert "rake=5&" in client.post("/review/", {"text": all_in()}).url


def test_the_api_reads_cash_hands(client):
    reply = client.post(
        "/api/v1/histories/", {"text": WATCHED + stars_hand(), "hero": "Elm"}
    ).json()
    keys = ("game", "tournament", "rake", "hero")
    assert [[hand[key] for key in keys] for hand in reply["hands"][::3]] == [
        ["cash", None, 0.1, 3],
        ["tournament", "7", 0, 2],
    ]
    assert reply["hands"][1]["preflop"] == [[2, "fold", 0.05], [3, "raise", 1], [1, "fold", 0.2]]
    assert [each["number"] for each in reply["tournaments"]] == ["7"]
    notes = client.post("/api/v1/histories/", {"text": WATCHED, "hero": "Yew"}).json()["notes"]
    assert "Yew" in str(notes)


@pytest.mark.parametrize(
    ("fields", "rake"),
    [({"prizes": "70,30"}, "rake=5&"), ({"rake": "2", "rake_cap": "1"}, "rake=2&rake_cap=1&")],
)
def test_the_api_grades_cash_hands_with_their_own_rake_or_the_one_given(client, fields, rake):
    reply = client.post("/api/v1/review/", {"text": SESSION, **fields}).json()
    if "job" in reply:
        grade_everything()
        reply = client.get(reply["job"]).json()["result"]
    shove, straddle, fold = reply["decisions"]
    assert (shove["unit"], rake in shove["link"], fold["cost"] > 1) == ("bb", True, True)
    assert straddle["reason"] == "There was a straddle"
