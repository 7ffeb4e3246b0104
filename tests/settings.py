"""The real settings, with a data folder and database of the tests' own."""

import atexit
import os
import shutil
import tempfile

os.environ["POKERWEB_DATA_DIR"] = _folder = tempfile.mkdtemp(prefix="pokerweb-tests-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
for _name in ("DATABASE_URL", "REDIS_URL"):
    os.environ.pop(_name, None)
if os.environ.get("POKERWEB_TESTS_ON") == "postgres":
    from tests.programs import postgres

    _server = postgres()
    os.environ["DATABASE_URL"] = os.environ["POKERWEB_TESTS_POSTGRES"] = _server.__enter__()
    atexit.register(_server.__exit__, None, None, None)
# Playwright keeps an event loop running, which Django takes for async code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"

from pokerweb.settings import *  # noqa: E402, F403
from pokerweb.settings import DATA_DIR, DATABASES  # noqa: E402

PASSWORD_HASHERS = [
    "django.contrib.auth.hashers.MD5PasswordHasher"
]  # quick; live sites use the real one
# Threads can't share a database that is in memory.
if not os.environ.pop("DATABASE_URL", None):
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}
