"""How much memory this process may use, which in a container is less than the machine has."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import psutil


def memory_bytes(root: Path = Path("/")) -> int:
    return min([psutil.virtual_memory().total, *_memory_limits(root)])


def _memory_limits(root: Path) -> Iterator[int]:
    """Of its control groups, in either version, and of those above them. Only Linux has any."""
    listing = root / "proc/self/cgroup"
    for line in listing.read_text().splitlines() if listing.exists() else ():
        _, controllers, group = line.split(":", 2)
        if controllers not in ("", "memory"):
            continue
        name = "memory.limit_in_bytes" if controllers else "memory.max"
        own = Path(group.lstrip("/"))
        for folder in (own, *own.parents):
            with suppress(OSError, ValueError):  # a container sees only some; "max" is no limit
                yield int((root / "sys/fs/cgroup" / controllers / folder / name).read_text())
