import gzip
from pathlib import Path

from tests.live.visitor import Visitor
from tests.programs import Site, pokerweb, postgres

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
    while visitor.answer() < 12:
        pass
    passwords = dict.fromkeys(("password1", "password2"), ACCOUNT["password"])
    visitor.open("/accounts/sign-up/", {"username": "river", **passwords})
    edits = "Example.objects.filter(slug='heads-up').delete(); Example.objects.update(title='Zoë')"
    assert pokerweb("shell", "-c", edits, env=site.env).returncode == 0


def test_from_sqlite_to_postgres_and_never_by_halves(tmp_path):
    file = tmp_path / "backup.jsonl.gz"
    with Site(tmp_path / "old", DATABASE_URL="") as old:
        make_history(old)
        history = history_at(old)
        assert pokerweb("backup", file, env=old.env).returncode == 0

    with postgres() as database, Site(tmp_path / "new", DATABASE_URL=database) as new:
        assert "Restored" in pokerweb("restore", file, env=new.env).stdout
        assert (len(history), history_at(new)) == (12, history)
        assert new.request("/icm/examples/")[2].count("Zoë") == 8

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


def test_the_first_format_still_restores(tmp_path):
    with Site(tmp_path) as site:
        assert pokerweb("restore", FIRST_FORMAT, env=site.env).returncode == 0
        assert len(history_at(site)) == 12
