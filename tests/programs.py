"""Real programs for the tests: the site, its workers, Redis and PostgreSQL, on loopback ports."""

import json
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
import zlib
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import ProxyHandler, Request, build_opener

import psutil
import psycopg
import pytest

ROOT = Path(__file__).parent.parent


def find_program(*names, folders=()):
    path = os.pathsep.join([os.environ["PATH"], *map(str, folders)])
    found = next(filter(None, (shutil.which(name, path=path) for name in names)), None)
    return found or pytest.skip(f"{names[0]} isn't installed")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_for(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"still waiting after {seconds} s"
        time.sleep(0.05)
    return value


class Program:
    """A process and its children, with their output in a file."""

    def __init__(self, command, ready, env=None, **options):
        self.log = tempfile.TemporaryFile("a+")  # noqa: SIM115 (closed in `end`)
        environment = {**os.environ, **(env or {})}
        environment.pop("DJANGO_SETTINGS_MODULE", None)
        self.process = subprocess.Popen(
            list(map(str, command)),
            env=environment,
            stdout=self.log,
            stderr=self.log,
            # A shell's background jobs ignore Ctrl-C, and their children would too.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
            **options,
        )
        try:
            self.ready = wait_for(lambda: self._said(ready), 300)
        except BaseException:
            self.end()
            raise

    def _said(self, pattern):
        assert self.process.poll() is None, self.output()
        return re.search(pattern, self.output())

    def output(self):
        self.log.seek(0)
        return self.log.read()

    def family(self):
        parent = psutil.Process(self.process.pid)
        return [parent, *parent.children(recursive=True)]

    def cpu_seconds(self):
        return sum(sum(member.cpu_times()[:2]) for member in self.family())

    def kill(self):
        with suppress(psutil.NoSuchProcess):
            for member in self.family() if self.process.poll() is None else ():
                with suppress(psutil.NoSuchProcess):
                    member.kill()
        self.process.wait()

    def end(self):
        self.kill()
        self.log.close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.end()


POKERWEB = [sys.executable, ROOT / "manage.py"]


def database_for(data_dir):
    """When the tests run on PostgreSQL, each data folder has a database of its own."""
    if not (server := os.environ.get("POKERWEB_TESTS_POSTGRES")):
        return {}
    name = f"site_{zlib.crc32(bytes(data_dir))}"
    with (
        psycopg.connect(server, autocommit=True) as admin,
        suppress(psycopg.errors.DuplicateDatabase),
    ):
        admin.execute(f"CREATE DATABASE {name}")
    return {"DATABASE_URL": f"{server.rpartition('/')[0]}/{name}"}


def pokerweb(*arguments, env, **options):
    environment = {**os.environ, **env, "DJANGO_SETTINGS_MODULE": "pokerweb.settings"}
    environment.pop("DJANGO_ALLOW_ASYNC_UNSAFE", None)
    command = list(map(str, [*POKERWEB, *arguments]))
    return subprocess.run(command, env=environment, capture_output=True, text=True, **options)


class Site(Program):
    def __init__(self, data_dir, command=None, **env):
        self.env = {"POKERWEB_DATA_DIR": str(data_dir), **database_for(data_dir), **env}
        command = command or [*POKERWEB, "serve", "--port", 0]
        super().__init__(command, r"(?:is|Listening) at:? (http://[0-9.:]+)", self.env, cwd=ROOT)
        self.url = self.ready[1]

    def worker(self, command=(*POKERWEB, "worker", "--concurrency=2")):
        options = ["--loglevel=INFO", "--without-mingle", f"--hostname=celery@{free_port()}"]
        return Program([*command, *options], r"celery@\S+ ready", self.env)

    def request(self, path, post=False, headers=(), **fields):
        """The status, the headers and the body."""
        query = urlencode(fields, doseq=True)
        url, body = (path, query.encode()) if post else (f"{path}?{query}", None)
        try:
            reply = build_opener(ProxyHandler({})).open(
                Request(self.url + url, body, dict(headers)), timeout=60
            )
        except HTTPError as error:
            reply = error
        with reply:
            return reply.status, reply.headers, reply.read().decode()

    def api(self, path, post=False, **fields):
        return json.loads(self.request(path, post, **fields)[2])

    def job_when(self, url, condition):
        return wait_for(lambda: condition(job := self.api(url)) and job)


class Redis(Program):
    def __init__(self, port=None):
        self.port = port or free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        options = ["--bind", "127.0.0.1", "--port", self.port, "--save", ""]
        super().__init__([find_program("redis-server"), *options], "Ready to accept connections")


class Postgres:
    """A new server with an empty database, which can be stopped and started again."""

    def __init__(self, folder):
        initdb = find_program("initdb", folders=sorted(Path("/usr/lib/postgresql").glob("*/bin")))
        self._options = {"cwd": folder}
        if os.geteuid() == 0:  # PostgreSQL won't run as root
            self._options["user"] = "nobody"
            shutil.chown(folder, "nobody")
        setup = [initdb, folder, "--username=poker", "--auth=trust", "--no-sync", "--encoding=UTF8"]
        subprocess.run(setup, check=True, capture_output=True, **self._options)
        port, program = free_port(), Path(initdb).with_name("postgres")
        self._command = [program, "-D", folder, "-h", "127.0.0.1", "-p", port, "-k", folder, "-F"]
        self.url = f"postgres://poker@127.0.0.1:{port}/postgres"

    def start(self):
        self._server = Program(self._command, "ready to accept connections", **self._options)

    def stop(self):
        with self._server as server:
            server.process.send_signal(signal.SIGQUIT)  # at once, but it frees its shared memory
            server.process.wait()

    @contextmanager
    def stopped(self):
        self.stop()
        try:
            yield
        finally:
            self.start()

    @contextmanager
    def frozen(self):
        self._signal_all(signal.SIGSTOP)
        try:
            yield
        finally:
            self._signal_all(signal.SIGCONT)

    def _signal_all(self, number):
        self._server.process.send_signal(number)  # first, so that it starts no more
        for member in self._server.family():
            with suppress(psutil.NoSuchProcess):
                member.send_signal(number)


@contextmanager
def postgres_server():
    with tempfile.TemporaryDirectory() as folder:
        server = Postgres(folder)
        server.start()
        try:
            yield server
        finally:
            server.stop()


@contextmanager
def postgres():
    """The URL of an empty database on a new server."""
    with postgres_server() as server:
        yield server.url
