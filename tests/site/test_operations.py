"""Settings, health and the backup command's care for what it would replace."""

import os
import runpy
import sqlite3
import time
from contextlib import closing

import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from pokerweb import files
from pokerweb.machine import memory_bytes
from tests.programs import ROOT

# A backup begins a transaction of its own, and a failed write would end the test's.
outside_a_transaction = pytest.mark.django_db(transaction=True)


def fresh_settings():
    return runpy.run_path(ROOT / "pokerweb/settings.py")


def test_spaces_in_the_list_of_hosts_are_ignored(monkeypatch):
    monkeypatch.setenv("POKERWEB_ALLOWED_HOSTS", " a.example, b.example ,c.example d.example,")
    assert fresh_settings()["ALLOWED_HOSTS"] == [f"{name}.example" for name in "abcd"]


@pytest.mark.parametrize("package", ["django", "django-htmx"])
def test_a_packages_static_files_move_with_its_version(monkeypatch, settings, package):
    installed = files.version
    monkeypatch.setattr(files, "version", lambda name: "99" if name == package else installed(name))
    assert fresh_settings()["STATIC_URL"] != settings.STATIC_URL


def test_the_defaults_follow_the_cores_and_memory_that_are_allowed(monkeypatch):
    monkeypatch.setattr(os, "cpu_count", lambda: 64)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: {0}, raising=False)
    monkeypatch.setattr("pokerweb.machine.memory_bytes", lambda: 2**30)
    found = fresh_settings()
    assert (found["JOB_THREADS"], found["JOB_MEMORY_MB"]) == (2, 512)


@pytest.mark.parametrize(
    ("listing", "limits"),
    [
        ("0::/", {"memory.max": 1000}),
        ("0::/a/b", {"a/b/memory.max": "max", "a/memory.max": 1000}),
        ("4:memory:/docker/abc\n1:cpu:/\n0::/", {"memory/memory.limit_in_bytes": 1000}),
    ],
)
def test_a_containers_memory_limit_is_found(tmp_path, listing, limits):
    assert memory_bytes(tmp_path) > 1000
    contents = {f"sys/fs/cgroup/{name}": limit for name, limit in limits.items()}
    for name, text in {"proc/self/cgroup": listing, **contents}.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"{text}\n")
    assert memory_bytes(tmp_path) == 1000


@outside_a_transaction
def test_health_notices_that_writes_fail(client):
    assert client.get("/healthz").status_code == 200
    time.sleep(0.1)  # for which a write vouches
    is_sqlite = connection.vendor == "sqlite"
    read_only = "PRAGMA query_only = " if is_sqlite else "SET default_transaction_read_only = "
    with connection.cursor() as cursor:
        cursor.execute(read_only + "true")
        reply = client.get("/healthz?pages")
        cursor.execute(read_only + "false")
    assert (reply.status_code, reply.json()["database"]) == (503, "unwritable")


@outside_a_transaction
def test_a_backup_never_replaces_the_sites_own_files(settings, tmp_path):
    own = [settings.SECRET_KEY_FILE, settings.LOCK_FILE]
    if connection.vendor == "sqlite":
        own += [f"{connection.settings_dict['NAME']}{end}" for end in ("", "-wal", "-journal")]
    (tmp_path / "link").symlink_to(settings.DATA_DIR)
    for path in (*own, tmp_path / "link/secret_key"):
        with pytest.raises(CommandError, match="one of the site's own files"):
            call_command("backup", str(path))


@outside_a_transaction
def test_a_backup_replaces_a_backup_but_no_database_or_device(tmp_path):
    with closing(sqlite3.connect(tmp_path / "other")) as other:
        other.execute("CREATE TABLE notes (text)")
    os.mkfifo(tmp_path / "pipe")
    for name, said in (("other", "a database"), ("other-wal", "a database"), ("pipe", "a device")):
        with pytest.raises(CommandError, match=said):
            call_command("backup", str(tmp_path / name))
    for _ in range(2):
        call_command("backup", str(tmp_path / "backup.gz"))
