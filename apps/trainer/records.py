"""A history added up. Costs in different units are never added together."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, ClassVar

from django.db.models import Count, QuerySet, Sum

from apps.trainer.models import WRONG, Attempt


@dataclass(frozen=True)
class Record:
    UNITS: ClassVar = {"bb": " bb", "pool": "% of the prizes", "pot": "% of the pot"}

    unit: str
    hands: int
    wrong: int  # mistakes, and hands that timed out
    cost: float

    @classmethod
    def total(cls, unit: str, records: Iterable["Record"]) -> "Record":
        own = [record for record in records if record.unit == unit]
        return cls(
            unit,
            *(sum(getattr(each, name) for each in own) for name in ("hands", "wrong", "cost")),
        )

    @property
    def accuracy(self) -> float:
        return 1 - self.wrong / self.hands

    @property
    def counted(self) -> str:
        return "decisions" if self.unit == "pot" else "hands"

    @property
    def rate(self) -> float:
        """Of losing EV. Shares of different pots mean little added up, so they are averaged."""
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
    """In one query. For a player's attempts, an index covers it."""
    rows = (
        attempts.values_list("unit", *columns)
        .annotate(hands=Count("*"), wrong=Count("cost", WRONG), lost=Sum("cost"))
        .order_by("unit", *columns)
    )
    return [(tuple(row[1:-3]), Record(row[0], *row[-3:])) for row in rows]
