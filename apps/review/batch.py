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
from apps.hands.work import is_importing
from apps.jobs.kinds import Json
from apps.jobs.models import BACKLOG_JOBS
from apps.jobs.store import recall_or_run, remember
from apps.review.counting import count_grades
from apps.review.drilling import stop_drilling
from apps.review.hand_work import IN_BULK, hand_work
from apps.review.models import DecisionQuerySet, DrilledMistake, RealDecision
from apps.review.planning import plan_hands
from apps.review.rows import UNGRADED, asked_of, grades_of, key_of
from pokermath.errors import InputError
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
    going = Tournament.objects.due()
    ready = going.filter(Exists(unplanned) | Exists(left.due()) | ~Exists(left))
    players = going.values_list("player", flat=True).distinct()
    return [player for player in players if ready.filter(player=player).exists()]


def count_faults() -> int:
    """Count the tournaments and decisions whose grading keeps failing."""
    going = Tournament.objects.filter(grading=Grading.GOING)
    failing = RealDecision.objects.exclude(retry_at=None)
    return going.exclude(retry_at=None).count() + failing.filter(tournament__in=going).count()


def work_left(player: int) -> Iterator[Json]:
    """List a player's next jobs: the newest tournament first, and in it the biggest pots.

    An import goes first, since the statistics wait for it.
    """
    # Never `.iterator()`: while its cursor is open, SQLite refuses this connection's writes.
    going = Tournament.objects.due().filter(player=player).newest_first()
    for pk in () if is_importing(player) else going.values_list("pk", flat=True):
        left = RealDecision.objects.waiting().filter(tournament=pk)
        if StoredHand.objects.filter(tournament=pk, is_planned=False).exists() or not left.exists():
            yield {"tournament": str(pk)}
        else:
            hands = StoredHand.objects.filter(pk__in=left.due().values("hand"))
            first = hands.order_by("-stake", "pk").values_list("pk", flat=True)[:BACKLOG_JOBS]
            yield from ({"hand": each} for each in first)


def plan_or_grade(inputs: Json) -> Iterator[Progress[None]]:
    """Plan some of a tournament's hands or grade one of them, unless that is no longer wanted."""
    going = Tournament.objects.due()
    if "hand" in inputs:
        wanted = RealDecision.objects.filter(tournament__in=going, hand__is_planned=True)
        same = wanted.waiting().due().filter(hand=inputs["hand"])
        if decision := same.select_related("hand", "tournament").first():
            same.update(tries=decision.tries + 1, retry_at=_retry_at(decision.tries + 1))
            yield from _grade(decision.tournament, decision.hand, decision.key)
            finish_if_done(decision.tournament)
    elif tournament := going.filter(pk=inputs["tournament"]).first():
        if tournament.hands.filter(is_planned=False).exists():
            _plan_or_put_off(tournament)
        finish_if_done(tournament)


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


def _grade(tournament: Tournament, stored: StoredHand, key: str) -> Iterator[Progress[None]]:
    own = RealDecision.objects.waiting().filter(hand=stored, key=key)
    looked, review = time.monotonic(), None
    try:
        run = tournament.run()
        if key_of(asked := asked_of(stored, run)) != key:  # its facts have changed, or its reader
            StoredHand.objects.filter(pk=stored.pk).update(is_planned=False)
            return
        for step in recall_or_run(work := hand_work(asked, IN_BULK)):
            review = step.best
            yield Progress(step.fraction, None)
            if time.monotonic() - looked > _LOOK_SECONDS:
                looked = time.monotonic()
                if not own.filter(tournament__grading=Grading.GOING).exists():
                    own.update(**_UNCLAIMED)
                    return
    except StoredHand.DoesNotExist:  # it was deleted meanwhile
        return
    except InputError as error:
        refused = UNGRADED | {"reason": str(error)[:200]}
        _save(stored, own, dict.fromkeys(own.values_list("move", flat=True), refused))
        return
    except GeneratorExit:  # it gave way to a visitor, which is no fault of its own
        own.update(**_UNCLAIMED)
        raise
    assert review
    remember(work, review)  # so that its replayer opens at once
    _save(stored, own, grades_of(asked, review, run.currency))
    logger.info("Hand %s is graded", stored.pk)


@transaction.atomic
def _save(stored: StoredHand, own: DecisionQuerySet, grades: dict[int, dict[str, Any]]) -> None:
    if not Tournament.objects.select_for_update().filter(pk=stored.tournament_id).first():
        return
    cleared = [move for move, fields in grades.items() if not fields["cost"]]
    stop_drilling(DrilledMistake.objects.filter(decision__in=own.filter(move__in=cleared)))
    for move, fields in grades.items():
        own.filter(move=move).update(**fields, **_UNCLAIMED)
    count_grades([stored.pk])


@transaction.atomic
def finish_if_done(tournament: Tournament) -> None:
    locked = Tournament.objects.select_for_update().filter(pk=tournament.pk, grading=Grading.GOING)
    if locked.first() and not (
        tournament.hands.filter(is_planned=False).exists()
        or tournament.decisions.waiting().exists()
    ):
        locked.update(grading=Grading.DONE)
