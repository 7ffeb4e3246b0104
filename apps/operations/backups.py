"""Backups: gzipped JSON lines, which either database can restore. docs/deployment.md has the format."""

import gzip
import json
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import groupby, islice
from pathlib import Path
from typing import IO, Any

import msgspec
from django.apps import apps
from django.contrib.sessions.models import Session
from django.core import serializers
from django.core.management.color import no_style
from django.db import connection, transaction

FORMAT, VERSION = "pokerweb backup", 1
# Each comes after those that it refers to.
_LABELS = (
    *("auth.group", "auth.user", "icm.example", "icm.shippedexample"),
    *("trainer.player", "trainer.spot", "trainer.round", "trainer.attempt", "trainer.review"),
)
_BATCH = 500


def write_backup(file: IO[bytes]) -> int:
    """Returns the number of rows."""
    rows = 0
    with _snapshot(), gzip.open(file, "wb", compresslevel=6) as packed:
        packed.write(msgspec.json.encode({"format": FORMAT, "version": VERSION}) + b"\n")
        for label in _LABELS:
            objects = apps.get_model(label).objects.order_by("pk").iterator(_BATCH)
            while batch := list(islice(objects, _BATCH)):
                for row in _serialise(label, batch):
                    packed.write(msgspec.json.encode(row) + b"\n")
                rows += len(batch)
        packed.write(msgspec.json.encode({"rows": rows}) + b"\n")
    return rows


def _serialise(label: str, batch: list[Any]) -> Any:
    # A permission's number differs from one database to the next, and its name doesn't.
    return serializers.serialize(
        "python", batch, use_natural_foreign_keys=label.startswith("auth.")
    )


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


def has_data_to_lose() -> bool:
    return any(apps.get_model(label).objects.exists() for label in ("auth.user", "trainer.attempt"))


@transaction.atomic
def restore_backup(file: IO[bytes]) -> int:
    """Replace everything that a backup carries. Any error leaves the database as it was."""
    lines = map(json.loads, gzip.open(file))  # noqa: SIM115 (the caller closes the file)
    header = next(lines, None)
    if not isinstance(header, dict) or header.get("format") != FORMAT:
        raise ValueError("it isn't a pokerweb backup")
    if header["version"] > VERSION:
        raise ValueError("a later release of pokerweb made it")

    Session.objects.all().delete()  # a user's number may now be someone else's
    for label in reversed(_LABELS):
        apps.get_model(label).objects.all().delete()
    rows, expected = 0, None
    for label, group in groupby(lines, lambda row: row.get("model")):
        if label is None:
            expected = next(group)["rows"]
        elif label not in _LABELS:
            raise ValueError(f"it has rows of {label}, which a backup doesn't carry")
        while label and (batch := list(islice(group, _BATCH))):
            _insert(label, batch)
            rows += len(batch)
    if rows != expected:
        raise ValueError("rows are missing from it")
    connection.check_constraints()
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(
            no_style(), list(map(apps.get_model, _LABELS))
        ):
            cursor.execute(statement)
    return rows


def _insert(label: str, batch: list[Any]) -> None:
    found = list(serializers.deserialize("python", batch))
    if label.startswith("auth."):  # these have groups and permissions too
        for each in found:
            each.save()
    else:
        apps.get_model(label).objects.bulk_create([each.object for each in found])
