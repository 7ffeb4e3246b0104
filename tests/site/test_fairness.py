from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.test import Client
from django.utils import timezone

from apps.jobs import tasks
from apps.jobs.models import Job, KeptResult
from apps.jobs.runner import Pool, run_job
from apps.players.models import Player
from apps.trainer.models import Attempt, DrillTable, Round
from tests.site.training import miss, start

SHORT = {"p": ["AA", "KK"], "method": "simulate", "deals": 60_000_000}
LONG = {**SHORT, "deals": 5_000_000_000}


def statuses(client, count, **headers):
    return [client.get("/robots.txt", headers=headers).status_code for _ in range(count)]


def test_a_flood_is_refused_with_a_time_to_come_back(client, settings):
    settings.REQUESTS_PER_MINUTE = 20
    assert statuses(client, 15)[::14] == [200, 429]
    reply = client.get("/api/v1/hands/")
    assert f"Try again in {reply['Retry-After']} seconds" in reply.json()["errors"]["__all__"][0]
    assert client.get("/healthz").status_code == 200
    assert client.get("/", REMOTE_ADDR="192.0.2.1").status_code == 200


def test_new_cookies_are_no_way_round_it(client, settings):
    settings.REQUESTS_PER_MINUTE = 20
    seen = []
    for number in range(70):
        client.cookies["visitor"] = f"{number:032x}"
        seen += statuses(client, 1)
    assert (set(seen[:20]), 429 in seen) == ({200}, True)


@pytest.mark.parametrize(("proxies", "neighbour"), [(0, 429), (1, 200)])
def test_only_a_trusted_proxys_word_tells_visitors_apart(client, settings, proxies, neighbour):
    settings.REQUESTS_PER_MINUTE, settings.PROXIES = 20, proxies
    statuses(client, 15, x_forwarded_for="192.0.2.1")
    assert statuses(client, 1, x_forwarded_for="192.0.2.99, 192.0.2.1") == [429]
    assert statuses(client, 1, x_forwarded_for="192.0.2.2") == [neighbour]


def test_a_visitor_has_a_few_jobs_and_the_queue_has_an_end(client, settings, dispatched):
    settings.JOB_QUEUE = 4
    replies = [client.get("/api/v1/equity/", LONG) for _ in range(4)]
    assert [reply.status_code for reply in replies] == [202, 202, 202, 429]
    assert replies[-1]["Retry-After"] == "10"
    other = Client(REMOTE_ADDR="192.0.2.1")
    assert [other.get("/api/v1/equity/", each).status_code for each in (LONG, LONG, SHORT)] == [
        202,
        503,
        202,
    ]
    page = client.get("/equity/", LONG)
    assert (
        page.status_code,
        page["Retry-After"],
        "queue of calculations is full" in page.text,
    ) == (503, "30", True)


def test_a_class_on_one_connection_can_all_open_a_link(dispatched):
    assert all("Calculating" in Client().get("/equity/", SHORT).text for _ in range(15))


def test_nobody_keeps_every_long_slot_from_someone_with_none(api, dispatched):
    for _ in range(2):
        api("equity", 202, **LONG)
    Job.objects.update(state="running", worker="ours", attempts=1)
    Client(REMOTE_ADDR="192.0.2.1").get("/api/v1/equity/", SHORT)
    Job.objects.update(is_long=True)
    run_job(dispatched[2], Pool("ours", long_slots=2, submit=dispatched.append))
    assert [job.state for job in Job.objects.order_by("created")] == ["running", "queued", "done"]
    assert dispatched[-1] == dispatched[1]


@pytest.mark.parametrize(("workers", "passed_on"), [(1, []), (3, [1, 2])])
def test_a_job_that_finds_no_room_is_offered_once_to_each_other_worker(
    api, dispatched, monkeypatch, workers, passed_on
):
    for _ in range(2):
        api("equity", 202, **LONG)
    Job.objects.filter(pk=dispatched[0]).update(state="running", worker="ours", attempts=1)
    messages = [(dispatched[1], 0), (dispatched[0], 0)]  # the second is for a job that has begun
    monkeypatch.setenv("POKERWEB_POOL_NAME", "ours")
    monkeypatch.setenv("POKERWEB_POOL_SLOTS", "1")
    monkeypatch.setattr(tasks, "live_workers", lambda: workers)
    monkeypatch.setattr(tasks, "submit", lambda *message: messages.append(message))
    for message in messages:
        tasks._run(*message)
    assert messages[2:] == [(dispatched[1], refusals) for refusals in passed_on]


