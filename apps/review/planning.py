"""Making a row for each decision that is to be graded, and again when a tournament's facts change."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from django.db import transaction

from apps.hands.models import Grading, StoredHand, Tournament
from apps.preflop.real_hands import game_in, turn_link
from apps.review.drilling import stop_drilling
from apps.review.models import DrilledMistake, RealDecision
from apps.review.words import move_label, story_before
from apps.trainer.models import depth_band
from pokermath.analysis.luck import expected_winnings
from pokermath.errors import InputError
from pokermath.histories.run import Run
from pokermath.histories.turns import turns_of
from pokermath.table.actions import ActionKind
from pokermath.table.positions import positions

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
        decisions = [each for stored in hands for each in _decisions_in(stored, run)]
        for stored in hands:
            stored.is_planned = True
            _note_luck(stored)
        with transaction.atomic():
            now = Tournament.objects.select_for_update().filter(pk=tournament.pk).first()
            is_same = now and (now.printed, now.typed) == (tournament.printed, tournament.typed)
            if now and is_same and now.hands.count() == len(run.milestones):
                _use_unit(now, run.unit)
                _replace_changed(now, hands, decisions)
                StoredHand.objects.bulk_update(hands, ["is_planned", "won", "expected", "luck"])


def _use_unit(tournament: Tournament, unit: str) -> None:
    """Costs in two units can't be added up, so all the old ones go at once."""
    if Tournament.objects.filter(pk=tournament.pk).exclude(unit=unit).update(unit=unit):
        stop_drilling(tournament, DrilledMistake.objects.filter(decision__tournament=tournament))
        tournament.decisions.all().delete()


def _replace_changed(
    tournament: Tournament, hands: list[StoredHand], new: list[RealDecision]
) -> None:
    """A decision's link holds its whole game. If that changes, its grade stands only until replaced."""
    planned = {(each.hand_id, each.move): each for each in new}
    changed, stale = [], []
    for old in RealDecision.objects.filter(hand__in=hands):
        now = planned.get((old.hand_id, old.move))
        if not now or now.link != old.link:
            changed.append(old.pk)
            if now and old.cost is not None and not now.reason:
                old.link, old.left, old.is_stale = now.link, now.left, True
                stale.append(old)
    stop_drilling(tournament, DrilledMistake.objects.filter(decision__in=changed))
    RealDecision.objects.filter(pk__in=set(changed) - {each.pk for each in stale}).delete()
    RealDecision.objects.bulk_update(stale, ["link", "left", "is_stale"])
    RealDecision.objects.bulk_create(new, ignore_conflicts=True)


def _note_luck(stored: StoredHand) -> None:
    hand = stored.hand
    if (
        stored.expected is None
        and (expected := expected_winnings(hand, hand.hero or 0)) is not None
    ):
        stored.won, stored.expected = hand.players[hand.hero or 0].taken_home, expected
        stored.luck = (stored.won - expected) / hand.big_blind


def _decisions_in(stored: StoredHand, run: Run) -> Iterator[RealDecision]:
    hand = stored.hand
    hero = hand.hero or 0
    for turn in turns_of(hand, hero):
        link, reason = "", turn.reason
        try:
            if turn.line:
                link = turn_link(run, hand, turn, game_in(run, hand, turn), run.currency)
        except InputError as error:
            reason = str(error)[:200]
        yield RealDecision(
            tournament_id=stored.tournament_id,
            hand=stored,
            move=turn.move,
            left=run.left.at(hand) if run.is_in_money else 0,
            cards=hand.players[hero].cards,
            position=positions(len(hand.players))[hero],
            depth=turn.depth,
            depth_band=depth_band(turn.depth),
            before=story_before(hand, turn.move)[:200],
            played=move_label(hand, turn.move)[:30],
            is_a_fold=hand.preflop[turn.move].action.kind == ActionKind.FOLD,
            link=link,
            reason=reason,
        )
