"""Writing a backup, while the site runs."""

import gzip
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

import msgspec
from django.db import connection

from apps.operations.backups.rows import read_rows
from apps.operations.backups.schema import applied_migrations, carried_models, models_at

FORMAT, VERSION = "pokerweb backup", 2


def write_backup(file: IO[bytes]) -> int:
    """Returns the number of rows."""
    rows = 0
    with _snapshot(), gzip.open(file, "wb", compresslevel=6) as packed:
        migrations = applied_migrations()
        header = {"format": FORMAT, "version": VERSION, "migrations": migrations}
        packed.write(msgspec.json.encode(header) + b"\n")
        for model in carried_models(models_at(migrations)):
            for row in read_rows(model):
                packed.write(msgspec.json.encode(row) + b"\n")
                rows += 1
        packed.write(msgspec.json.encode({"rows": rows}) + b"\n")
    return rows


@contextmanager
def _snapshot() -> Iterator[None]:
    """One consistent view, which doesn't hold up the site's writes as SQLite's usual one would."""
    begin = (
        "BEGIN DEFERRED"
        if connection.vendor == "sqlite"
        else "BEGIN ISOLATION LEVEL REPEATABLE READ"
    )
    with connection.cursor() as cursor:
        cursor.execute(begin)
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def save_backup(path: Path) -> int:
    """It appears whole or not at all, and only its owner can read it: it has password hashes."""
    handle, draft = tempfile.mkstemp(dir=path.parent)
    try:
        with os.fdopen(handle, "wb") as file:
            rows = write_backup(file)
            file.flush()
            os.fsync(handle)
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)
    return rows
