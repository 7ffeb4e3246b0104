"""Restoring a backup. An older one is brought up to date by the migrations, and by nothing else."""

import gzip
import json
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import groupby
from pathlib import Path
from typing import IO, Any

from django.apps.registry import Apps
from django.contrib.auth.models import User
from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.core.management.color import no_style
from django.core.management.sql import emit_post_migrate_signal
from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.utils import ConnectionHandler

from apps.hands.models import Tournament
from apps.operations.backups.rows import Row, insert_rows
from apps.operations.backups.schema import (
    LaterReleaseError,
    Migrations,
    carried_models,
    latest_migrations,
    models_at,
)
from apps.operations.backups.writing import FORMAT, VERSION, write_backup
from apps.saved.models import Saved
from apps.trainer.models import Attempt

# Version 1 didn't record them.
_VERSION_1_MIGRATIONS = {
    "accounts": "0001_initial",
    "admin": "0003_logentry_add_action_flag_choices",
    "auth": "0012_alter_user_first_name_max_length",
    "contenttypes": "0002_remove_content_type_name",
    "icm": "0001_initial",
    "jobs": "0001_initial",
    "sessions": "0001_initial",
    "trainer": "0001_initial",
}


def has_data_to_lose() -> bool:
    return any(model.objects.exists() for model in (User, Attempt, Tournament, Saved))


def restore_backup(file: IO[bytes]) -> int:
    """Replace everything that a backup carries. Any error leaves the database as it was."""
    lines = map(json.loads, gzip.open(file))  # noqa: SIM115 (the caller closes the file)
    migrations = _read_header(next(lines, None))
    apps = models_at(migrations)
    if migrations == latest_migrations():
        with transaction.atomic():
            Session.objects.all().delete()  # a user's number may now be someone else's
            rows = _replace_rows(apps, lines)
            # Loads any examples that have been shipped since.
            emit_post_migrate_signal(verbosity=0, interactive=False, db=DEFAULT_DB_ALIAS)
        return rows

    with tempfile.TemporaryFile() as upgraded:
        with _scratch_database():
            MigrationExecutor(connections[DEFAULT_DB_ALIAS]).migrate(list(migrations.items()))
            with transaction.atomic():
                _replace_rows(apps, lines)
            call_command("migrate", verbosity=0)
            write_backup(upgraded)
        upgraded.seek(0)
        return restore_backup(upgraded)


def _read_header(header: Any) -> Migrations:
    if not isinstance(header, dict) or header.get("format") != FORMAT:
        raise ValueError("it isn't a pokerweb backup")
    if header["version"] > VERSION:
        raise LaterReleaseError
    return _VERSION_1_MIGRATIONS if header["version"] == 1 else dict(header["migrations"])


def _replace_rows(apps: Apps, lines: Iterator[Row]) -> int:
    models = {model._meta.label_lower: model for model in carried_models(apps)}
    for model in reversed(models.values()):
        model._base_manager.all().delete()
    rows, expected = 0, None
    for label, group in groupby(lines, lambda line: line.get("model")):
        if label is None:
            expected = next(group)["rows"]
        elif label in models:
            rows += insert_rows(models[label], group)
        else:
            raise ValueError(f"it has rows of {label}, which a backup doesn't carry")
    if rows != expected:
        raise ValueError("rows are missing from it")
    connection.check_constraints()
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), list(models.values())):
            cursor.execute(statement)
    return rows


@contextmanager
def _scratch_database() -> Iterator[None]:
    """An empty one stands in for the site's in this thread, so no migration can reach the site's."""
    own = connections[DEFAULT_DB_ALIAS]
    with tempfile.TemporaryDirectory() as folder:
        settings = {"ENGINE": "django.db.backends.sqlite3", "NAME": Path(folder, "db.sqlite3")}
        scratch = ConnectionHandler({DEFAULT_DB_ALIAS: settings})[DEFAULT_DB_ALIAS]
        connections[DEFAULT_DB_ALIAS] = scratch
        try:
            yield
        finally:
            connections[DEFAULT_DB_ALIAS] = own
            scratch.close()
