"""A history added up. Costs in different units are never added together."""

from collections.abc import Iterable
from dataclasses import dataclass, fields
from typing import Any, ClassVar

from django.db.models import Count, Q, QuerySet, Sum

from apps.trainer.models import WRONG, Attempt


@dataclass(frozen=True)
class Record:
    UNITS: ClassVar = {"bb": " bb", "pool": "% of the prizes", "pot": "% of the pot"}

    unit: str
    hands: int  # that were answered in time. Accuracy and cost are of these alone
    wrong: int
    cost: float
    timed_out: int = 0
    timed_out_cost: float = 0.0  # of folding those hands

    @classmethod
    def total(cls, unit: str, records: Iterable["Record"]) -> "Record":
        own = [record for record in records if record.unit == unit]
        figures = [field.name for field in fields(cls) if field.name != "unit"]
        return cls(unit, *(sum(getattr(each, name) for each in own) for name in figures))

    @property
    def accuracy(self) -> float:
        return 1 - self.wrong / self.hands

    @property
    def counted(self) -> str:
        return "decisions" if self.unit == "pot" else "hands"

    @property
    def rate(self) -> float:
        """The rate of losing EV. Shares of different pots mean little added up, so it is their mean."""
        return self.cost / self.hands * (1 if self.unit == "pot" else 100)

    @property
    def rate_title(self) -> str:
        return "EV lost per decision" if self.unit == "pot" else "EV lost per 100 hands"

    @property
    def unit_text(self) -> str:
        return self.UNITS[self.unit]

    @property
    def title(self) -> str:
        return {"bb": "In chips", "pool": "Under ICM", "pot": "After the flop"}[self.unit]


def records_by(attempts: QuerySet[Attempt], *columns: str) -> list[tuple[tuple[Any, ...], Record]]:
    """Add attempts up by unit and these columns, in one query that an index covers for a player."""
    in_time, late = Q(timed_out=False), Q(timed_out=True)
    figures = {
        "hands": Count("cost", filter=in_time),
        "wrong": Count("cost", filter=WRONG),
        "lost": Sum("cost", filter=in_time, default=0.0),
        "late": Count("cost", filter=late),
        "lost_late": Sum("cost", filter=late, default=0.0),
    }
    rows = attempts.values_list("unit", *columns).annotate(**figures).order_by("unit", *columns)
    return [(tuple(row[: len(columns)]), Record(unit, *row[len(columns) :])) for unit, *row in rows]
