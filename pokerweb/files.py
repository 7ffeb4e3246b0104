"""The files that the settings depend on."""

import hashlib
import os
import secrets
import tempfile
from importlib.metadata import version
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent


def shipped_folder(name: str) -> Path:
    """A wheel has these folders inside the package, and a checkout beside it."""
    return _PACKAGE / name if (_PACKAGE / name).is_dir() else _PACKAGE.parent / name


def fingerprint(folder: Path, *packages: str) -> str:
    """It changes with the folder's files, and with the version of any of these packages."""
    digest = hashlib.sha256(" ".join(map(version, packages)).encode())
    for path in sorted(folder.rglob("*.*")):
        digest.update(path.read_bytes())
    return digest.hexdigest()[:10]


def secret_key(path: Path) -> str:
    """The key in this file, which is made the first time and readable by its owner alone."""
    if not path.exists():
        handle, draft = tempfile.mkstemp(dir=path.parent)
        try:
            with os.fdopen(handle, "w") as file:
                file.write(secrets.token_urlsafe(50))
            _publish(Path(draft), path)
        finally:
            Path(draft).unlink(missing_ok=True)
    return path.read_text().strip()


def _publish(draft: Path, path: Path) -> None:
    try:
        os.link(draft, path)  # whole or not at all, and only the first of two processes wins
    except FileExistsError:
        pass
    except OSError:  # a file system with no links
        draft.replace(path)
