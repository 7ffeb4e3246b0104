"""Where real hands lose most, in big blinds so that tournaments can be added up."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from django.db.models import Count, Sum

from apps.review.models import DecisionQuerySet
from apps.trainer.presenters.drills import where_of

_MOST = 6
# A leak is a habit. It takes this many mistakes of one kind, in at least this share of the chances.
LEAST_MISTAKES, _LEAST_SHARE = 3, 0.05


@dataclass(frozen=True)
class RealLeak:
    mistake: str
    where: str  # `facing a raise at 12 to 17 bb`
    count: int
    chances: int  # real decisions in that spot
    cost: float


def leaks_in(decisions: DecisionQuerySet) -> list[RealLeak]:
    rows = decisions.graded().real().values("street", "spot", "depth_band", "mistake")
    chances: Counter[str] = Counter()
    counts: Counter[tuple[str, str]] = Counter()
    costs: dict[tuple[str, str], float] = defaultdict(float)
    for row in rows.annotate(count=Count("pk"), lost=Sum("cost_in_blinds")).order_by():
        # After the flop the street says more than the depth, and hands are too few for both.
        is_preflop = row["street"] == "preflop"
        when = {"depth_band": row["depth_band"]} if is_preflop else {"street": row["street"]}
        where = where_of({"spot": row["spot"], **when})
        chances[where] += row["count"]
        counts[row["mistake"], where] += row["count"] * bool(row["mistake"])
        costs[row["mistake"], where] += row["lost"] or 0
    leaks = [
        RealLeak(mistake, where, count, chances[where], costs[mistake, where])
        for (mistake, where), count in counts.items()
        if count >= max(LEAST_MISTAKES, _LEAST_SHARE * chances[where])
    ]
    return sorted(leaks, key=lambda leak: -leak.cost)[:_MOST]
