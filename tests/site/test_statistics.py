"""The statistics, the leaks and the search, over a player's stored hands."""

import csv
import io
from html import unescape

import pytest
from django.test import Client

from apps.hands.models import HandFacts, StoredHand, Tournament
from apps.jobs.dispatch import tend_all
from apps.review.drilling import spot_drill_link
from apps.review.models import DecisionFacts, RealDecision
from apps.stats.forms import SearchForm
from apps.trainer.models import MissedHand
from pokermath.histories.sample import sample_text
from tests.engine.hands import CHECKED_DOWN, RAISE_THEN_FOLD, stars_hand, to_the_river
from tests.site.reviewing import PASSWORD, THREE, grade_everything, graded, upload

PAGES = "", "frequencies/", "pool/", "leaks/", "leaks/defend_big_blind/seldom/", "hands/"
STRONG = "Ah Ad", "Kh Kd", "Qh Qd", "Jh Jd", "Th Td", "Ah Kd", "Ah Qd", "Ah Jd"
TIGHT = "".join(stars_hand(at + 1, cards, minute=at) for at, cards in enumerate(STRONG))
LATER = stars_hand(90, "9h 9d", tournament=5).replace("2026/03/20", "2026/04/02")
MIXED = THREE + RAISE_THEN_FOLD + CHECKED_DOWN + LATER
NO_SMALL_BLIND = (
    CHECKED_DOWN.partition("Oak: posts")[0].replace("Seat #1", "Seat #2")
    + "Elm: posts big blind 100\n*** HOLE CARDS ***\nDealt to Oak [Kh Ks]\n"
    + "Hero: raises 100 to 200\nOak: folds\nElm: folds\nHero collected 200 from pot\n"
)


def report(client, page="", /, **filters):
    return client.get(f"/stats/{page}", filters).context["report"]


def numbers(client, **filters):
    return sorted(int(row["facts"].hand.number) for row in report(client, "hands/", **filters).rows)


def rows_of(frequencies):
    return {row.label: row for _, rows in frequencies.tables for row in rows}


def test_the_api_counts_each_hand_once_and_stores_nothing(client):
    reply = client.post("/api/v1/stats/", {"text": MIXED + THREE}).json()
    assert (reply["hands"], reply["left_out"], reply["bb_won"]) == (6, 3, pytest.approx(-16.2))
    counts = {name: (each["taken"], each["chances"]) for name, each in reply["stats"].items()}
    assert (counts["vpip"], counts["defend_big_blind"], counts["cbet"]) == ((2, 6), (0, 4), (0, 0))
    assert not StoredHand.objects.exists()


def test_the_api_asks_who_the_hero_is(client):
    watched = stars_hand().replace("Dealt to Hero [Ah Jd]\n", "")
    assert "hero" in client.post("/api/v1/stats/", {"text": watched}).json()["errors"]
    assert client.post("/api/v1/stats/", {"text": watched, "hero": "Elm"}).json()["bb_won"] == 1


def test_the_pages_count_as_the_api_does_before_anything_is_graded(client):
    upload(client, MIXED)
    total, own = report(client).total, rows_of(report(client, "frequencies/"))
    assert (total.hands, total.won, total.graded) == (6, pytest.approx(-16.2), 0)
    assert total.adjusted - total.won == pytest.approx(20.235, abs=0.001)  # the aces' all-in
    assert [str(month) for month, _ in report(client).months] == ["2026-04-01", "2026-03-01"]
    assert (own["VPIP"].frequency.taken, own["BTN"].frequency.chances) == (2, 2)
    assert rows_of(report(client, "pool/"))["Open"].frequency.taken == 4
    for page in PAGES:
        assert "Elm" not in client.get(f"/stats/{page}").text


