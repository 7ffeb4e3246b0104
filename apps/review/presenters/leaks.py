"""A leak in a player's real hands, in words."""

from dataclasses import dataclass

from django.urls import reverse

from apps.review.models import DecisionFactsQuerySet
from apps.web.figures import fixed, percent
from apps.web.links import Address, Fields
from pokermath.analysis.leaks import Comparison, Leak, leaks_in

WAYS = {True: "often", False: "seldom"}  # by `Leak.is_too_often`


@dataclass(frozen=True)
class LeakView:
    comparison: Comparison
    is_too_often: bool
    position: str
    hands: int  # that are graded
    fields: Fields  # of the search that it was found in

    @property
    def title(self) -> str:
        return f"You {self._deed} too {WAYS[self.is_too_often]}"

    @property
    def sentence(self) -> str:
        own, solver = (
            percent(each, 0) for each in (self.comparison.share, self.comparison.solvers_share)
        )
        return (
            f"You {self._deed} {own} of the time. In those same spots, with the same cards, the "
            f"solver does so {solver} of the time. That costs you {fixed(self.per_100, 1)} bb/100."
        )

    @property
    def advice(self) -> str:
        return f"{self._deed[0].upper()}{self._deed[1:]} {'less' if self.is_too_often else 'more'} often"

    @property
    def mistakes(self) -> int:
        return self.comparison.side(self.is_too_often).mistakes

    @property
    def per_100(self) -> float:
        return 100 * self.comparison.side(self.is_too_often).cost / max(self.hands, 1)

    @property
    def link(self) -> str:
        path = reverse("leak", args=[self.comparison.statistic.name, WAYS[self.is_too_often]])
        return Address(path, {**self.fields, "seat": self.position.lower()}).link

    @property
    def _deed(self) -> str:
        return self.comparison.statistic.deed + f" from the {self.position}" * bool(self.position)


def leak_views(decisions: DecisionFactsQuerySet, hands: int, fields: Fields) -> list[LeakView]:
    leaks: list[Leak] = leaks_in(decisions.alike(by="position"))
    return [
        LeakView(each.comparison, each.is_too_often, each.position, hands, fields) for each in leaks
    ]
