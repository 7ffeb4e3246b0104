"""Copying hands' grades into the tables of facts, which the statistics and the search run over."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from apps.hands.models import SEARCHED, HandFacts
from apps.review.models import DecisionFacts, RealDecision
from pokermath.analysis.chances import chances_in
from pokermath.analysis.grading import SEVERITIES

SEVERITY_RANKS = {name: rank for rank, name in enumerate(("", *reversed(SEVERITIES)))}
_COPIED = [HandFacts._meta.get_field(name).attname for name in SEARCHED]  # type: ignore[union-attr]


def count_grades(hands: Sequence[int], **_: Any) -> None:
    """A hand counts as graded once none of its decisions waits. The caller holds its lock."""
    by_hand = defaultdict(list)
    for decision in RealDecision.objects.filter(hand__in=hands).defer("link", "marks"):
        by_hand[decision.hand_id].append(decision)
    counted: list[DecisionFacts] = []
    changed: dict[tuple[float | None, int, int], list[int]] = defaultdict(list)
    for facts in HandFacts.objects.filter(hand__in=hands).select_related("hand"):
        own, before = by_hand[facts.hand_id], _grade_of(facts)
        is_waiting = any(each.cost is None and not each.reason for each in own)
        facts.lost, facts.worst, facts.ungraded = None, 0, 0
        if not is_waiting and (own or facts.hand.is_planned):
            facts.lost = sum(each.cost_in_blinds or 0.0 for each in own)
            facts.worst = max((SEVERITY_RANKS[each.severity] for each in own), default=0)
            facts.ungraded = sum(each.cost is None for each in own)
            counted += _facts_of(own, facts)
        changed[_grade_of(facts)] += [facts.pk] * (_grade_of(facts) != before)
    for (lost, worst, ungraded), keys in changed.items():
        HandFacts.objects.filter(pk__in=keys).update(lost=lost, worst=worst, ungraded=ungraded)
    DecisionFacts.objects.filter(decision__hand__in=hands).delete()
    DecisionFacts.objects.bulk_create(counted)


def _grade_of(facts: HandFacts) -> tuple[float | None, int, int]:
    return facts.lost, facts.worst, facts.ungraded


def _facts_of(decisions: list[RealDecision], facts: HandFacts) -> list[DecisionFacts]:
    chances = chances_in(facts.hand.hand)
    return [
        DecisionFacts(
            **{name: getattr(facts, name) for name in _COPIED},
            decision=each,
            statistics=chances[each.move].statistics,
            played=chances[each.move].response,
            best=each.best_response,
            solver_calls=each.calls,
            solver_raises=each.raises,
            range_calls=each.range_calls,
            range_raises=each.range_raises,
            cost=each.cost_in_blinds or 0.0,
        )
        for each in decisions
        if each.best_response is not None and each.move < len(chances)
    ]
