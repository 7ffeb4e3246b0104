"""What a backup must never be written over."""

from pathlib import Path

from django.conf import settings
from django.db import connection

_SQLITE_SUFFIXES = ("", "-wal", "-shm", "-journal")
_SQLITE_HEADER = b"SQLite format 3\0"


def precious_contents(path: Path) -> str | None:
    """What is at this path, in words, if it can't be replaced."""
    if _plain(path) in map(_plain, _own_files()):
        return "one of the site's own files"
    if path.exists() and not path.is_file():
        return "a folder or a device"
    # Such as that of a site with another data folder, or this one's by way of another mount.
    if _is_database(path.with_name(path.name.removesuffix("-wal").removesuffix("-shm"))):
        return "a database"
    return None


def _own_files() -> list[Path]:
    files = [settings.SECRET_KEY_FILE, settings.LOCK_FILE]
    if connection.vendor == "sqlite":
        database = Path(connection.settings_dict["NAME"]).resolve()
        files += [Path(f"{database}{suffix}") for suffix in _SQLITE_SUFFIXES]
    return files


def _plain(path: Path) -> str:
    return str(path.resolve()).casefold()  # macOS and Windows ignore case


def _is_database(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(len(_SQLITE_HEADER)) == _SQLITE_HEADER
