"""docker-compose.yml's services, as real processes on loopback."""

import re
import secrets
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path

import yaml

from tests.programs import ROOT, Redis, Site, new_postgres, pokerweb, wait_for

SERVICES = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]


def with_defaults(text):
    return re.sub(r"\$\{\w+:-([^}]*)\}", r"\1", str(text))


def command_of(service):
    program, *arguments = map(with_defaults, SERVICES[service]["command"])
    return [
        Path(sys.executable).with_name(program),
        *(a.replace("0.0.0.0:8000", "127.0.0.1:0") for a in arguments),
    ]


@contextmanager
def composed(data_dir, **overrides):
    """The site, and its workers."""
    with ExitStack() as stack:
        env = {name: with_defaults(value) for name, value in SERVICES["web"]["environment"].items()}
        env |= {
            "POKERWEB_SECRET_KEY": secrets.token_urlsafe(50),
            "POKERWEB_ALLOWED_HOSTS": "127.0.0.1",
            "POKERWEB_DATA_DIR": str(data_dir),
            "DATABASE_URL": new_postgres(),
            "REDIS_URL": stack.enter_context(Redis()).url,
            **overrides,
        }
        prepared = pokerweb(*command_of("prepare")[1:], env=env)
        if prepared.returncode:
            raise subprocess.SubprocessError(prepared.stderr)
        site = stack.enter_context(Site(data_dir, command_of("web"), **env))
        count = int(with_defaults(SERVICES["worker"]["scale"]))
        workers = [stack.enter_context(site.worker(command_of("worker"))) for _ in range(count)]
        wait_for(lambda: site.api("/healthz")["workers"] == count)
        yield site, workers
