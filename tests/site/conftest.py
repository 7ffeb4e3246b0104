import html
import re
import uuid

import pytest
from django.conf import settings
from django.contrib.contenttypes.models import ContentType
from django.core.cache import cache
from django.db import connection

from apps.trainer import rounds
from pokermath.warmup import warm_up
from tests.programs import ON_POSTGRES, copy_migrated_sqlite, migrated_postgres


@pytest.fixture(scope="session", autouse=True)
def _warm_engine():
    """As the server does. Compiling in a request would make quick work look slow."""
    warm_up()


def use_a_copy_of_the_migrated_database():
    connection.close()
    if ON_POSTGRES:
        name = migrated_postgres().rpartition("/")[2]
    else:
        copy_migrated_sqlite(name := settings.DATA_DIR / f"{uuid.uuid4()}.sqlite3")
    connection.settings_dict["NAME"] = name
    ContentType.objects.clear_cache()


@pytest.fixture(scope="session")
def _first_database():
    use_a_copy_of_the_migrated_database()


@pytest.fixture
def django_db_setup(request, _first_database):
    """A test outside a transaction ends by emptying every table, so the next needs a new copy."""
    yield
    marker = request.node.get_closest_marker("django_db")
    if marker and marker.kwargs.get("transaction"):
        use_a_copy_of_the_migrated_database()


@pytest.fixture(autouse=True)
def _database_and_empty_cache(db):
    cache.clear()


@pytest.fixture
def dispatched(monkeypatch):
    """The IDs of jobs handed to the thread pool, which the test then runs by itself."""
    job_ids = []
    monkeypatch.setattr("apps.jobs.threads.submit", job_ids.append)
    return job_ids


@pytest.fixture
def api(client):
    """The JSON of a tool, whose status must be as given."""

    def ask(tool, status=200, **fields):
        reply = client.get(f"/api/v1/{tool}/", fields)
        assert reply.status_code == status, reply.content
        return reply.json()

    return ask


@pytest.fixture
def refused(api):
    """The first message for each field that a tool refuses."""
    return lambda tool, **fields: {
        name: messages[0] for name, messages in api(tool, 400, **fields)["errors"].items()
    }


@pytest.fixture(autouse=True)
def _seeded_deals():
    rounds.chance.seed(0)


@pytest.fixture
def no_jobs(monkeypatch):
    monkeypatch.setattr("apps.jobs.answers.QUICK_SECONDS", 60)


@pytest.fixture(autouse=True)
def _patient(monkeypatch):
    """Or a busy machine would turn quick work into a job."""
    monkeypatch.setattr("apps.jobs.answers._PATIENCE_SECONDS", 60)


@pytest.fixture
def follow(client):
    """The page behind the link or the preset button that reads so, as without scripts."""

    def follow(page, label):
        links = re.findall(r'<a [^>]*?href="([^"]+)"[^>]*>(.*?)</a>', page.text)
        here = page.context["form"].address if 'name="preset"' in page.text else None
        for changes, text in re.findall(
            r'name="preset" value="([^"]+)"[^>]*>(.*?)</button>', page.text
        ):
            links.append((html.escape(here.changed(preset=html.unescape(changes)).link), text))
        address = next(to for to, text in links if re.sub("<.*?>", "", text).startswith(label))
        reply = client.get(html.unescape(address))
        assert reply.status_code == 200, reply.context["form"].errors
        return reply

    return follow
