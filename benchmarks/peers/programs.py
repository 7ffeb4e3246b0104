"""Talking to a native peer, through a small program that answers one line with another."""

import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from subprocess import PIPE, Popen

Ask = Callable[[bytes], bytes]


@contextmanager
def running(name: str, program: str | None) -> Iterator[Ask | None]:
    """Start the program, or say why it is skipped. One process answers all, so it stays warm."""
    if not program or not shutil.which(program):
        why = f"{program} isn't a program" if program else f"no --{name.lower()} was given"
        print(f"| {name} is skipped, because {why} |  |  |  |  |")
        yield None
        return
    with Popen([program], stdin=PIPE, stdout=PIPE) as process:
        yield partial(_ask, name, process)


def _ask(name: str, process: Popen[bytes], line: bytes) -> bytes:
    assert process.stdin
    assert process.stdout
    process.stdin.write(line + b"\n")
    process.stdin.flush()
    if not (reply := process.stdout.readline()):
        raise SystemExit(f"{name} gave no answer to {line[:80].decode()}")
    return reply
