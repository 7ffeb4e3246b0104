import gc
from contextlib import suppress

import pytest

from tests.programs import Site, shared_postgres

# The files that take longest start first, so that no worker is left with one at the end.
SLOWEST_FIRST = (
    "tests/engine/test_solver_by_dealing.py",
    "tests/live/test_faults.py",
    "tests/released",
    "tests/live",
    "tests/browser",
)

gc.set_threshold(50_000)  # a worker holds every test, and the collector would keep walking them


def pytest_configure(config):
    """Start the one PostgreSQL server before xdist's workers, so that they all inherit it."""
    if config.getoption("numprocesses", None):
        with suppress(pytest.skip.Exception):  # each test that needs it will say so
            shared_postgres()


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: [not item.nodeid.startswith(path) for path in SLOWEST_FIRST])


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The site as it runs with no settings."""
    with Site(tmp_path_factory.mktemp("site")) as running:
        yield running
        assert "Traceback" not in running.output()
        running.process.terminate()  # killed outright, it couldn't save its coverage
        running.process.wait()