def test_a_background_job_takes_no_slot_from_one_that_is_waited_for(api, dispatched):
    for _ in range(2):
        api("equity", 202, **LONG)
    Job.objects.update(state="running", worker="ours", attempts=1)
    job = Job.objects.create(
        kind="shared-flop", inputs={}, owner="0", is_long=True, is_background=True
    )
    run_job(job.pk, Pool("ours", long_slots=2))
    assert [job.state for job in Job.objects.order_by("created")] == [
        "running",
        "running",
        "queued",
    ]


def test_long_jobs_wait_until_they_fit_in_memory_together(api, settings, dispatched):
    for _ in range(2):
        api("equity", 202, **LONG)
    Job.objects.update(memory_mb=settings.JOB_MEMORY_MB * 0.6)
    Job.objects.filter(pk=dispatched[0]).update(state="running", worker="ours")
    run_job(dispatched[1], Pool("ours", long_slots=2))
    assert Job.objects.get(pk=dispatched[1]).state == "queued"


def test_a_long_job_waits_for_room_and_a_short_one_doesnt(api, dispatched):
    for fields in (LONG, LONG, SHORT):
        api("equity", 202, **fields)
    pool = Pool("ours", long_slots=1, submit=dispatched.append)
    first, second, short = dispatched
    Job.objects.filter(pk=first).update(state="running", worker="ours")
    run_job(second, pool)
    run_job(short, pool)
    assert [Job.objects.get(pk=pk).state for pk in (second, short)] == ["queued", "done"]
    Job.objects.filter(pk=first).stop()
    run_job(first, pool)
    assert dispatched[-1] == second


@pytest.mark.parametrize(
    ("setting", "state", "said"),
    [
        ("JOB_UNWATCHED_SECONDS", "stopped", ""),
        ("JOB_SECONDS", "failed", "time"),
        ("JOB_MEMORY_MB", "failed", "memory"),
    ],
)
def test_a_job_ends_at_each_limit(api, settings, dispatched, setting, state, said):
    api("equity", 202, **LONG)
    setattr(settings, setting, -1000)
    run_job(dispatched[0])
    job = Job.objects.get()
    assert (job.state, said in job.error) == (state, True)


def test_polling_keeps_a_job_watched(api, client, dispatched):
    url = api("equity", 202, **LONG)["job"]
    Job.objects.update(watched=timezone.now() - timedelta(hours=1))
    client.get(url)
    assert Job.objects.watched().exists()


def test_a_link_preview_starts_no_job(client, dispatched):
    assert (
        client.get(
            "/equity/", LONG, headers={"User-Agent": "Slackbot-LinkExpanding 1.0"}
        ).status_code
        == 200
    )
    assert not dispatched


def test_pruning_takes_what_is_old_and_leaves_history(api, client, dispatched):
    missed = miss(client)
    start(Client(), "stack=7")
    for _ in range(2):
        api("equity", 202, **LONG)
    old = timezone.now() - timedelta(days=30)
    Job.objects.filter(pk=dispatched[0]).update(heartbeat=old, watched=old)
    Session.objects.create(session_key="old", expire_date=old)
    for model, field in ((Round, "created"), (Player, "created"), (DrillTable, "started")):
        model.objects.update(**{field: old})
    call_command("prune")
    assert [model.objects.count() for model in (Job, Session, Round, Player, DrillTable)] == [
        1,
        0,
        1,
        1,
        1,
    ]
    assert Attempt.objects.count() == missed.number
    assert "Round over" in client.get(missed.round.get_absolute_url()).text


def test_pruning_keeps_only_the_latest_solutions_of_tables_that_are_drilled():
    old = timezone.now() - timedelta(days=30)
    DrillTable.objects.create(key="drilled", solution_key="drilled", inputs={})
    for key, version in (("drilled", 1), ("drilled", 2), ("forgotten", 2)):
        KeptResult.objects.create(key=key, version=version, packed=b"", created=old)
    call_command("prune")
    assert list(KeptResult.objects.values_list("key", "version")) == [("drilled", 2)]


@pytest.mark.parametrize(
    ("cores", "slots", "others", "threads"),
    [(8, 4, 0, 4), (8, 4, 1, 2), (2, 4, 0, 2), (8, 4, 4, 1)],
)
def test_a_job_takes_the_idle_cores_of_its_workers_share(
    api, dispatched, settings, monkeypatch, cores, slots, others, threads
):
    settings.CORES, used = cores, {1}
    monkeypatch.setattr(
        "pokermath.kernels.threads.ThreadPoolExecutor",
        lambda helpers, name: used.add(1 + helpers) or ThreadPoolExecutor(helpers, name),
    )
    Job.objects.bulk_create(
        Job(kind="equity", inputs={}, state="running", worker="ours") for _ in range(others)
    )
    api("equity", 202, **SHORT)
    run_job(dispatched[0], Pool("ours", slots))
    assert (Job.objects.get(pk=dispatched[0]).state, max(used)) == ("done", threads)
