"""Making a row for each decision that is to be graded, and again when a tournament's facts change."""

from contextlib import suppress
from typing import Any

from django.db import transaction

from apps.hands.models import Grading, HandFacts, StoredHand, Tournament
from apps.review.counting import count_grades
from apps.review.drilling import stop_drilling
from apps.review.hand_work import HAND, hand_work
from apps.review.models import WAITING, DrilledMistake, RealDecision
from apps.review.rows import UNGRADED, asked_of, grades_of, key_of, rows_of
from pokermath.analysis.reviewed import HandToReview
from pokermath.analysis.reviewing import review_without_solving
from pokermath.errors import InputError
from pokermath.histories.played import PlayedHand
from pokermath.histories.run import Run

_PLANNED_AT_ONCE = 100  # hands


def plan_again(tournament: Tournament, **_: Any) -> None:
    """This runs under the tournament's lock. A decision whose game stays the same keeps its grade."""
    _use_unit(tournament, tournament.run().unit)
    tournament.hands.filter(is_planned=True).update(is_planned=False)
    Tournament.objects.filter(pk=tournament.pk).update(grading=Grading.GOING)


def plan_hands(tournament: Tournament) -> None:
    """The slow part is done before the lock, and thrown away if the tournament has changed."""
    with suppress(StoredHand.DoesNotExist):  # it was deleted meanwhile
        run = tournament.run()
        hands = list(tournament.hands.filter(is_planned=False)[:_PLANNED_AT_ONCE])
        settled = RealDecision.objects.filter(hand__in=hands).exclude(WAITING)
        keys = dict(settled.values_list("hand", "key"))
        decisions = [row for each in hands for row in _decisions_in(each, run, keys.get(each.pk))]
        with transaction.atomic():
            now = Tournament.objects.select_for_update().filter(pk=tournament.pk).first()
            is_same = now and (now.printed, now.typed) == (tournament.printed, tournament.typed)
            if now and is_same and now.hands.count() == len(run.milestones):
                _use_unit(now, run.unit)
                _replace_changed(hands, decisions)
                now.hands.filter(pk__in=[each.pk for each in hands]).update(is_planned=True)
                count_grades([each.pk for each in hands])


def _use_unit(tournament: Tournament, unit: str) -> None:
    """Costs in two units can't be added up, so all the old ones go at once."""
    if Tournament.objects.filter(pk=tournament.pk).exclude(unit=unit).update(unit=unit):
        stop_drilling(DrilledMistake.objects.filter(decision__tournament=tournament))
        tournament.decisions.all().delete()
        HandFacts.objects.filter(hand__tournament=tournament).update(lost=None, worst=0)


def _replace_changed(hands: list[StoredHand], new: list[RealDecision]) -> None:
    """A decision keeps its row. If its hand's game changes, its grade stands only until replaced."""
    planned = {(each.hand_id, each.move): each for each in new}
    gone, changed, other_games = [], [], []
    for old in RealDecision.objects.filter(hand__in=hands):
        if not (now := planned.pop((old.hand_id, old.move), None)):
            gone.append(old.pk)
        elif now.key != old.key:
            is_same_game = old.street == "preflop" and now.link == old.link
            if now.cost is None and not now.reason and old.cost is not None:
                for name in (*UNGRADED, "played", *["link"] * (not now.link)):
                    setattr(now, name, getattr(old, name))
                now.is_stale = True
            now.pk = old.pk
            changed.append(now)
            other_games += [old.pk] * (not is_same_game or now.cost == 0)
    stop_drilling(DrilledMistake.objects.filter(decision__in=gone + other_games))
    RealDecision.objects.filter(pk__in=gone).delete()
    fields = [each.name for each in RealDecision._meta.fields if not each.primary_key]
    RealDecision.objects.bulk_create(
        changed, update_conflicts=True, unique_fields=["id"], update_fields=fields
    )
    RealDecision.objects.bulk_create(planned.values(), ignore_conflicts=True)


def _decisions_in(stored: StoredHand, run: Run, graded_as: str | None) -> list[RealDecision]:
    """Grade a hand straight away if that takes no solving. `graded_as` is its rows' present key."""
    try:
        asked = asked_of(stored, run)
    except InputError as error:
        rows = rows_of(stored, run, HandToReview(PlayedHand.of(stored.hand)))
        for row in rows:
            row.reason, row.link, row.key = str(error)[:200], "", "refused"
        return rows
    rows = rows_of(stored, run, asked)
    if not rows or graded_as == key_of(asked):
        return rows
    if review := HAND.unpack(HAND.shipped(hand_work(asked).key)) or review_without_solving(asked):
        grades = grades_of(asked, review, run.currency)
        for row in rows:
            vars(row).update(grades[row.move])
    return rows
