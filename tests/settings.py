"""The real settings, with a data folder and database of the tests' own."""

import os
import tempfile

from tests.programs import ON_POSTGRES, shared_folder, shared_postgres

os.environ["POKERWEB_DATA_DIR"] = tempfile.mkdtemp(dir=shared_folder())
for _name in ("DATABASE_URL", "REDIS_URL"):
    os.environ.pop(_name, None)
if ON_POSTGRES:
    os.environ["DATABASE_URL"] = shared_postgres()
# Playwright keeps an event loop running, which Django takes for async code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"

from pokerweb.settings import *  # noqa: E402, F403

# Both are for speed, and the tests' live sites have the real ones.
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True  # or each test's client would list every static file
os.environ.pop("DATABASE_URL", None)
