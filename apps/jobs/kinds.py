"""What a tool tells the job system about a calculation of its own."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any, Generic, TypeVar

from pokermath import storing
from pokermath.progress import Progress

Result = TypeVar("Result")
Json = dict[str, Any]

KINDS: dict[str, "Kind[Any]"] = {}


@dataclass(frozen=True)
class Backlog:
    """Work that goes on with nobody watching, as background jobs of a few seconds each.

    The tool's own rows say what is left to do, and each job writes its result into them. So a job
    that is lost or fails is simply listed again, and after a restore the work carries on.
    """

    players: Callable[[], Iterable[int]]  # those who have work left, or 0 for the site's own
    inputs: Callable[[int], Iterable[Json]]  # of each job that a player has left, in order


@dataclass(frozen=True)
class Kind(Generic[Result]):
    """A sort of calculation. Make it in the app's work.py, which every process imports."""

    name: str
    version: int  # of its model: raised by hand when a change gives any inputs another answer
    result_type: type[Result]  # a dataclass of plain values and arrays
    run: Callable[[Json], Iterator[Progress[Result]]]
    reply: Callable[..., Json]  # the result in the API's shape, given its work's `reply_options`
    estimate_template: str  # shows `result` while the job runs
    shipped: Callable[[str], bytes | None] = lambda _: None  # a packed result, by its work's key
    title: Callable[[Json], str] = lambda _: "A calculation"  # for a visitor, from its inputs
    backlog: Backlog | None = None  # if no visitor has to ask for its jobs
    is_browsed_widely: bool = False  # so that the last few results are worth keeping unpacked

    def __post_init__(self) -> None:
        KINDS[self.name] = self

    def pack(self, result: Result | None) -> bytes | None:
        return None if result is None else storing.pack(result)

    def unpack(self, packed: bytes | memoryview | None) -> Result | None:
        if packed is None:
            return None
        return (_unpack_again if self.is_browsed_widely else storing.unpack)(
            bytes(packed), self.result_type
        )


_unpack_again: Callable[[bytes, Any], Any] = lru_cache(maxsize=6)(storing.unpack)


@dataclass(frozen=True)
class Work(Generic[Result]):
    """One calculation that a visitor asks for."""

    kind: Kind[Result]
    # Canonical: the same for any two requests that have the same answer. An option that is added
    # later is left out at its default, so that the keys of stored results stay as they are.
    inputs: Json
    seconds: float  # an estimate from counts
    run: Callable[[], Iterator[Progress[Result]]]  # as `kind.run(inputs)`, with nothing to re-read
    memory: int = 0  # bytes, if it needs much
    reply_options: Json = field(default_factory=dict)  # which part of the result is wanted
    oldest_version: Callable[[], int] = lambda: 1  # whose answer was to this same game

    @cached_property
    def key(self) -> str:
        return storing.key_of(self.kind.name, self.inputs)
