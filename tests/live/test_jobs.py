"""Jobs on real processes: the embedded server, and Celery with Redis and PostgreSQL."""

import signal
import time

import pytest

from tests.programs import Redis, Site, migrated_postgres

EQUITY = "/api/v1/equity/"
ENDLESS = {"p": ["20%"] * 4, "deals": 5_000_000_000}
A_FEW_SECONDS = {"p": ["AA", "KK"], "method": "simulate", "deals": 250_000_000}


@pytest.fixture(scope="module", params=["threads", "celery"])
def running(request, tmp_path_factory):
    """The site, and the program that runs its jobs."""
    if request.param == "threads":
        yield [request.getfixturevalue("site")] * 2
        return
    database = migrated_postgres()
    with (
        Redis() as redis,
        Site(tmp_path_factory.mktemp("site"), REDIS_URL=redis.url, DATABASE_URL=database) as site,
        site.worker() as worker,
    ):
        yield site, worker


def test_a_job_runs_to_its_result(running):
    site, _ = running
    job = site.job_when(
        site.api(EQUITY, **A_FEW_SECONDS)["job"], lambda job: job["state"] == "done"
    )
    assert job["progress"] == 1
    assert job["result"]["players"][0]["equity"] == pytest.approx(0.81946, abs=0.0002)
    assert site.api(EQUITY, **A_FEW_SECONDS) == job["result"]


@pytest.mark.parametrize(
    "fields", [ENDLESS, {"p": ["AhKh", "50%", "60%"], "method": "exact", "d": "2c3d"}]
)
def test_progress_rises_and_stop_frees_the_cpu(running, fields):
    site, worker = running
    url = site.api(EQUITY, **fields)["job"]
    first = site.job_when(url, lambda job: job["progress"] > 0)
    site.job_when(url, lambda job: job["progress"] > first["progress"])

    stopped = site.api(f"{url}stop/", post=True)
    assert stopped["state"] == "stopped"
    assert stopped["result"]["method"] == "simulated"
    assert 0 < stopped["result"]["margin"] < 0.02
    time.sleep(1)
    before = worker.cpu_seconds()
    time.sleep(0.5)
    assert worker.cpu_seconds() - before < 0.1
    assert site.api(url) == stopped


def test_ctrl_c_is_no_fault_in_a_job_on_several_threads(tmp_path):
    with Site(tmp_path, POKERWEB_JOB_THREADS="2") as site:
        site.job_when(site.api(EQUITY, **ENDLESS)["job"], lambda job: job["progress"] > 0)
        site.process.send_signal(signal.SIGINT)
        site.process.wait(30)
        assert "Traceback" not in site.output()


@pytest.mark.long
def test_a_restart_picks_up_an_unfinished_job(tmp_path):
    with Site(tmp_path) as site:
        url = site.api(EQUITY, **A_FEW_SECONDS)["job"]
        assert site.job_when(url, lambda job: job["progress"] > 0)["state"] == "running"
        key = (tmp_path / "secret_key").read_text()
    with Site(tmp_path) as site:
        job = site.job_when(url, lambda job: job["state"] == "done")
        assert "Compiling" not in site.output()
    assert job["result"]["showdowns"] == A_FEW_SECONDS["deals"]
    assert (tmp_path / "secret_key").read_text() == key
    assert len(key) > 50
