"""Things going wrong, with real processes."""

import signal
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http.client import HTTPException

import pytest
from redis import Redis as RedisClient

from tests.live.test_jobs import A_FEW_SECONDS, ENDLESS, EQUITY
from tests.live.visitor import Visitor
from tests.programs import Redis, Site, pokerweb, postgres_server, wait_for

pytestmark = pytest.mark.long  # each of these waits for something to break and recover


@pytest.fixture(scope="module")
def database():
    with postgres_server() as server:
        yield server


@pytest.fixture(scope="module")
def cluster(tmp_path_factory, database):
    with Redis() as redis:
        env = {
            "REDIS_URL": redis.url,
            "DATABASE_URL": database.url,
            "POKERWEB_JOB_SILENCE_SECONDS": "2",
        }
        with Site(tmp_path_factory.mktemp("site"), **env) as site, site.worker() as worker:
            yield site, worker, redis


def start(site, fields, seed):
    url = site.api(EQUITY, **fields, seed=seed)["job"]
    return url, url.split("/")[-2]


def finished(site, url):
    return site.job_when(url, lambda job: job["state"] not in ("queued", "running"))


@pytest.fixture(scope="module")
def unmanned(tmp_path_factory):
    """A site with Redis, and no worker but those that a test starts."""
    with Redis() as redis:
        env = {"REDIS_URL": redis.url, "POKERWEB_JOB_SILENCE_SECONDS": "2"}
        with Site(tmp_path_factory.mktemp("site"), **env, POKERWEB_JOB_QUEUE="2") as site:
            yield site


def test_with_no_worker_messages_dont_pile_up(unmanned):
    site, queue = unmanned, RedisClient.from_url(unmanned.env["REDIS_URL"])
    queue.delete("celery")
    url, _ = start(site, ENDLESS, 0)
    time.sleep(2.1)  # after which a poll takes the message for lost
    assert site.api(url)["state"] == "queued"
    assert queue.llen("celery") == 1
    assert queue.ttl("celery") > 0
    for seed in range(8):
        site.api(f"{url}stop/", post=True)
        url, _ = start(site, ENDLESS, seed)
    site.api(f"{url}stop/", post=True)
    assert queue.llen("celery") == 5


def test_a_spawned_worker_with_no_heartbeat_is_counted_and_has_its_slots(unmanned):
    site = unmanned
    RedisClient.from_url(site.env["REDIS_URL"]).flushall()
    as_on_macos = (
        "import billiard; billiard.set_start_method('spawn');"
        "from pokerweb.command import main; main()"
    )
    options = ["worker", "--concurrency=3", "--without-heartbeat"]
    with site.worker([sys.executable, "-c", as_on_macos, *options]):
        wait_for(lambda: site.api("/healthz")["workers"] == 1, 10)
        urls = [start(site, ENDLESS, seed)[0] for seed in (10, 11)]
        wait_for(lambda: all(site.api(url)["progress"] for url in urls))
        for url in urls:
            assert site.api(f"{url}stop/", post=True)["state"] == "stopped"


def test_a_killed_workers_job_is_finished_once_by_another(unmanned):
    site = unmanned
    with site.worker():
        url, job_id = start(site, A_FEW_SECONDS, 1)
        assert site.job_when(url, lambda job: job["progress"] > 0)["state"] == "running"
    with site.worker() as another:
        assert finished(site, url)["result"]["showdowns"] == A_FEW_SECONDS["deals"]
        assert wait_for(lambda: another.output().count(f"{job_id} is done")) == 1
    assert f"{job_id} lost its worker" in site.output()


def test_a_job_that_always_kills_its_worker_is_given_up(cluster):
    site, worker, _ = cluster
    url, job_id = start(site, ENDLESS, 2)
    for attempt in (1, 2, 3):
        site.job_when(url, lambda job: job["state"] == "running")
        for child in worker.family()[1:]:
            child.kill()
        loss = f"{job_id} lost its worker on attempt {attempt}"
        site.job_when(url, lambda _, loss=loss: loss in site.output())  # a poll is what notices
    job = finished(site, url)
    assert job["state"] == "failed"
    assert "cut off 3 times" in job["error"]


def test_a_job_delivered_twice_runs_once(cluster):
    site, worker, _ = cluster
    url, job_id = start(site, A_FEW_SECONDS, 3)
    before = worker.output().count("received")
    again = pokerweb(
        "shell", "-c", f"from apps.jobs.broker import submit; submit('{job_id}')", env=site.env
    )
    assert again.returncode == 0, again.stderr
    assert finished(site, url)["state"] == "done"
    wait_for(lambda: worker.output().count("received") > before)
    assert wait_for(lambda: worker.output().count(f"{job_id} is done")) == 1


def test_stop_racing_completion_has_one_lasting_outcome(cluster):
    site, _, _ = cluster
    fields, states = {**A_FEW_SECONDS, "deals": 60_000_000}, set()
    began = time.monotonic()
    finished(site, start(site, fields, 100)[0])
    usual = time.monotonic() - began
    for seed, share in enumerate((0, 0.7, 0.85, 0.95, 1.05, None), 101):
        url, _ = start(site, fields, seed)
        finished(site, url) if share is None else time.sleep(usual * share)
        said = site.api(f"{url}stop/", post=True)
        time.sleep(0.4)
        assert site.api(url) == said
        assert said["state"] == "stopped" or said["result"]["showdowns"] == fields["deals"]
        states.add(said["state"])
    assert states == {"stopped", "done"}


