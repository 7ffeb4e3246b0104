"""A tournament's page: its totals, the hands that matter most, and the hero's stack through it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db.models import Count, F, Q, Sum

from apps.hands.facts_form import fields_of_facts
from apps.hands.models import Tournament
from apps.hands.presenters.facts import FactRow, fact_rows, last_payouts
from apps.review.models import WAITING, Comment, DecisionFacts
from apps.review.presenters.decisions import DecisionList
from apps.review.presenters.leaks import LeakView, leak_views
from apps.review.words import cost_text, what_is_lacking
from apps.ui.plots import Axis, Plot, Series
from apps.web.figures import count, short
from pokermath.analysis.grading import SEVERITIES
from pokermath.histories import sample
from pokermath.histories.played import STREETS
from pokermath.histories.run import Run
from pokermath.icm.lobby import scaled_down

_MOST_POINTS, _WORST_HANDS = 400, 5


def thinned(points: Sequence[tuple[float, float]]) -> list[tuple[float, float]]:
    """Return enough of a line's points to draw it, with the last among them."""
    return [*points[: -1 : 1 + len(points) // _MOST_POINTS], *points[-1:]]


@dataclass(frozen=True)
class TournamentReport:
    tournament: Tournament
    query: Mapping[str, str]  # the filters, as they came
    root: str  # the path of its page, which may be a shared one

    @cached_property
    def run(self) -> Run:
        return self.tournament.run()

    @property
    def facts(self) -> list[FactRow]:
        return fact_rows(self.run)

    @property
    def lacking(self) -> str:
        is_sample = self.tournament.name == sample.EVENT.name
        return "" if is_sample or self.run.facts.is_for_chips else what_is_lacking(self.run)

    @property
    def offer(self) -> dict[str, Any] | None:
        """The last payouts under this name, as the fields that would save them."""
        if self.run.facts.prizes or not (found := last_payouts(self.tournament)):
            return None
        fields = (
            fields_of_facts(self.tournament.typed_facts).dict() | fields_of_facts(found[1]).dict()
        )
        return {"text": found[0], "fields": fields}

    @property
    def is_scaled_down(self) -> bool:
        prizes, left = self.run.facts.prizes, self.run.left.at(self.run.first)
        return bool(prizes and self.run.is_in_money and scaled_down(prizes.value, left)[1] < left)

    @cached_property
    def totals(self) -> dict[str, Any]:
        return self.tournament.decisions.aggregate(
            graded=Count("cost"),
            real=Count("cost", filter=Q(is_routine=False)),
            lost_in_blinds=Sum("cost_in_blinds", default=0),
            **{name: Count("pk", Q(severity=name)) for name in SEVERITIES},
            **{name: Sum("cost_in_blinds", filter=Q(street=name), default=0) for name in STREETS},
            mistakes=Count("pk", Q(cost__gt=0)),
            lost=Sum("cost", default=0),
            waiting=Count("pk", WAITING),
            stale=Count("pk", Q(is_stale=True)),
            ungraded=Count("pk", ~Q(reason="")),
        )

    @property
    def lost(self) -> str:
        return cost_text(self.totals["lost"], self.tournament.unit)

    @property
    def lost_per_100(self) -> float:
        return float(100 * self.totals["lost_in_blinds"] / self.hand_count)

    @property
    def by_street(self) -> list[tuple[str, float, float]]:
        """Give each street's loss in bb/100, and as a share of the worst street's."""
        losses = [100 * self.totals[street] / self.hand_count for street in STREETS]
        return [
            (street, lost, lost / (max(losses) or 1))
            for street, lost in zip(STREETS, losses, strict=True)
        ]

    @property
    def share_right(self) -> float | None:
        """Routine folds are left out, since they would make anyone look accurate."""
        real = self.totals["real"]
        return 1 - self.totals["mistakes"] / real if real else None

    @property
    def severities(self) -> str:
        """Count the mistakes by rank, like `1 blunder, 3 inaccuracies`."""
        plurals = {"blunder": "blunders", "mistake": "mistakes", "inaccuracy": "inaccuracies"}
        counts = ((name, self.totals[name]) for name in SEVERITIES)
        return ", ".join(
            f"{count(n)} {name if n == 1 else plurals[name]}" for name, n in counts if n
        )

    @property
    def worst_hands(self) -> list[dict[str, Any]]:
        """Give the costliest hands, each with its costliest decision."""
        mistakes = self.tournament.decisions.mistakes()
        by_hand = mistakes.values_list("hand").annotate(lost=Sum("cost")).order_by("-lost", "hand")
        lost = dict(by_hand[:_WORST_HANDS])
        own = mistakes.filter(hand__in=lost).select_related("hand").order_by("cost")
        worst = {each.hand_id: each for each in own}
        return [
            self.decisions.row(worst[hand]) | {"lost": cost_text(cost, self.tournament.unit)}
            for hand, cost in lost.items()
            if hand in worst
        ]

    @cached_property
    def decisions(self) -> DecisionList:
        places = {pk: place for pk, (place, _) in self._stacks.items()}
        return DecisionList(self.tournament, self.query, places, self.root)

    @property
    def comments(self) -> list[tuple[int, Comment]]:
        """List the comments on its hands, each with its hand's place."""
        own = Comment.objects.filter(hand__tournament=self.tournament).select_related(
            "author__user"
        )
        placed = [
            (self._stacks[each.hand_id][0], each) for each in own if each.hand_id in self._stacks
        ]
        return sorted(placed, key=lambda each: each[0])

    @property
    def to_grade(self) -> int:
        return self.up_to_date + int(self.totals["waiting"])

    @property
    def up_to_date(self) -> int:
        return int(self.totals["graded"] - self.totals["stale"])

    @property
    def has_faults(self) -> bool:
        failing = self.tournament.decisions.exclude(retry_at=None)
        return bool(self.tournament.retry_at or failing.exists())

    @cached_property
    def reasons(self) -> list[tuple[str, int]]:
        ungraded = self.tournament.decisions.exclude(reason="").values_list("reason")
        return list(ungraded.annotate(count=Count("pk")).order_by("-count"))

    @property
    def worst_leak(self) -> LeakView | None:
        own = DecisionFacts.objects.filter(decision__tournament=self.tournament)
        fields = {"tournament": str(self.tournament.pk)}
        return next(iter(leak_views(own, self.hand_count, fields)), None)

    @cached_property
    def luck(self) -> dict[str, Any]:
        return self.tournament.hands.aggregate(
            count=Count("luck"),
            chips=Sum("won"),
            worth=Sum("expected"),
            blinds=Sum("luck"),
            over=Sum(F("won") - F("expected")),
        )

    @cached_property
    def _stacks(self) -> dict[int, tuple[int, float]]:
        """By hand: its number in order, and the hero's stack."""
        rows = self.tournament.hands.values_list("pk", "stack")
        return {pk: (place, stack) for place, (pk, stack) in enumerate(rows, 1)}

    @property
    def partial_hands(self) -> int:
        return self.tournament.hands.filter(original=None).count()

    @property
    def hand_count(self) -> int:
        return len(self._stacks)

    @property
    def mistakes_on_the_stack(self) -> list[tuple[int, float]]:
        missed = self.tournament.decisions.mistakes().values_list("hand", flat=True)
        return [self._stacks[hand] for hand in missed if hand in self._stacks]

    @property
    def plot(self) -> Plot:
        points, dots = list(self._stacks.values()), self.mistakes_on_the_stack
        return Plot(
            f"Your stack through {len(points)} hands, with {len(dots)} mistakes marked.",
            Axis.over("Hand", 0, max(len(points), 5), short),
            Axis.over("Big blinds", 0, max(stack for _, stack in points), short),
            [
                Series("", thinned(points)),
                Series("", dots, "dotted mistake"),
            ],
        )

    @property
    def bounties(self) -> list[str]:
        """How they are counted in the first hand, and in the last."""
        return [self.run.bounties_at(hand) for hand in (self.run.first, self.run.last)]

    @property
    def are_bounties_estimated(self) -> bool:
        is_stated = self.run.facts.bounty or any(each.bounty for each in self.run.first.players)
        return not is_stated

    @property
    def starting_bounty_in_chips(self) -> float:
        bounty = self.run.facts.starting_bounty or self.run.facts.bounty
        return self.run.chips_per_bounty_unit * bounty.value if bounty else 0.0
