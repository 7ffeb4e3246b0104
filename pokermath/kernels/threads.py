"""Spreading fixed chunks of work over threads. Their number changes no answer."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from typing import TypeVar

Chunk = TypeVar("Chunk")
Result = TypeVar("Result")

MOST_THREADS = 32

_allowed: ContextVar[Callable[[], int]] = ContextVar("threads", default=lambda: 1)


@contextmanager
def using_threads(count: Callable[[], int]) -> Iterator[None]:
    """`count` is asked before each chunk, so a calculation can give cores back as it goes."""
    token = _allowed.set(count)
    try:
        yield
    finally:
        _allowed.reset(token)


def in_order(work: Callable[[Chunk], Result], chunks: Iterable[Chunk]) -> Iterator[Result]:
    """As `map`. It gains only where `work` is mostly in kernels, which release the GIL."""
    running: deque[Future[Result]] = deque()
    try:
        for chunk in chunks:
            threads = min(_allowed.get()(), MOST_THREADS)
            # One more waits its turn, so that a slow chunk doesn't leave the other threads idle.
            while len(running) > threads * (threads > 1):
                yield running.popleft().result()
            if threads > 1:
                running.append(_pool(threads).submit(work, chunk))
            else:
                yield work(chunk)
        while running:
            yield running.popleft().result()
    finally:
        wait([future for future in running if not future.cancel()])


@cache
def _pool(threads: int) -> ThreadPoolExecutor:
    return ThreadPoolExecutor(threads, "helper")
