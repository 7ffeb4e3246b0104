from pokerweb.settings import *  # noqa: F403
from pokerweb.settings import INSTALLED_APPS

INSTALLED_APPS = [*INSTALLED_APPS, "tests.live.notes"]
