from dataclasses import dataclass
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from apps.jobs import runner
from apps.jobs.kinds import KINDS, Kind
from apps.jobs.models import Job
from apps.jobs.runner import run_job
from pokermath import calculate_equity
from pokermath.progress import Progress

LONG = {"p": ["T9s+", "20%"], "method": "simulate", "deals": 60_000_000}
LIVE = {"HX-Request": "true"}


@dataclass
class Count:
    steps: int


@pytest.fixture
def scripted(monkeypatch):
    """Make a job that calls each of these actions, reporting after each."""
    monkeypatch.setattr(runner, "_REPORT_SECONDS", 0)

    def make(*actions):
        def run(_):
            for done, action in enumerate(actions, 1):
                action()
                yield Progress(done / len(actions), Count(done))

        Kind("scripted", 1, Count, run, vars, "")
        return Job.objects.create(kind="scripted", inputs={})

    yield make
    KINDS.pop("scripted")


def ran(job):
    run_job(job.pk)
    job.refresh_from_db()
    return job.state, job.best


def test_long_work_is_a_job_with_the_same_answer(api, client, dispatched):
    url = api("equity", 202, **LONG)["job"]
    assert client.get(url).json() == {"state": "queued", "progress": 0}
    run_job(dispatched[0])
    job = client.get(url).json()
    direct = calculate_equity(LONG["p"], method="simulate", deals=LONG["deals"])
    assert job["result"]["players"][0]["equity"] == direct.players[0].equity
    assert "AKs-T9s" in job["result"]["notes"][0]
    assert api("equity", **{**LONG, "p": ["9Ts", "20%"]}) == {**job["result"], "notes": []}


def test_a_reload_finds_the_job_and_a_stranger_gets_their_own(client, dispatched):
    first, again, other = (
        c.get("/equity/", LONG).context["answer"].job for c in (client, client, Client())
    )
    assert first == again != other
    assert len(dispatched) == 2


def test_typing_starts_no_job_but_calculate_does(client, dispatched):
    assert "This takes about" in client.post("/equity/", LONG, headers=LIVE).text
    assert not dispatched
    assert "Stop" in client.post("/equity/", {**LONG, "calculate": ""}, headers=LIVE).text
    assert len(dispatched) == 1


def test_a_stopped_job_stays_stopped_until_it_is_asked_for_again(client, dispatched):
    client.get("/equity/", LONG)
    assert "Stopped" in client.post("/equity/", {**LONG, "stop": dispatched[0]}).text
    assert "Stopped" in client.get("/equity/", LONG).text
    assert "Calculating" in client.get("/equity/", {**LONG, "calculate": ""}).text


def test_stop_ends_the_work_and_keeps_the_estimate(scripted):
    job = scripted(int, Job.objects.stop, lambda: pytest.fail("it ran on"))
    assert ran(job) == ("stopped", Count(1))


def test_a_second_delivery_does_nothing(scripted):
    calls = []
    job = scripted(lambda: run_job(job.pk), lambda: calls.append(1))
    assert ran(job) == ran(job) == ("done", Count(2))
    assert calls == [1]


def test_a_worker_that_was_taken_over_writes_nothing(scripted):
    job = scripted(int, lambda: Job.objects.update(attempts=2), int)
    assert ran(job) == ("running", Count(1))


def test_a_crash_fails_the_job_without_showing_why(scripted, client):
    job = scripted(int, lambda: 1 / 0)
    assert ran(job) == ("failed", None)
    assert "server's log" in client.get(f"/api/v1/jobs/{job.pk}/").json()["error"]


def test_a_job_that_keeps_losing_its_worker_is_given_up(scripted):
    job = scripted(int)
    Job.objects.update(attempts=runner.MOST_ATTEMPTS)
    assert ran(job) == ("failed", None)


def test_polling_revives_a_silent_job_once(scripted, client, dispatched):
    job = scripted(int)
    Job.objects.update(state="running", heartbeat=timezone.now() - timedelta(minutes=1))
    states = [client.get(f"/api/v1/jobs/{job.pk}/").json()["state"] for _ in range(2)]
    assert states[-1] == "queued"
    assert dispatched == [str(job.pk)]


def test_stop_takes_a_post(scripted, client):
    url = f"/api/v1/jobs/{scripted(int).pk}/stop/"
    assert client.get(url).status_code == 405
    assert client.post(url).json()["state"] == "stopped"
