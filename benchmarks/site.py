"""The site in this process, on a data folder of its own, for timing whole pages."""

import atexit
import os
import shutil
import tempfile
from functools import cache

import django
from django.core.management import call_command
from django.test import Client

from pokerweb.warming import warm_pages


@cache
def _start() -> None:
    folder = tempfile.mkdtemp()
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    for name in ("DATABASE_URL", "REDIS_URL"):
        os.environ.pop(name, None)
    os.environ.update(POKERWEB_DATA_DIR=folder, DJANGO_SETTINGS_MODULE="pokerweb.settings")
    django.setup()
    call_command("migrate", verbosity=0)
    warm_pages()


def browser() -> Client:
    _start()
    return Client(headers={"host": "localhost"})


def open_page(client: Client, path: str) -> None:
    status = client.get(path).status_code
    assert status == 200, f"{path} gave {status}"
