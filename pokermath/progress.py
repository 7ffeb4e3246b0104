"""Long calculations are generators of Progress. Whoever iterates decides when to stop."""

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Generic, TypeVar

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
