"""The stacks at other tables, drawn beside one's own table."""

from bisect import bisect_left
from dataclasses import dataclass
from statistics import median

from apps.ui.plots import Axis, Plot, Series
from apps.web.figures import short

_MOST_POINTS = 120


@dataclass(frozen=True)
class FieldPicture:
    stacks: tuple[float, ...]
    field: tuple[float, ...]
    prizes: tuple[float, ...]

    @property
    def paid(self) -> int:
        return len(self.prizes)

    @property
    def some_prizes(self) -> list[tuple[int, float]]:
        """By place, enough to show their shape."""
        places = sorted({1, 2, 9, self.paid})
        return [(place, self.prizes[place - 1]) for place in places if 0 < place <= self.paid]

    @property
    def players(self) -> int:
        return len(self.stacks) + len(self.field)

    @property
    def from_the_money(self) -> int:
        return max(self.players - self.paid, 0)

    @property
    def average(self) -> float:
        return (sum(self.stacks) + sum(self.field)) / self.players

    @property
    def middle(self) -> float:
        return median(self.stacks + self.field)

    @property
    def plot(self) -> Plot:
        rising = sorted(self.stacks + self.field)
        places = [*range(1, self.players, 1 + self.players // _MOST_POINTS), self.players]
        own = [(self.players - bisect_left(rising, stack), stack) for stack in self.stacks]
        up = Axis.over("Stack", 0, rising[-1], short)
        series = [
            Series("Everyone left", [(place, rising[-place]) for place in places], "call"),
            *(Series("", [point], "dotted") for point in own[:_MOST_POINTS]),
        ]
        if self.from_the_money:
            series.append(Series("Last paid", [(self.paid, 0), (self.paid, up.high)], "dashed"))
        return Plot(
            "Every stack, from the chip leader down. The dots are this table.",
            Axis.over("Place, by chips", 0, self.players, short),
            up,
            series,
        )
