"""Importing with real processes: a watcher beside a room that writes, and a server that is killed."""

import re
import sqlite3
from contextlib import closing

import pytest

from tests.engine.hands import stars_hand
from tests.live.visitor import Visitor
from tests.programs import POKERWEB, Program, Site, copy_migrated_sqlite, pokerweb, wait_for


@pytest.mark.long
def test_a_watcher_takes_hands_as_a_room_writes_them(tmp_path):
    env, folder = {"POKERWEB_DATA_DIR": str(tmp_path), "DATABASE_URL": ""}, tmp_path / "room"
    copy_migrated_sqlite(tmp_path / "db.sqlite3")
    pokerweb("createsuperuser", "--noinput", "--username=ash", "--email=a@example.com", env=env)
    folder.mkdir()
    (file := folder / "table.txt").write_text(stars_hand(1) + stars_hand(2)[:300])
    command = [*POKERWEB, "import", folder, "--user", "ash", "--watch"]
    with Program(command, "Watching.*away from the table", env) as watcher:
        assert "Added 1 hand.\n" in watcher.output()
        with file.open("a") as room:
            room.write(stars_hand(2)[300:])
        wait_for(lambda: watcher.output().count("Added 1 hand.") == 2)
        (folder / "April").mkdir()
        (folder / "April" / "other.txt").write_text(stars_hand(3) + stars_hand(4))
        wait_for(lambda: "Added 2 hands." in watcher.output())
        assert "Skipped" not in watcher.output()


@pytest.mark.long
def test_a_killed_server_finishes_its_import(tmp_path):
    text, env = "".join(map(stars_hand, range(1, 4001))), {"DATABASE_URL": ""}
    with Site(tmp_path, POKERWEB_JOB_SILENCE_SECONDS="2", **env) as site:
        visitor = Visitor(site.url)
        visitor.open("/review/")
        assert "of 4,000 hands are imported" in visitor.open("/review/", {"text": text})
    with closing(sqlite3.connect(tmp_path / "db.sqlite3")) as database:
        assert database.execute("select count(*) from hands_importpart").fetchone()[0]
    with Site(tmp_path, POKERWEB_JOB_SILENCE_SECONDS="2", **env) as site:
        visitor = Visitor(site.url, visitor.cookies)
        report = wait_for(lambda: re.search(r"Added [^<]*", visitor.open("/review/")))
        assert report[0] == "Added 4,000 hands."
