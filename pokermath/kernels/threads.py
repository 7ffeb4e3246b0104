"""Spreading fixed chunks of work over threads. Their number changes no answer."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from contextvars import Context, ContextVar
from threading import get_ident
from typing import Generic, TypeVar

Chunk = TypeVar("Chunk")
Result = TypeVar("Result")
Space = TypeVar("Space")

MOST_THREADS = 32


class _Helpers:
    """One calculation's threads. Sharing them with another would halve the cores of both."""

    def __init__(self, count: Callable[[], int]) -> None:
        self.count = count
        self.pools: dict[int, ThreadPoolExecutor] = {}  # by their size

    def pool(self, threads: int) -> ThreadPoolExecutor:
        if threads not in self.pools:
            self.pools[threads] = ThreadPoolExecutor(threads, "helper")
        return self.pools[threads]


_helpers: ContextVar[_Helpers | None] = ContextVar("helpers", default=None)


@contextmanager
def using_threads(count: Callable[[], int]) -> Iterator[None]:
    """`count` is asked before each chunk, so a calculation can give cores back as it goes."""
    token = _helpers.set(helpers := _Helpers(count))
    try:
        yield
    finally:
        _helpers.reset(token)
        for pool in helpers.pools.values():
            pool.shutdown()


def thread_count() -> int:
    """Return how many threads the calculation may use just now."""
    helpers = _helpers.get()
    return min(helpers.count(), MOST_THREADS) if helpers else 1


class Spaces(Generic[Space]):
    """Working spaces for threads to borrow. There are only as many as were ever in use together."""

    def __init__(self) -> None:
        self._spare: dict[int, Space] = {}  # by the thread that had it last

    @contextmanager
    def borrow(self, make: Callable[[], Space]) -> Iterator[Space]:
        """A thread gets its last one back if that is free, since it is in that thread's cache."""
        try:
            space = self._spare.pop(get_ident(), None) or self._spare.popitem()[1]
        except KeyError:
            space = make()
        yield space
        self._spare[get_ident()] = space


def in_order(work: Callable[[Chunk], Result], chunks: Iterable[Chunk]) -> Iterator[Result]:
    """As `map`. It gains only where `work` is mostly in kernels, which release the GIL.

    The caller is one of the threads, since waking one takes as long as a small chunk does.
    """
    handed_out: deque[tuple[Chunk, Future[Result]]] = deque()
    try:
        for chunk in chunks:
            helpers, threads = _helpers.get(), thread_count()
            # Some wait their turn, so that a slow chunk doesn't leave the other threads idle.
            while len(handed_out) > 2 * threads * (threads > 1):
                yield _first_result(work, handed_out)
            if helpers and threads > 1:
                handed_out.append((chunk, helpers.pool(threads - 1).submit(work, chunk)))
            else:
                yield work(chunk)
        while handed_out:
            yield _first_result(work, handed_out)
    finally:
        wait([future for _, future in handed_out if not future.cancel()])


def _first_result(
    work: Callable[[Chunk], Result], handed_out: deque[tuple[Chunk, Future[Result]]]
) -> Result:
    """Take the first chunk's result. Until that is ready, work on any that no helper has begun."""
    for place in range(len(handed_out)):
        chunk, future = handed_out[place]
        if not handed_out[0][1].done() and future.cancel():
            here: Future[Result] = Future()
            here.set_result(Context().run(work, chunk))  # as on a helper, which has no helpers
            handed_out[place] = chunk, here
    return handed_out.popleft()[1].result()
