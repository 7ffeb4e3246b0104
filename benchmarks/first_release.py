"""The engine's first release as a peer, from git's history and in a process of its own."""

import atexit
import json
import subprocess
import sys
import tarfile
import tempfile
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import Any

COMMIT = "8908dfb"
_SERVE = """
import json, sys, pokermath
for line in sys.stdin:
    name, arguments, options = json.loads(line)
    getattr(pokermath, name)(*arguments, **options)
    print(flush=True)
"""


@cache
def _process() -> subprocess.Popen[str]:
    archive = subprocess.run(
        ["git", "archive", COMMIT, "pokermath"], capture_output=True, check=True
    )
    folder = Path(
        tempfile.gettempdir(), f"pokerweb-{COMMIT}"
    )  # a fixed path keeps its compiled code
    with tarfile.open(fileobj=BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
    pipes: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    process = subprocess.Popen([sys.executable, "-c", _SERVE], cwd=folder, text=True, **pipes)
    atexit.register(process.kill)
    return process


def call(name: str, *arguments: Any, **options: Any) -> None:
    """One of its public functions."""
    process = _process()
    print(json.dumps([name, arguments, options]), file=process.stdin, flush=True)
    if not (process.stdout and process.stdout.readline()):
        raise RuntimeError(f"{name} failed in {COMMIT}")
