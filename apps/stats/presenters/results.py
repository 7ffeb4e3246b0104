"""What a player's hands won, with and without all-in luck, and the EV that they lost."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from django.db.models import Count, F, Sum

from apps.review.presenters.tournament import thinned
from apps.stats.search import Found
from apps.ui.plots import Axis, Plot, Series
from apps.web.figures import short
from pokermath.analysis.statistics import Winnings

_MOST_DRAWN_SINGLY = 5000  # hands. With more, the plot has a point for each day


class Sums(NamedTuple):
    """Some hands added up, in big blinds."""

    hands: int = 0
    won: float = 0.0
    won_squares: float = 0.0
    adjusted: float = 0.0
    adjusted_squares: float = 0.0
    graded: int = 0
    lost: float = 0.0
    ungraded: int = 0  # decisions, in the graded hands

    @classmethod
    def of(cls, parts: Iterable["Sums"]) -> "Sums":
        return cls(*map(sum, zip(*parts, strict=True)))

    @property
    def winnings(self) -> Winnings:
        return Winnings(self.hands, self.won, self.won_squares)

    @property
    def adjusted_winnings(self) -> Winnings:
        return Winnings(self.hands, self.adjusted, self.adjusted_squares)

    @property
    def lost_per_100(self) -> float:
        return 100 * self.lost / max(self.graded, 1)


def month_of(day: int) -> date | None:
    return date.fromordinal(day).replace(day=1) if day else None


@dataclass(frozen=True)
class Results:
    found: Found

    @cached_property
    def days(self) -> dict[int, Sums]:
        rows = self.found.hands.values_list("day").annotate(
            hands=Count("*"),
            won_sum=Sum("won"),
            won_squares=Sum(F("won") * F("won")),
            adjusted_sum=Sum("adjusted"),
            adjusted_squares=Sum(F("adjusted") * F("adjusted")),
            graded=Count("lost"),
            lost_sum=Sum("lost", default=0),
            ungraded_sum=Sum("ungraded"),
        )
        return {day: Sums(*sums) for day, *sums in sorted(rows.order_by())}

    @cached_property
    def total(self) -> Sums:
        return Sums.of(self.days.values())

    @property
    def count(self) -> int:
        return self.total.hands

    @property
    def dates(self) -> list[date]:
        """Return the first day and the last, if they are known."""
        known = [date.fromordinal(day) for day in self.days if day]
        return sorted({*known[:1], *known[-1:]})

    @property
    def months(self) -> list[tuple[date | None, Sums]]:
        months = defaultdict(list)
        for day, sums in reversed(self.days.items()):
            months[month_of(day)].append(sums)
        return [(month, Sums.of(days)) for month, days in months.items()]

    @property
    def plot(self) -> Plot:
        steps = [(each.hands, each.won, each.adjusted, -each.lost) for each in self.days.values()]
        if self.count <= _MOST_DRAWN_SINGLY:
            rows = sorted(
                self.found.hands.values_list("day", "second", "pk", "won", "adjusted", "lost")
            )
            steps = [(1, won, adjusted, -(lost or 0.0)) for *_, won, adjusted, lost in rows]
        hands, *lines = ([*accumulate(each, initial=0)] for each in zip(*steps, strict=True))
        won, adjusted, lost = (thinned(list(zip(hands, line, strict=True))) for line in lines)
        return Plot(
            f"Your winnings, all-in adjusted winnings and EV lost, through {self.count:,} hands.",
            Axis.over("Hands, in the order played", 0, max(self.count, 5), short),
            Axis.over("Big blinds", min(map(min, lines)), max(map(max, lines)), short),
            [
                Series("Won", won),
                Series("All-in adjusted", adjusted, "plain dashed"),
                Series("EV lost", lost, "lost"),
            ],
        )
