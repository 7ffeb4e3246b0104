"""Grading hands through the API."""

import pytest

from apps.jobs.models import Job
from apps.jobs.runner import run_job
from apps.players.models import Player
from tests.engine.hands import CHECKED_DOWN, RAISE_THEN_FOLD, stars_hand

pytestmark = pytest.mark.usefixtures("no_jobs", "dispatched")


def test_the_api_reads_and_grades_and_keeps_no_hand(client, monkeypatch, dispatched):
    read = client.post("/api/v1/histories/", {"text": stars_hand() + stars_hand(2)[:-90]}).json()
    assert (read["hands"][0]["preflop"], len(read["skipped"])) == (
        [[1, "raise", 1000], [2, "fold", 0]],
        1,
    )
    monkeypatch.setattr("apps.jobs.answers.QUICK_SECONDS", 0)
    job = client.post("/api/v1/review/", {"text": RAISE_THEN_FOLD, "prizes": "$50;30;20"}).json()[
        "job"
    ]
    run_job(dispatched[0])
    opened, folded = client.get(job).json()["result"]["decisions"]
    assert (opened["played"], folded["best"], folded["unit"]) == ("r2.2", "c", "money")
    monkeypatch.setattr("apps.jobs.answers.QUICK_SECONDS", 60)
    assert (
        client.get(folded["link"]).context["report"].real_hand.turns[-1].graded.cost
        == folded["cost"]
    )
    assert not Player.objects.exists()
    assert "Elm" not in str(Job.objects.get().inputs)


def test_a_short_all_in_leaves_a_call_that_is_right(client):
    text = CHECKED_DOWN.replace("Hero (1000", "Hero (3000").replace("Oak (3000", "Oak (380")
    text = text[: text.index("Hero: raises")] + (
        "Hero: raises 150 to 250\nOak: raises 130 to 380 and is all-in\nElm: calls 280\n"
        "Hero: calls 130\n*** FLOP *** [3c 8d Jc]\nElm: checks\nHero: bets 500\nElm: folds\n"
        "*** TURN *** [3c 8d Jc] [4s]\n*** RIVER *** [3c 8d Jc 4s] [2h]\nHero collected 1140 from pot\n"
    )
    _, called = client.post("/api/v1/review/", {"text": text}).json()["decisions"]
    assert (called["played"], called["best"], called["cost"]) == ("c", "c", 0)
