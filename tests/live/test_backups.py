import gzip
import json
from base64 import b64decode
from pathlib import Path

import pytest

from tests.live.visitor import Visitor
from tests.programs import Site, copy_migrated_sqlite, migrated_postgres, new_postgres, pokerweb

ACCOUNT = {"username": "river", "password": "flop-turn-99"}
# Made by the first release of the format, and never remade: later ones must still restore it.
FIRST_FORMAT = Path(__file__).parent / "backup-1.jsonl.gz"


def history_at(site):
    visitor = Visitor(site.url)
    visitor.open("/accounts/sign-in/")
    visitor.open("/accounts/sign-in/", ACCOUNT)
    return visitor.history()


def make_history(site):
    visitor = Visitor(site.url)
    visitor.start("stacks=9,5,14&prizes=65,35&length=endless")
    # A mistake takes a second step, to go on.
    assert any(visitor.answer() == 12 for _ in range(24))
    passwords = dict.fromkeys(("password1", "password2"), ACCOUNT["password"])
    visitor.open("/accounts/sign-up/", {"username": "river", **passwords})
    edits = "Example.objects.filter(slug='heads-up').delete(); Example.objects.update(title='Zoë')"
    assert pokerweb("shell", "-c", edits, env=site.env).returncode == 0


@pytest.mark.long
def test_from_sqlite_to_postgres_and_never_by_halves(tmp_path):
    file = tmp_path / "backup.jsonl.gz"
    with Site(tmp_path / "old", DATABASE_URL="") as old:
        make_history(old)
        history = history_at(old)
        assert pokerweb("backup", file, env=old.env).returncode == 0

    with Site(tmp_path / "new", DATABASE_URL=migrated_postgres()) as new:
        assert "Restored" in pokerweb("restore", file, env=new.env).stdout
        assert (len(history), history_at(new)) == (12, history)
        assert new.request("/icm/examples/")[2].count("Zoë") == 10

        visitor = Visitor(new.url)  # new rows don't collide with restored ones
        visitor.start("stack=10")
        assert visitor.answer() == 1
        assert "--replace" in pokerweb("restore", file, env=new.env).stderr
        lines = gzip.decompress(file.read_bytes()).splitlines(keepends=True)
        for damaged in (
            file.read_bytes()[:-20],
            gzip.compress(b"".join(lines[:-3] + lines[-1:])),
            b"text",
        ):
            (bad := tmp_path / "bad.gz").write_bytes(damaged)
            assert (
                "Nothing was changed" in pokerweb("restore", bad, "--replace", env=new.env).stderr
            )
        assert (history_at(new), len(visitor.history())) == (history, 1)
        assert pokerweb("backup", file, env=new.env).returncode == 0
        assert pokerweb("restore", file, "--replace", env=new.env).returncode == 0
        assert history_at(new) == history


@pytest.mark.long
def test_the_first_format_still_restores(tmp_path):
    with Site(tmp_path) as site:
        assert pokerweb("restore", FIRST_FORMAT, env=site.env).returncode == 0
        assert len(history_at(site)) == 12


# The site with one more app, whose second migration renames, moves and fills in data.
WITH_NOTES = "--settings=tests.live.notes.settings"
FIRST_NOTES = """
from django.db.migrations.loader import MigrationLoader
apps = MigrationLoader(None).project_state(("notes", "0001_initial")).apps
reader = apps.get_model("auth", "User").objects.create(username="river")
note = apps.get_model("notes", "Note").objects.create(data=bytes(range(256)))
note.readers.add(reader)
type(note).objects.update(written="2020-01-02T03:04:05.678901Z")
reader.user_permissions.add(apps.get_model("auth", "Permission").objects.get(codename="add_example"))
"""


def succeed(*arguments, env):
    done = pokerweb(*arguments, WITH_NOTES, env=env)
    assert done.returncode == 0, done.stderr


def fields_by_model(file):
    _, *rows, _ = map(json.loads, gzip.decompress(file.read_bytes()).splitlines())
    return {row["model"]: row["fields"] for row in rows}


@pytest.mark.long
def test_an_older_backup_is_migrated_and_then_moves_between_databases(tmp_path):
    old, from_postgres, from_sqlite = (tmp_path / f"{name}.gz" for name in "abc")
    env = {"POKERWEB_DATA_DIR": str(tmp_path / "old")}
    copy_migrated_sqlite(tmp_path / "old/db.sqlite3")
    succeed("migrate", "notes", "0001", env=env)
    succeed("shell", "-c", FIRST_NOTES, env=env)
    succeed("backup", old, env=env)
    assert "notes.note" in fields_by_model(old)

    on_postgres = {**env, "DATABASE_URL": new_postgres()}
    succeed("restore", old, env=on_postgres)
    succeed("backup", from_postgres, env=on_postgres)
    found = fields_by_model(from_postgres)
    assert found["notes.memo"] == {"written": "2020-01-02T03:04:05.678901Z", "readers": [1]}
    assert b64decode(found["notes.attachment"]["data"]) == bytes(range(256))
    assert found["auth.user"]["user_permissions"] == [["add_example", "icm", "example"]]

    succeed("restore", from_postgres, "--replace", env=env)
    succeed("backup", from_sqlite, env=env)
    assert gzip.decompress(from_sqlite.read_bytes()) == gzip.decompress(from_postgres.read_bytes())
    assert "a later release" in pokerweb("backup", old, env=env).stderr
