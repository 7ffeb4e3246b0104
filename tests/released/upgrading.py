"""Starting today's site on what a release stored."""

import gzip
import sqlite3
from contextlib import closing, contextmanager

import psycopg
import pytest

from tests.live.visitor import Visitor
from tests.programs import Site, new_postgres, pokerweb
from tests.released.record import ACCOUNT, SECRET_KEY

ENV = {"POKERWEB_SECRET_KEY": SECRET_KEY, "POKERWEB_REQUESTS_PER_MINUTE": "0"}


def ways(quick):
    """Every way to upgrade. Those that aren't quick are left to `make test-long`."""
    return [
        how if how in quick else pytest.param(how, marks=pytest.mark.long)
        for how in ("sqlite", "postgres", "backup")
    ]


def unpack_database(release, folder):
    """With its sign-ins made young again, since the fixture only gets older."""
    path = folder / "db.sqlite3"
    path.write_bytes(gzip.decompress((release / "db.sqlite3.gz").read_bytes()))
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("UPDATE django_session SET expire_date = '9999-01-01 00:00:00'")
    return path


def copy_to_postgres(path, url):
    """The same rows in the released schema, as a site that always ran on PostgreSQL would have."""
    env = {"POKERWEB_DATA_DIR": str(path.parent), "DATABASE_URL": url}
    with closing(sqlite3.connect(path)) as old:
        released = old.execute(
            "SELECT app, max(name) FROM django_migrations GROUP BY app"
        ).fetchall()
    script = f"""
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
MigrationExecutor(connection).migrate({released})
"""
    assert pokerweb("shell", "-c", script, env=env).returncode == 0
    with closing(sqlite3.connect(path)) as old, psycopg.connect(url) as new:
        tables = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE '%sequence'"
        for (table,) in old.execute(f"{tables} AND name != 'django_migrations'").fetchall():
            rows = old.execute(f"SELECT * FROM {table}")
            columns = [f'"{column[0]}"' for column in rows.description]
            with new.cursor().copy(f"COPY {table} ({', '.join(columns)}) FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
            if '"id"' in columns:
                new.execute(f"SELECT setval(pg_get_serial_sequence('{table}', 'id'), 10000)")


@contextmanager
def upgraded_site(release, how, folder):
    """Today's site, on the release's database or restored from its backup."""
    url = new_postgres() if how == "postgres" else ""
    if how != "backup":
        path = unpack_database(release, folder)
    if url:
        copy_to_postgres(path, f"{url}?options=-c%20timezone%3DUTC")
    with Site(folder, DATABASE_URL=url, **ENV) as site:
        if how == "backup":
            restored = pokerweb("restore", release / "backup.jsonl.gz", env=site.env)
            assert restored.returncode == 0, restored.stderr
        yield site
        assert "Traceback" not in site.output()


def returning(site, how, recorded, name):
    if (name, how) != ("member", "backup"):
        return Visitor.returning(site.url, recorded["visitors"][name]["cookies"])
    visitor = Visitor(site.url)  # a restore signs everyone out
    visitor.open("/accounts/sign-in/")
    visitor.open("/accounts/sign-in/", ACCOUNT)
    return visitor
