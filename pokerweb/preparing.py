import sys

import django
from django.conf import settings
from django.core.management import call_command
from django.db import OperationalError, connection

from pokerweb.data_folder import refuse_folder
from pokerweb.warming import warm_engine


def prepare() -> None:
    """What must be done once before any process serves or works."""
    django.setup()

    from apps.operations.health import check_writes

    try:
        call_command("migrate", verbosity=0, skip_checks=True)
        check_writes()
    except OperationalError as error:
        if connection.vendor == "sqlite":
            refuse_folder(settings.DATA_DIR, error)
        sys.exit(f"Can't use the database of DATABASE_URL: {' '.join(str(error).split())}")
    warm_engine()
