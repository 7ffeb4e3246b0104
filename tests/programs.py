"""Real programs for the tests: the site, its workers, Redis and PostgreSQL, on loopback ports."""

import atexit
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
import uuid
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import ProxyHandler, Request, build_opener

import psutil
import psycopg
import pytest
from filelock import FileLock

ROOT = Path(__file__).parent.parent
ON_POSTGRES = os.environ.get("POKERWEB_TESTS_ON") == "postgres"

_until_exit = ExitStack()
atexit.register(_until_exit.close)


def find_program(*names, folders=()):
    path = os.pathsep.join([os.environ["PATH"], *map(str, folders)])
    found = next(filter(None, (shutil.which(name, path=path) for name in names)), None)
    return found or pytest.skip(f"{names[0]} isn't installed")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_for(condition, seconds=60):
    """A slow condition is asked less often, or it would starve the work that it waits for."""
    deadline = time.monotonic() + seconds
    while True:
        asked_at = time.monotonic()
        if value := condition():
            return value
        assert time.monotonic() < deadline, f"still waiting after {seconds} s"
        time.sleep(min(0.05 + 8 * (time.monotonic() - asked_at), 0.5))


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


def pokerweb(*arguments, env, **options):
    environment = {**os.environ, **env, "DJANGO_SETTINGS_MODULE": "pokerweb.settings"}
    environment.pop("DJANGO_ALLOW_ASYNC_UNSAFE", None)
    command = list(map(str, [*POKERWEB, *arguments]))
    return subprocess.run(command, env=environment, capture_output=True, text=True, **options)


class Site(Program):
    """A server. The usual command starts on a copy of the migrated database, to save time."""

    def __init__(self, data_dir, command=None, **env):
        self.env = {"POKERWEB_DATA_DIR": str(data_dir), **env}
        if not command:
            if ON_POSTGRES and "DATABASE_URL" not in env:
                self.env["DATABASE_URL"] = _postgres_database_of(data_dir)
            if not self.env.get("DATABASE_URL"):
                copy_migrated_sqlite(Path(data_dir, "db.sqlite3"))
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
        self._command += ["--max-connections=300"]  # for the sites of every worker at once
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
    """A server of its own, for a test that stops it."""
    with tempfile.TemporaryDirectory() as folder:
        server = Postgres(folder)
        server.start()
        try:
            yield server
        finally:
            server.stop()


# These two are named in the environment, so that xdist's workers use those of their parent.
def shared_folder():
    if "POKERWEB_TESTS_FOLDER" not in os.environ:
        folder = _until_exit.enter_context(tempfile.TemporaryDirectory(prefix="pokerweb-"))
        os.environ["POKERWEB_TESTS_FOLDER"] = folder
    return Path(os.environ["POKERWEB_TESTS_FOLDER"])


def shared_postgres():
    if "POKERWEB_TESTS_POSTGRES" not in os.environ:
        os.environ["POKERWEB_TESTS_POSTGRES"] = _until_exit.enter_context(postgres_server()).url
    return os.environ["POKERWEB_TESTS_POSTGRES"]


def _migrated_once(name, make_database):
    """A data folder whose database the first test to need it has migrated, for all the others."""
    folder = shared_folder() / name
    with FileLock(f"{folder}.lock"):
        if not folder.exists():
            env = {"POKERWEB_DATA_DIR": str(folder), "DATABASE_URL": make_database()}
            done = pokerweb("migrate", "--skip-checks", env=env)
            assert done.returncode == 0, done.stderr
    return folder


def copy_migrated_sqlite(path):
    """Put a migrated database at the path, unless there is a database there already."""
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(_migrated_once("sqlite", lambda: "") / "db.sqlite3", path)


def new_postgres(name=None, template="template1"):
    """The URL of a new database on the shared server. It is empty unless a template is named."""
    name, server = name or f"test_{uuid.uuid4().hex}", shared_postgres()
    with psycopg.connect(server, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
    return f"{server.rpartition('/')[0]}/{name}"


def migrated_postgres():
    """The URL of a new database on the shared server, which has had every migration."""
    _migrated_once("postgres", lambda: new_postgres("migrated"))
    return new_postgres(template="migrated")


@cache
def _postgres_database_of(data_dir):
    """A site that starts again on the same folder finds the same database."""
    return migrated_postgres()
