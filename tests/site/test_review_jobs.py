"""Grading stored hands in the background."""

from dataclasses import replace
from datetime import timedelta

import pytest
from django.utils import timezone

from apps.hands.models import Tournament
from apps.jobs.dispatch import tend_all
from apps.jobs.models import BACKLOG_JOBS, Job, KeptResult, State
from apps.jobs.runner import Pool, run_job
from apps.jobs.store import lasting_version
from apps.preflop.work import preflop_work
from apps.review import batch, planning
from apps.review.models import RealDecision
from pokermath import Table
from pokermath.preflop.game import PreflopGame
from pokermath.preflop.tree.rules import TREES
from tests.engine.hands import RAISE_THEN_FOLD, stars_hand
from tests.site.reviewing import THREE, costs, grade_everything, upload
from tests.site.test_links import says

pytestmark = pytest.mark.usefixtures("no_jobs", "dispatched")


def test_the_biggest_pots_are_graded_first(client, dispatched, monkeypatch):
    monkeypatch.setattr("apps.jobs.runner._MOST_BACKGROUND_SECONDS", 0)
    upload(client, RAISE_THEN_FOLD.replace("#8", "#7").replace("13:00", "14:00") + THREE)
    run_job(dispatched[0], Pool(submit=dispatched.append))  # which plans the hands
    assert len(set(dispatched[1:])) == min(BACKLOG_JOBS, 3)  # so that idle workers join in
    assert RealDecision.objects.graded().get().cards == "7h2d"  # which a chart cleared at once
    run_job(Job.objects.in_line(is_long=True)[0].pk)
    assert set(RealDecision.objects.graded().values_list("cards", flat=True)) == {"7h2d", "AhKh"}


def test_lost_jobs_are_queued_again_and_none_twice(client, monkeypatch):
    monkeypatch.setattr("apps.jobs.runner._MOST_BACKGROUND_SECONDS", 0)
    upload(client)
    run_job(Job.objects.get().pk)
    Job.objects.first().delete()
    for _ in range(2):
        tend_all()
    queued = sorted(job.inputs["hand"] for job in Job.objects.all())
    assert queued == sorted(RealDecision.objects.waiting().values_list("hand", flat=True))
    Tournament.objects.all().delete()
    Job.objects.update(state=State.RUNNING, heartbeat=timezone.now() - timedelta(hours=1))
    tend_all()
    grade_everything()
    assert not Job.objects.exists()


def test_stop_and_resume(client):
    path = upload(client).context["tournament"].get_absolute_url()
    client.post(f"{path}act/", {"action": "stop"})
    grade_everything()
    assert not RealDecision.objects.graded().exists()
    client.post(f"{path}act/", {"action": "resume"}, follow=True)
    grade_everything()
    assert RealDecision.objects.graded().count() == 3


def test_a_visitors_long_job_goes_before_grading_which_counts_against_nobody(
    client, api, monkeypatch
):
    upload(client, "".join(stars_hand(tournament=each) for each in range(BACKLOG_JOBS + 1)))
    assert Job.objects.filter(is_background=True).count() == BACKLOG_JOBS
    monkeypatch.setattr("apps.jobs.answers.QUICK_SECONDS", 0)
    api("equity", 202, p=["AA", "KK"], method="simulate", deals=10**10)
    first, grading, *_ = Job.objects.in_line(is_long=True)
    assert not first.is_background
    monkeypatch.setattr("apps.jobs.runner._run", lambda *_: pytest.fail("grading went first"))
    run_job(grading.pk)
    assert Job.objects.get(pk=grading.pk).state == State.QUEUED


@pytest.mark.parametrize("part", ["hand_work", "_decisions_in"])
def test_a_fault_of_ours_holds_up_nothing_else_and_is_tried_again_later(client, monkeypatch, part):
    path = upload(client, stars_hand(cards="Kh Kd", tournament=9)).context["tournament"]
    upload(client, stars_hand(cards="7h 2d"))
    Tournament.objects.filter(pk=path.pk).update(created=timezone.now())  # so it goes first
    module = batch if part == "hand_work" else planning
    working = getattr(module, part)

    def faulty(*arguments):
        if "KhKd" in getattr(arguments[0], "text", str(arguments[0])):
            raise ZeroDivisionError
        return working(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr(module, part, faulty)
        for _ in range(5):
            tend_all()
            grade_everything()
    assert (costs().count(0), RealDecision.objects.exclude(reason="").count()) == (1, 0)
    assert not batch.players_with_work()
    assert says(client.get(path.get_absolute_url()), "will be tried again")
    assert client.get("/healthz").json()["status"] == "degraded"
    for model in (Tournament, RealDecision):
        model.objects.exclude(retry_at=None).update(retry_at=timezone.now())
    tend_all()
    grade_everything()
    assert (RealDecision.objects.graded().count(), client.get("/healthz").status_code) == (2, 200)


def test_an_answer_kept_from_before_short_all_ins_closed_the_betting_is_solved_again():
    for stacks, version in (((15, 26, 2.8, 26), 0), ((15, 15, 26), 2)):
        work = preflop_work(PreflopGame(Table(stacks), replace(TREES["minraise"], calls="all")))
        KeptResult.objects.create(key=work.key, version=2, packed=b"")
        assert lasting_version(work) == version
    tree = PreflopGame(Table((15, 2.8, 26)), TREES["full"]).tree
    assert tree.decision("r2-a-f-a-c").path == "r2-a-f"
