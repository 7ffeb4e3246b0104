"""Grading stored tournaments, in background jobs. The rows say what is left to do."""

import logging
import time
from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone

from apps.hands.models import Grading, StoredHand, Tournament
from apps.jobs.kinds import Json
from apps.jobs.models import BACKLOG_JOBS
from apps.jobs.store import recall, remember
from apps.preflop.words import action_labels, marks_of, spot_of
from apps.preflop.work import preflop_work
from apps.review.drilling import stop_drilling
from apps.review.models import DrilledMistake, RealDecision
from apps.review.planning import plan_hands
from pokermath.analysis.screening import Judged, judge
from pokermath.cards.combos import class_of_cards
from pokermath.cards.deck import read_cards
from pokermath.errors import InputError
from pokermath.preflop.game import PreflopGame
from pokermath.preflop.solution import PreflopSolution
from pokermath.progress import Progress

logger = logging.getLogger(__name__)

_QUICK_TRIES = 3
_FIRST_WAIT, _LONGEST_WAIT = timedelta(minutes=1), timedelta(hours=6)
_UNCLAIMED = {"tries": 0, "retry_at": None}
_LOOK_SECONDS = 0.25  # between looks for a Stop


def players_with_work() -> list[int]:
    """Leave out a tournament while all that it has left is waiting to be tried again."""
    left = RealDecision.objects.waiting().filter(tournament=OuterRef("pk"))
    unplanned = StoredHand.objects.filter(tournament=OuterRef("pk"), is_planned=False)
    going = Tournament.objects.due().filter(Exists(left.due()) | Exists(unplanned) | ~Exists(left))
    return list(going.values_list("player", flat=True).distinct())


def count_faults() -> int:
    """Count the tournaments and decisions whose grading keeps failing."""
    going = Tournament.objects.filter(grading=Grading.GOING)
    failing = RealDecision.objects.exclude(retry_at=None)
    return going.exclude(retry_at=None).count() + failing.filter(tournament__in=going).count()


def work_left(player: int) -> Iterator[Json]:
    """List a player's next jobs: the newest tournament first, and in it the hands that they played."""
    # Never `.iterator()`: while its cursor is open, SQLite refuses this connection's writes.
    going = Tournament.objects.due().filter(player=player).order_by("-created")
    for pk in going.values_list("pk", flat=True):
        left = RealDecision.objects.waiting().filter(tournament=pk)
        if StoredHand.objects.filter(tournament=pk, is_planned=False).exists() or not left.exists():
            yield {"tournament": str(pk)}
        else:
            first = left.due().order_by("is_a_fold", "pk")[:BACKLOG_JOBS]
            yield from ({"decision": each} for each in first.values_list("pk", flat=True))


def plan_or_grade(inputs: Json) -> Iterator[Progress[None]]:
    """Plan some of a tournament's hands or grade one decision, unless that is no longer wanted."""
    going = Tournament.objects.due()
    if "decision" in inputs:
        wanted = RealDecision.objects.filter(tournament__in=going, hand__is_planned=True)
        same = wanted.waiting().due().filter(pk=inputs["decision"])
        if decision := same.select_related("hand", "tournament").first():
            same.update(tries=decision.tries + 1, retry_at=_retry_at(decision.tries + 1))
            yield from _grade(decision)
            _finish_if_done(decision.tournament)
    elif tournament := going.filter(pk=inputs["tournament"]).first():
        if tournament.hands.filter(is_planned=False).exists():
            _plan_or_put_off(tournament)
        _finish_if_done(tournament)


def _plan_or_put_off(tournament: Tournament) -> None:
    """A fault in one tournament mustn't hold up the player's others."""
    same = Tournament.objects.filter(pk=tournament.pk)
    try:
        plan_hands(tournament)
    except Exception:
        same.update(retry_at=timezone.now() + _FIRST_WAIT)
        raise
    same.exclude(retry_at=None).update(retry_at=None)


def _retry_at(tries: int) -> datetime | None:
    """It is set before the solve, since a fault may kill the worker. Nothing is ever given up."""
    if tries < _QUICK_TRIES:
        return None
    wait: timedelta = _FIRST_WAIT * 2 ** min(tries - _QUICK_TRIES, 20)
    return timezone.now() + min(wait, _LONGEST_WAIT)


def _grade(decision: RealDecision) -> Iterator[Progress[None]]:
    own = RealDecision.objects.waiting().filter(pk=decision.pk, link=decision.link)
    looked, judged = time.monotonic(), None
    try:
        game, turn = decision.game_and_turn(decision.tournament.run())
        hand = class_of_cards(read_cards(decision.cards))
        for step in judge(game, turn.line, hand, recall_or_solve):
            judged = step.best
            yield Progress(step.fraction, None)
            if time.monotonic() - looked > _LOOK_SECONDS:
                looked = time.monotonic()
                if not own.filter(tournament__grading=Grading.GOING).exists():
                    own.update(**_UNCLAIMED)
                    return
    except StoredHand.DoesNotExist:  # it was deleted meanwhile
        return
    except InputError as error:
        own.update(reason=str(error)[:200], cost=None, is_stale=False, **_UNCLAIMED)
        return
    except GeneratorExit:  # it gave way to a visitor, which is no fault of its own
        own.update(**_UNCLAIMED)
        raise
    assert judged
    if own.update(**_graded(judged), is_stale=False, **_UNCLAIMED):
        logger.info("Decision %s is graded", decision.pk)
    if judged.solution.game == game:  # it was a mistake or nearly one, so it is likely to be opened
        remember(preflop_work(game), judged.solution)
    if decision.is_stale and not judged.graded.cost:
        stop_drilling(decision.tournament, DrilledMistake.objects.filter(decision=decision))


def recall_or_solve(game: PreflopGame) -> Iterator[Progress[PreflopSolution]]:
    work = preflop_work(game)
    return iter([Progress(1.0, solution)]) if (solution := recall(work)) else work.run()


def _graded(judged: Judged) -> dict[str, Any]:
    graded, labels = judged.graded, action_labels(judged.node)
    return {
        "cost": graded.cost,
        "cost_in_blinds": graded.cost / judged.solution.game.valuation.big_blind_worth,
        "played": labels[graded.played],
        "best": labels[graded.best],
        "spot": spot_of(judged.node),
        "mistake": graded.mistake,
        "marks": marks_of(graded),
    }


@transaction.atomic
def _finish_if_done(tournament: Tournament) -> None:
    locked = Tournament.objects.select_for_update().filter(pk=tournament.pk, grading=Grading.GOING)
    if locked.first() and not (
        tournament.hands.filter(is_planned=False).exists()
        or tournament.decisions.waiting().exists()
    ):
        locked.update(grading=Grading.DONE)
