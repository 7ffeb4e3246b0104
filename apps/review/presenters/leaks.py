"""Where real hands lose most, in big blinds so that tournaments can be added up."""

from dataclasses import dataclass

from django.db.models import Count, Sum

from apps.review.models import DecisionQuerySet
from apps.trainer.presenters.drills import where_of

_MOST = 6


@dataclass(frozen=True)
class RealLeak:
    mistake: str
    where: str  # `facing a raise at 12 to 17 bb`
    count: int
    cost: float


def leaks_in(decisions: DecisionQuerySet) -> list[RealLeak]:
    kinds = decisions.mistakes().values("mistake", "spot", "depth_band")
    worst = kinds.annotate(count=Count("pk"), lost=Sum("cost_in_blinds")).order_by("-lost")[:_MOST]
    return [
        RealLeak(
            row["mistake"],
            where_of({"spot": row["spot"], "depth_band": row["depth_band"]}),
            row["count"],
            row["lost"],
        )
        for row in worst
    ]