def test_long_jobs_leave_room_for_a_short_one(cluster):
    site, _, _ = cluster
    first, _ = start(site, ENDLESS, 4)
    site.job_when(first, lambda job: job["state"] == "running")
    second, _ = start(site, ENDLESS, 5)
    assert (
        finished(site, start(site, {**A_FEW_SECONDS, "deals": 60_000_000}, 6)[0])["state"] == "done"
    )
    assert site.api(second)["state"] == "queued"
    site.api(f"{first}stop/", post=True)
    site.job_when(second, lambda job: job["state"] == "running")
    site.api(f"{second}stop/", post=True)


@pytest.mark.parametrize("fault", ["frozen", "stopped"])
def test_without_postgres_quick_work_goes_on_and_it_recovers(cluster, database, fault):
    site, _, _ = cluster
    player = {"Cookie": f"visitor={'a' * 32}; sessionid={'b' * 32}"}
    for _ in range(20):  # so that every thread has a connection open
        site.request("/healthz")
    logged = len(site.output())

    with getattr(database, fault)():
        status, _, body = site.request("/healthz")
        assert (status, '"database": "down"' in body) == (503, True)
        for path, fields in (
            ("/equity/", {"p": ["random", "random"], "b": "Ah7d2c", "d": f"{len(fault)}s"}),
            ("/icm/", {"stacks": "5,3", "prizes": "1"}),
            ("/pushfold/", {"stack": f"9.{len(fault)}"}),
            ("/pushfold/charts/", {"players": 9, "stack": 10}),
        ):
            assert site.request(f"/api/v1{path}", **fields)[0] == 200
            assert site.request(path, headers=player, **fields)[0] == 200
        for path, fields in (
            (EQUITY, ENDLESS),
            ("/equity/", ENDLESS),
            ("/icm/examples/", {}),
            ("/trainer/progress/", {}),
        ):
            status, headers, body = site.request(path, headers=player, **fields)
            assert (status, headers["Retry-After"], "database" in body) == (503, "30", True)

    wait_for(lambda: site.api("/healthz")["status"] == "ok")
    short = {**A_FEW_SECONDS, "deals": 60_000_000}
    assert finished(site, start(site, short, 300 + len(fault))[0])["state"] == "done"
    since = site.output()[logged:]
    assert (since.count("PostgreSQL is away"), "Traceback" in since) == (1, False)
    assert since.count("timeout expired") <= 2  # only the first request waited, and logged it twice


def test_a_nul_never_reaches_postgres(cluster):
    site, _, _ = cluster
    url = site.api(EQUITY, **ENDLESS, **{"a\0b": 1})["job"]
    site.api(f"{url}stop/", post=True)
    cookie = {"Cookie": r'sessionid="abcdefgh\000"'}
    assert site.request("/trainer/progress/", headers=cookie)[0] == 200


# The last to use the cluster, since it leaves it with no Redis.
@pytest.mark.parametrize("fault", ["frozen", "stopped"])
def test_without_redis_only_long_work_waits_and_it_recovers(cluster, fault, request):
    site, _, redis = cluster
    stored = {"players": 9, "stack": 0.5 + len(fault)}
    finished(site, site.api("/api/v1/pushfold/charts/", **stored)["job"])
    redis.process.send_signal(signal.SIGSTOP) if fault == "frozen" else redis.kill()

    began = time.monotonic()
    status, headers, body = site.request(EQUITY, **ENDLESS)
    assert time.monotonic() - began < 2
    assert (status, headers["Retry-After"], "queue isn't answering" in body) == (503, "30", True)
    for path, fields in (
        ("pushfold/charts/", {"players": 9, "stack": 10}),
        ("pushfold/charts/", stored),
        ("icm/", {"stacks": "5,3", "prizes": "1"}),
        ("equity/", {"p": ["random", "random"], "b": "Ah7d2c"}),
    ):
        assert site.request(f"/api/v1/{path}", **fields)[0] == 200
    visitor = Visitor(site.url)
    visitor.start("players=6&stack=10")
    assert visitor.answer() == 1
    assert (site.request("/healthz")[0], site.api("/healthz")["broker"]) == (503, "down")
    assert "Redis failed while" in site.output()

    if fault == "frozen":
        redis.process.send_signal(signal.SIGCONT)
    else:
        request.addfinalizer(Redis(redis.port).end)
    wait_for(lambda: site.api("/healthz")["status"] == "ok")
    assert (
        finished(site, start(site, {**A_FEW_SECONDS, "deals": 60_000_000}, 200 + len(fault))[0])[
            "state"
        ]
        == "done"
    )


def test_a_killed_server_loses_no_answer_that_it_acknowledged(tmp_path):
    acknowledged, enough = [0], threading.Event()

    def drill(visitor):
        with suppress(OSError, HTTPException):
            for _ in range(10_000):  # far more than there is time for before the kill
                acknowledged[0] = visitor.answer()
                if acknowledged[0] >= 20:
                    enough.set()

    with Site(tmp_path) as site, ThreadPoolExecutor() as pool:
        visitor = Visitor(site.url)
        visitor.start("stack=10&length=endless")
        pool.submit(drill, visitor)
        was_enough = enough.wait(60)
        site.kill()
    with Site(tmp_path) as site:
        assert was_enough
        assert len(Visitor(site.url, visitor.cookies).history()) - acknowledged[0] in (0, 1)


def test_ctrl_c_doesnt_wait_for_the_jobs(tmp_path):
    with Site(tmp_path, POKERWEB_JOB_THREADS="1") as site:
        urls = [start(site, ENDLESS, seed)[0] for seed in range(3)]
        wait_for(lambda: any(site.api(url)["progress"] for url in urls))
        site.process.send_signal(signal.SIGINT)
        assert site.process.wait(10) in (0, 130)
        assert "Traceback" not in site.output()
