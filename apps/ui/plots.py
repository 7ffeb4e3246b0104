"""Line plots as SVG. Places are in percent, so a plot fills any width and its text stays legible."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import ceil, floor, log10


@dataclass(frozen=True)
class Series:
    name: str
    points: Sequence[tuple[float, float]]
    look: str = ""  # CSS classes


@dataclass(frozen=True)
class Axis:
    title: str
    low: float
    high: float
    ticks: Sequence[tuple[float, str]]

    @classmethod
    def over(cls, title: str, low: float, high: float, label: Callable[[float], str]) -> "Axis":
        """With a few round ticks that take in both ends."""
        rough = (high - low or 1) / 5
        power = 10.0 ** floor(log10(rough))
        step = next(power * size for size in (1, 2, 5, 10) if power * size >= rough)
        first = floor(low / step)
        ticks = [count * step for count in range(first, max(ceil(high / step), first + 1) + 1)]
        return cls(title, ticks[0], ticks[-1], [(tick, label(tick)) for tick in ticks])

    def place(self, value: float) -> float:
        return 100 * (value - self.low) / (self.high - self.low or 1)


@dataclass(frozen=True)
class Plot:
    """ui/plot.html draws it."""

    description: str
    across: Axis
    up: Axis
    series: Sequence[Series]

    @property
    def across_ticks(self) -> list[tuple[str, str]]:
        return [(f"{round(self.across.place(at), 2):g}%", label) for at, label in self.across.ticks]

    @property
    def up_ticks(self) -> list[tuple[str, str]]:
        return [(f"{round(100 - self.up.place(at), 2):g}%", label) for at, label in self.up.ticks]

    @property
    def lines(self) -> list[tuple[Series, str]]:
        return [(each, " ".join(self._point(*at) for at in each.points)) for each in self.series]

    @property
    def dots(self) -> list[list[str]]:
        dotted = (each for each in self.series if "dotted" in each.look)
        return [[*self._point(*at).split(","), each.look] for each in dotted for at in each.points]

    def _point(self, across: float, up: float) -> str:
        return f"{self.across.place(across):.1f},{100 - self.up.place(up):.1f}"