@pytest.mark.parametrize(
    ("filters", "found"),
    [
        ({}, [1, 2, 3, 50, 60, 90]),
        ({"since": "2026-04-01"}, [90]),
        ({"until": "2026-03-20", "position": "BB"}, [1, 2, 3]),
        ({"stakes": "$2"}, [60]),
        ({"room": "winamax"}, []),
        ({"game": "cash"}, []),
        ({"game": "tournament", "least_depth": "11 bb"}, [50]),
        ({"most_depth": "10", "cards": "99+"}, [3, 60, 90]),
        ({"cards": "AhJd"}, [1]),
        ({"pot": "3-bet"}, [50]),
        ({"pot": "unraised"}, []),
        ({"reached": "showdown"}, [60]),
        ({"high": "j-high", "suits": "two-tone", "pairing": "unpaired"}, [60]),
        ({"suits": "rainbow"}, []),
    ],
)
def test_a_filter_applies_to_the_list_the_statistics_and_the_export(client, filters, found):
    upload(client, MIXED)
    assert numbers(client, **filters) == found
    assert {report(client, page, **filters).count for page in PAGES} == {len(found)}
    text = b"".join(client.get("/stats/hands.csv", filters).streaming_content).decode("utf-8-sig")
    assert sorted(int(row["hand"]) for row in csv.DictReader(io.StringIO(text))) == found


def test_grades_and_stars_reach_the_search_and_its_drill(client):
    graded(client)
    assert (numbers(client, mistake="inaccuracy"), report(client).total.graded) == ([1, 3], 3)
    kings = StoredHand.objects.get(number="3")
    client.post(f"{kings.get_absolute_url()}mark/", {"star": "yes"})
    assert numbers(client, starred="yes", mistake="blunder") == [3]
    assert report(client, "hands/", sort="cost").rows[0]["facts"].hand == kings
    assert "/trainer/" in client.post("/stats/drill/?starred=yes").url
    assert [each.hand for each in MissedHand.objects.all()] == ["KK"]
    assert "no mistakes" in client.post("/stats/drill/?cards=72o", follow=True).text


def test_a_leak_is_told_with_its_hands_its_months_and_its_drills(client):
    upload(client, TIGHT + stars_hand(20, "7h 2d", minute=30) + LATER)
    grade_everything()
    (leak,) = report(client, "leaks/").ranked
    assert leak.sentence.startswith("You defend the big blind 0% of the time.")
    assert (leak.comparison.solvers_share, leak.mistakes) == (pytest.approx(0.9, abs=0.01), 9)
    assert leak.per_100 == pytest.approx(report(client).total.lost_per_100)
    for page in (
        "/review/",
        "/trainer/progress/",
        Tournament.objects.get(number="7").get_absolute_url(),
    ):
        assert leak.title in client.get(page).text
    one = (page := client.get(leak.link)).context["report"]
    assert "cost most with AA, KK, QQ" in unescape(page.text)
    assert [(str(month), mistakes) for month, _, mistakes in one.months] == [
        ("2026-04-01", 1),
        ("2026-03-01", 8),
    ]
    assert one.grid.count("<small>-1</small>") == len(one.rows) == 9
    assert client.get(one.drill_link).context["can_start"]
    assert "/trainer/" in client.post(leak.link).url
    assert MissedHand.objects.count() == 9
    assert not report(client, "leaks/", since="2026-04-01").ranked


def test_nobody_sees_anothers_hands_even_by_a_tournaments_key(client):
    graded(client)
    stranger, key = Client(), Tournament.objects.get().pk
    assert "No hands yet" in stranger.get("/stats/").text
    upload(stranger, RAISE_THEN_FOLD)
    assert {report(stranger, page, tournament=key).count for page in PAGES} == {0}
    assert "no mistakes" in stranger.post(f"/stats/drill/?tournament={key}", follow=True).text


def test_the_sample_counts_only_while_it_is_alone(client):
    upload(client, sample_text())
    assert report(client).count > 20
    upload(client, THREE)
    assert (report(client).count, report(client, stakes="Sample").count > 20) == (3, True)


def test_the_facts_move_into_an_account_and_go_with_their_hands(client):
    graded(client)
    client.post(
        "/accounts/sign-up/", {"username": "ash", "password1": PASSWORD, "password2": PASSWORD}
    )
    assert HandFacts.objects.filter(player__user__username="ash").count() == 3
    assert rows_of(report(client, "frequencies/"))["VPIP"].solver.chances == 3
    client.post("/review/delete/")
    assert (HandFacts.objects.count(), DecisionFacts.objects.count()) == (0, 0)


