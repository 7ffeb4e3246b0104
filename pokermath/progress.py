"""Long calculations are generators of Progress. Whoever iterates decides when to stop."""

from collections import deque
from collections.abc import Generator, Iterable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

Result = TypeVar("Result")


@dataclass(frozen=True)
class Progress(Generic[Result]):
    """How far a calculation is, and its best answer so far. The last one holds the result."""

    fraction: float
    best: Result | None


def finish(steps: Iterable[Progress[Result]]) -> Result:
    """Run a calculation to its end."""
    result = deque(steps, maxlen=1)[0].best
    assert result is not None, "a calculation ends on its result"
    return result


def as_part(
    steps: Iterable[Progress[Result]], start: float, end: float
) -> Generator[Progress[Any], None, Result]:
    """Run one part of a longer calculation, and return its result. It never reports the end."""
    result = None
    for step in steps:
        result = step.best
        yield Progress(0.99 * (start + (end - start) * step.fraction), None)
    assert result is not None, "a calculation ends on its result"
    return result
