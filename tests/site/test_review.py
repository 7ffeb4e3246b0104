"""A stored tournament's page, its export and its drill."""

import csv
import io
from datetime import timedelta

import pytest
from django.utils import timezone

from apps.hands.models import StoredHand, Tournament
from apps.jobs.models import Job
from apps.operations.pruning import prune
from apps.players.models import Player
from apps.review.models import RealDecision
from apps.trainer.models import DrillTable, MissedHand, Round
from pokermath.histories.sample import sample_text
from tests.engine.hands import RAISE_THEN_FOLD, stars_hand
from tests.site.reviewing import THREE, costs, grade_everything, graded, upload
from tests.site.test_links import says
from tests.site.training import miss

pytestmark = pytest.mark.usefixtures("no_jobs", "dispatched")


def test_a_tournament_is_graded_and_each_row_opens_on_the_same_figure(client):
    upload(client, THREE + RAISE_THEN_FOLD)
    grade_everything()
    assert not Job.objects.exists()
    assert set(Tournament.objects.values_list("grading", flat=True)) == {"done"}
    assert [cost > 0 for cost in costs()] == [True, False, True, False, True]
    for decision in RealDecision.objects.all():
        verdict = client.get(decision.link).context["report"].real_hand.turns[-1].graded
        assert verdict.cost == decision.cost


def test_the_page_ranks_by_cost_and_filters(client):
    path = graded(client)
    report = client.get(path).context["report"]
    assert [row["decision"].cards for row in report.decisions.rows] == ["KhKd", "AhJd"]
    assert (report.share_right, report.decisions.routine_folds[0], report.worst_leak) == (
        0,
        1,
        None,
    )
    assert report.lost_per_100 == pytest.approx(100 * sum(costs()) / 3)
    assert [row["decision"].cards for row in report.worst_hands] == ["KhKd", "AhJd"]
    report = client.get(graded(client, stars_hand(4, "Qh Qd", minute=3) + THREE)).context["report"]
    assert report.worst_leak is None  # three mistakes are no sample
    assert (
        len(
            client.get(path, {"show": "mistakes", "position": "BB"})
            .context["report"]
            .decisions.rows
        )
        == 3
    )
    assert client.get(path, {"show": "\0", "spot": "x", "page": "y"}).status_code == 200
    assert says(client.get("/trainer/progress/"), "No leak stands out so far")


def test_with_no_mistakes_no_drill_starts_and_deleting_says_what_stays(client):
    client.post(f"{graded(client)}act/", {"action": "drill"})
    Round.objects.all().delete()
    faultless = graded(client, stars_hand(cards="7h 2d", tournament=9))
    page = client.post(f"{faultless}act/", {"action": "drill"}, follow=True)
    assert says(page, "no mistakes to drill")
    assert (Round.objects.count(), MissedHand.objects.count()) == (0, 2)
    for each in (page, client.get("/review/")):
        assert says(each, "stay among the trainer's missed hands")


def test_a_deleted_tournaments_pages_say_so(client):
    path = graded(client)
    client.post(f"{path}act/", {"action": "delete"})
    pages = [client.get(path + each) for each in ("", "payouts/", "hands.csv")]
    for page in (*pages, client.post(f"{path}act/", {"action": "drill"})):
        assert (page.status_code, says(page, "It has been deleted")) == (404, True)


def test_the_progress_pages_queries_dont_grow_with_real_hands(client, django_assert_num_queries):
    miss(client)
    for number in (1, 2, 3):
        graded(client, stars_hand(tournament=number))
        with django_assert_num_queries(13):
            assert says(client.get("/trainer/progress/"), f"From {number} graded hand")


def test_drilling_mistakes_starts_a_review_with_the_worst_and_survives_pruning(client):
    path = graded(client)
    for _ in range(2):  # a double click
        client.post(f"{path}act/", {"action": "drill"})
    assert [missed.hand for missed in MissedHand.objects.due()] == ["KK", "AJo"]
    assert Round.objects.count() == 1
    long_ago = timezone.now() - timedelta(days=30)
    Round.objects.update(created=long_ago)
    Player.objects.update(created=long_ago)
    DrillTable.objects.update(started=long_ago)
    prune()
    assert (MissedHand.objects.count(), StoredHand.objects.count()) == (2, 3)


def test_names_stay_text_in_pages_and_csv(client):
    text = RAISE_THEN_FOLD.replace("$5+$5+$1 USD", "<b>x</b>")
    path = graded(client, text)
    assert "<b>x</b>" not in client.get(path).text + client.get("/review/").text
    exported = client.get("/review/hands.csv").getvalue().decode("utf-8-sig")
    first, second = csv.DictReader(io.StringIO(exported))
    assert (first["player"], first["played"], second["best"], second["net"]) == (
        "'=Hero",
        "Raise 2.2",
        "Call",
        "-220.0",
    )


def test_the_sample_is_no_part_of_a_players_leaks(client):
    upload(client, sample_text().split("\n\n\n")[0] + "\n\n" + stars_hand(9, "7h 2d"))
    grade_everything()
    assert RealDecision.objects.graded().count() > 1
    assert says(client.get("/review/"), "From 1 graded hand")


def test_the_filters_fill_as_grades_come_and_are_sent_only_when_they_change(client):
    path = upload(client).context["tournament"].get_absolute_url()
    grade_everything()
    live = [
        client.get(path, {"choices": count}, headers={"HX-Request": "true"}) for count in (0, 4)
    ]
    assert [says(each, '<option value="shove"') for each in live] == [True, False]


def test_the_export_streams_a_batch_at_a_time(client, monkeypatch):
    monkeypatch.setattr("apps.review.presenters.export._BATCH", 2)
    upload(client, "".join(stars_hand(number, minute=9 - number) for number in range(1, 6)))
    _, *parts = client.get("/review/hands.csv").streaming_content
    numbers = [[row.split(b",")[3] for row in part.splitlines()] for part in parts]
    assert numbers == [[b"5", b"4"], [b"3", b"2"], [b"1"]]
