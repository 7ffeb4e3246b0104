import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.live.compose import SERVICES, composed
from tests.programs import ROOT, find_program, pokerweb, wait_for

BY_PROXY = {"X-Forwarded-Proto": "https", "X-Forwarded-For": "192.0.2.1"}
SECRETS = {
    "POKERWEB_SECRET_KEY": "k",
    "POSTGRES_PASSWORD": "p",
    "POKERWEB_ALLOWED_HOSTS": "poker.example",
}


def compose_config(**env):
    command = [
        find_program("docker-compose"),
        "--env-file",
        os.devnull,
        "config",
        "--format",
        "json",
    ]
    return subprocess.run(command, env=env, cwd=ROOT, capture_output=True, text=True)


def test_the_compose_file_is_valid_and_has_no_default_secret():
    services = json.loads(compose_config(**SECRETS).stdout)["services"]
    assert [name for name, service in services.items() if "healthcheck" not in service] == [
        "prepare"
    ]
    for name in SECRETS:
        assert name in compose_config(**{**SECRETS, name: ""}).stderr


def test_every_services_log_rotates():
    assert {service["logging"]["driver"] for service in SERVICES.values()} == {"local"}


def test_the_nginx_snippet_has_what_http3_and_long_links_need():
    page = (ROOT / "docs/deployment.md").read_text()
    assert "proxy_set_header Host $host;" in page
    assert re.search(r"http \{[^{}]*large_client_header_buffers", page)


@pytest.fixture(scope="module")
def deployed(tmp_path_factory):
    with composed(tmp_path_factory.mktemp("site")) as running:
        yield running


@pytest.mark.long
def test_the_composed_site_runs_a_job_behind_a_proxy(deployed):
    site, _ = deployed
    status, headers, body = site.request(
        "/api/v1/pushfold/charts/", headers=BY_PROXY, players=8, stack=9
    )
    assert (status, "max-age" in headers["Strict-Transport-Security"]) == (202, True)
    assert wait_for(
        lambda: '"converged": true' in site.request(json.loads(body)["job"], headers=BY_PROXY)[2]
    )
    assert "Secure" in site.request("/trainer/", headers=BY_PROXY)[1]["Set-Cookie"]


@pytest.mark.long
def test_a_link_of_64_kb_fields_works_on_gunicorn(deployed):
    assert deployed[0].request("/equity/", headers=BY_PROXY, p=["AA:0.5," * 9000] * 2)[0] == 200


@pytest.mark.long
def test_the_deployment_checks_are_clean(deployed):
    checked = pokerweb("check", "--deploy", "--fail-level=WARNING", env=deployed[0].env)
    assert "no issues (0 silenced)" in checked.stdout


@pytest.mark.long
def test_the_health_checks_pass(deployed):
    site, workers = deployed
    assert site.api("/healthz") == {
        "status": "ok",
        "database": "ok",
        "broker": "ok",
        "workers": len(workers),
        "jobs": 0,
        "grading_faults": 0,
    }
    web = SERVICES["web"]["healthcheck"]["test"][-1].replace("http://127.0.0.1:8000", site.url)
    name = workers[0].ready[0].split()[0]
    worker = (
        SERVICES["worker"]["healthcheck"]["test"][-1]
        .replace("celery@$$(hostname)", name)
        .replace("$$", "$")
    )
    env = {**site.env, "PATH": str(Path(sys.executable).parent)}
    for command in ([sys.executable, "-c", web], ["/bin/sh", "-c", worker]):
        assert subprocess.run(command, env=env, capture_output=True).returncode == 0
