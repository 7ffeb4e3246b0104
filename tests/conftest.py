import pytest

from tests.programs import Site


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The site as it runs with no settings."""
    with Site(tmp_path_factory.mktemp("site")) as running:
        yield running
        assert "Traceback" not in running.output()
        running.process.terminate()  # killed outright, it couldn't save its coverage
        running.process.wait()