def test_hands_from_an_earlier_release_are_counted_in_the_background(client):
    upload(client, THREE + CHECKED_DOWN)
    grade_everything()
    before = report(client).total
    HandFacts.objects.all().delete()
    StoredHand.objects.update(luck=None)
    Tournament.objects.update(is_counted=False, stakes="", started="")
    assert "still being counted" in client.get("/stats/").text
    tend_all()
    grade_everything()
    assert (report(client).total, numbers(client, stakes="$2")) == (pytest.approx(before), [60])


def test_a_list_runs_over_pages_with_no_hand_lost(client):
    upload(client, "".join(stars_hand(number) for number in range(1, 121)))
    found = [number for page in (1, 2, 3) for number in numbers(client, page=page)]
    assert sorted(found) == list(range(1, 121))
    assert not report(client, "hands/", page=999).next_link


@pytest.mark.parametrize("text", ["\0", "1e400", "9" * 30, "²", "<b>", "-1", "0001-01-01", "0%"])
def test_any_text_in_a_filter_gets_an_answer_or_a_message_beside_it(client, text):
    upload(client, to_the_river())
    for name in (*SearchForm.base_fields, "sort", "page"):
        page = client.get("/stats/hands/", {name: text})
        assert page.status_code == (400 if name in page.context["form"].errors else 200)
        assert "<b>”" not in page.text


def test_a_bar_sets_the_solver_beside_the_same_decisions(client):
    graded(client)
    upload(client, RAISE_THEN_FOLD)
    vpip = rows_of(report(client, "frequencies/"))["VPIP"]
    assert (vpip.frequency.share, vpip.compared_share) == (0.25, 0)


def test_taking_filters_off_keeps_the_order_and_a_leaks_seat(client):
    upload(client, THREE)
    for page, name, text in (("hands/", "sort", "won"), (PAGES[4], "seat", "bb")):
        filters = client.get(f"/stats/{page}", {"game": "tournament", name: text}).context[
            "filters"
        ]
        assert filters.chosen[0][1] == filters.clear_link == f"/stats/{page}?{name}={text}"


def test_with_no_small_blind_the_button_is_counted_as_the_button(client):
    upload(client, NO_SMALL_BLIND)
    own = rows_of(report(client, "frequencies/", position="btn"))
    assert (own["Call an open"].frequency.chances, own["Defend the SB"].frequency.chances) == (1, 0)


def test_the_pool_stands_beside_the_solvers_whole_range_whatever_cards_were_held(client):
    graded(client, TIGHT)
    shares = [
        rows_of(report(client, page, **filters))["VPIP"].solver.solvers_share
        for page, filters in (("frequencies/", {}), ("pool/", {}), ("pool/", {"cards": "AA"}))
    ]
    assert shares[0] > 0.95
    assert 0.1 < shares[1] == pytest.approx(shares[2], abs=0.02)
    assert shares[1] < 0.7


def test_a_decision_with_no_grade_is_not_passed_off_as_well_played(client):
    graded(client, to_the_river(is_multiway=True))
    count = report(client).total.ungraded
    assert count == RealDecision.objects.filter(cost=None).count() > 0
    assert "that can't be solved" in client.get("/stats/").text
    assert f"{count} not graded" in client.get("/stats/hands/").text


def test_an_unusual_action_is_marked_as_imposed_and_left_out_of_its_spots_drill(client):
    text = RAISE_THEN_FOLD.replace("120 to 220", "400 to 500").replace("1280", "1000")
    graded(client, text.replace("collected 490", "collected 1050"))
    decision = RealDecision.objects.earliest("move")
    assert "line=f-f-f-r5" in decision.link
    assert "Almost never" in client.get(decision.get_absolute_url()).text
    assert "r5" not in spot_drill_link(decision)
    assert client.get(spot_drill_link(decision)).context["can_start"]
