import django
from django.core.management import call_command

from pokerweb.warming import warm_engine


def prepare() -> None:
    """What must be done once before any process serves or works."""
    django.setup()
    call_command("migrate", verbosity=0, skip_checks=True)
    warm_engine()
