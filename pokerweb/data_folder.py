"""Starting on a data folder: it must be writable, and only one embedded server may have it."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NoReturn

from filelock import FileLock, Timeout


def refuse_folder(folder: Path, cause: object) -> NoReturn:
    sys.exit(
        f"Can't write to the data folder {folder} ({cause}): free some space, "
        "let this user write there, or set POKERWEB_DATA_DIR to another."
    )


@contextmanager
def writing_to(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        refuse_folder(folder, error.strerror)


@contextmanager
def sole_server(lock_file: Path) -> Iterator[None]:
    """A second would migrate beside the first, and take its running jobs for abandoned ones.

    The system frees the lock however the process ends.
    """
    lock = FileLock(lock_file, blocking=False)
    with writing_to(lock_file.parent):
        try:
            lock.acquire()
        except Timeout:
            sys.exit(
                f"Another pokerweb is serving from {lock_file.parent}: "
                "stop it, or set POKERWEB_DATA_DIR to another folder."
            )
    try:
        yield
    finally:
        lock.release()
