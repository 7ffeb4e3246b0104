"""What a tool tells the job system about a calculation of its own."""

import hashlib
import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, TypeVar

import msgspec

from pokermath.kernels.jit import engine_version
from pokermath.progress import Progress

Result = TypeVar("Result")
Json = dict[str, Any]

KINDS: dict[str, "Kind[Any]"] = {}


@dataclass(frozen=True)
class Kind(Generic[Result]):
    """A sort of calculation. Make it in a module that the app's `ready` imports, for workers."""

    name: str
    result_type: type[Result]  # a dataclass of plain values
    run: Callable[[Json], Iterator[Progress[Result]]]
    reply: Callable[[Result], Json]  # the result in the API's shape
    estimate_template: str  # shows `result` while the job runs

    def __post_init__(self) -> None:
        KINDS[self.name] = self

    def store(self, result: Result | None) -> Any:
        return msgspec.to_builtins(result)

    def load(self, stored: Any) -> Result | None:
        return None if stored is None else msgspec.convert(stored, self.result_type)


@dataclass(frozen=True)
class Work(Generic[Result]):
    """One calculation that a visitor asks for."""

    kind: Kind[Result]
    inputs: Json  # canonical: the same for any two requests that have the same answer
    seconds: float  # an estimate from counts
    run: Callable[[], Iterator[Progress[Result]]]  # as `kind.run(inputs)`, with nothing to re-read
    memory: int = 0  # bytes, if it needs much

    @cached_property
    def key(self) -> str:
        text = json.dumps([self.kind.name, engine_version(), self.inputs], sort_keys=True)
        return hashlib.sha256(text.encode()).hexdigest()
