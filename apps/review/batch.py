"""Grading stored tournaments, a piece at a time. The rows say what is left to do."""

import logging
import time
from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from apps.jobs.background import LANES
from apps.jobs.kinds import Piece
from apps.jobs.store import recall, remember
from apps.pushfold.presenters.real_hand import marks_of
from apps.pushfold.presenters.study import options_at
from apps.pushfold.real_hands import turn_link
from apps.pushfold.words import mistake_of, spot_of
from apps.pushfold.work import preflop_work
from apps.review.models import Decision, Grading, StoredHand, Tournament
from apps.review.requests import Setup
from apps.review.words import move_label, story_before
from apps.trainer.models import depth_band
from pokermath.cards.combos import class_of_cards
from pokermath.cards.deck import read_cards
from pokermath.errors import InputError
from pokermath.histories.luck import expected_winnings
from pokermath.histories.turns import Turn, turns_of
from pokermath.preflop.game import PreflopGame
from pokermath.preflop.solution import PreflopSolution
from pokermath.preflop.verdicts import verdict_on
from pokermath.progress import Progress
from pokermath.table.actions import ActionKind
from pokermath.table.positions import positions

logger = logging.getLogger(__name__)

_PLANNED_AT_ONCE = 100  # hands
_QUICK_TRIES = 3
_FIRST_WAIT, _LONGEST_WAIT = timedelta(minutes=1), timedelta(hours=6)
_UNCLAIMED = {"lane": None, "tries": 0, "retry_at": None}
_LOOK_SECONDS = 0.25  # between looks for a Stop


def players_with_work() -> list[int]:
    """Leave out a tournament while all that it has left is waiting to be tried again."""
    left = Decision.objects.waiting().filter(tournament=OuterRef("pk"))
    unplanned = StoredHand.objects.filter(tournament=OuterRef("pk"), is_planned=False)
    going = Tournament.objects.due().filter(Exists(left.due()) | Exists(unplanned) | ~Exists(left))
    return list(going.values_list("player", flat=True).distinct())


def count_faults() -> int:
    """Count the tournaments and decisions whose grading keeps failing."""
    going = Tournament.objects.filter(grading=Grading.GOING)
    failing = Decision.objects.exclude(retry_at=None)
    return going.exclude(retry_at=None).count() + failing.filter(tournament__in=going).count()


def do_piece(owner: int, lane: int) -> Iterator[Progress[Piece]]:
    """Plan some hands or grade one decision, in the newest tournament that has any for this lane."""
    # Never `.iterator()`: while its cursor is open, SQLite refuses this connection's writes.
    going = Tournament.objects.due().filter(player=owner).order_by("-created")
    for pk in going.values_list("pk", flat=True):
        if not (tournament := going.filter(pk=pk).first()):
            continue
        if tournament.hands.filter(is_planned=False).exists():
            _plan_or_put_off(tournament)
        elif decision := _claim(tournament, lane):
            yield from _grade(decision)
        else:
            _finish_if_done(tournament)
            continue
        _finish_if_done(tournament)
        yield Progress(1.0, Piece(has_more=True))
        return
    yield Progress(1.0, Piece(has_more=False))


def _plan_or_put_off(tournament: Tournament) -> None:
    """A fault in one tournament mustn't hold up the player's others."""
    same = Tournament.objects.filter(pk=tournament.pk)
    try:
        _plan(tournament)
    except Exception:
        same.update(retry_at=timezone.now() + _FIRST_WAIT)
        raise
    same.exclude(retry_at=None).update(retry_at=None)


def setup_of(tournament: Tournament) -> Setup:
    first = tournament.hands.first()
    return tournament.setup.starting_at(first.hand) if first else tournament.setup


def game_of(decision: Decision, setup: Setup) -> tuple[PreflopGame, Turn]:
    hand = decision.hand.hand
    (turn,) = (each for each in turns_of(hand, hand.hero or 0) if each.move == decision.move)
    conditions = setup.conditions_at(hand, decision.left)
    return conditions.game_at(conditions.table_at(hand, lambda _: None), turn), turn


def _plan(tournament: Tournament) -> None:
    """The slow part is done before the lock, and thrown away if the tournament has changed."""
    setup, numbers = setup_of(tournament), list(tournament.hands.values_list("number", flat=True))
    try:
        counts = setup.players_left(numbers, lambda each: tournament.hands.get(number=each).hand)
    except StoredHand.DoesNotExist:  # it was deleted meanwhile
        return
    left = dict(zip(numbers, counts, strict=True))
    hands = list(tournament.hands.filter(is_planned=False)[:_PLANNED_AT_ONCE])
    decisions = [
        each
        for stored in hands
        for each in _decisions_in(stored, setup, left.get(stored.number, 0))
    ]
    for stored in hands:
        hand, stored.is_planned = stored.hand, True
        if (
            stored.expected is None
            and (expected := expected_winnings(hand, hand.hero or 0)) is not None
        ):
            stored.won, stored.expected = hand.players[hand.hero or 0].won, expected
            stored.luck = (stored.won - expected) / hand.big_blind
    with transaction.atomic():
        now = Tournament.objects.select_for_update().filter(pk=tournament.pk).first()
        if now and now.given == tournament.given and now.hands.count() == len(numbers):
            Decision.objects.bulk_create(decisions, ignore_conflicts=True)
            StoredHand.objects.bulk_update(hands, ["is_planned", "won", "expected", "luck"])


def _decisions_in(stored: StoredHand, setup: Setup, left: int) -> Iterator[Decision]:
    hand = stored.hand
    hero, conditions = hand.hero or 0, setup.conditions_at(hand, left)
    for turn in turns_of(hand, hero):
        link, reason = "", turn.reason
        try:
            if turn.line:
                game = conditions.game_at(conditions.table_at(hand, lambda _: None), turn)
                link = turn_link(hand, turn, game, conditions.currency)
        except InputError as error:
            reason = str(error)[:200]
        yield Decision(
            tournament_id=stored.tournament_id,
            hand=stored,
            move=turn.move,
            left=left,
            cards=hand.players[hero].cards,
            position=positions(len(hand.players))[hero],
            depth=turn.depth,
            depth_band=depth_band(turn.depth),
            before=story_before(hand, turn.move)[:200],
            played=move_label(hand, turn.move)[:30],
            is_a_fold=hand.preflop[turn.move].kind == ActionKind.FOLD,
            link=link,
            reason=reason,
        )


def _claim(tournament: Tournament, lane: int) -> Decision | None:
    """Hands that the hero played come first. A lane that was cut off finds its own claim again."""
    is_free = Q(lane=None) | Q(lane=lane) | Q(lane__gte=LANES)  # there may once have been more
    free = tournament.decisions.waiting().due().filter(is_free)
    while decision := free.select_related("hand", "tournament").order_by("is_a_fold", "pk").first():
        tries = decision.tries + 1
        if free.filter(pk=decision.pk).update(lane=lane, tries=tries, retry_at=_retry_at(tries)):
            return decision
    return None


def _retry_at(tries: int) -> datetime | None:
    """It is set before the solve, since a fault may kill the worker. Nothing is ever given up."""
    if tries < _QUICK_TRIES:
        return None
    wait: timedelta = _FIRST_WAIT * 2 ** min(tries - _QUICK_TRIES, 20)
    return timezone.now() + min(wait, _LONGEST_WAIT)


def _grade(decision: Decision) -> Iterator[Progress[Piece]]:
    own = Decision.objects.waiting().filter(pk=decision.pk)
    try:
        game, turn = game_of(decision, setup_of(decision.tournament))
        work, looked = preflop_work(game), time.monotonic()
        solution = recall(work)
        for step in () if solution else work.run():
            solution = step.best
            yield Progress(step.fraction, None)
            if time.monotonic() - looked > _LOOK_SECONDS:
                looked = time.monotonic()
                if not own.filter(tournament__grading=Grading.GOING).exists():
                    own.update(**_UNCLAIMED)
                    return
    except InputError as error:
        own.update(reason=str(error)[:200], **_UNCLAIMED)
        return
    except GeneratorExit:  # it gave way to a visitor, which is no fault of its own
        own.update(**_UNCLAIMED)
        raise
    assert solution
    columns = _graded(solution, turn, decision.cards)
    if own.update(**columns, **_UNCLAIMED):
        logger.info("Decision %s is graded", decision.pk)
    if columns["cost"]:  # it is the likeliest to be opened
        remember(work, solution)


def _graded(solution: PreflopSolution, turn: Turn, cards: str) -> dict[str, Any]:
    node, played = solution.game.tree.follow(turn.line)[-1]
    verdict = verdict_on(solution, node, class_of_cards(read_cards(cards)), played)
    options = options_at(node)
    return {
        "cost": verdict.cost,
        "cost_in_blinds": verdict.cost / solution.game.valuation.big_blind_worth,
        "played": options[played].label,
        "best": options[verdict.best].label,
        "spot": spot_of(node),
        "mistake": mistake_of(node, played, verdict.best) if verdict.cost else "",
        "marks": marks_of(verdict),
    }


@transaction.atomic
def _finish_if_done(tournament: Tournament) -> None:
    locked = Tournament.objects.select_for_update().filter(pk=tournament.pk, grading=Grading.GOING)
    if locked.first() and not (
        tournament.hands.filter(is_planned=False).exists()
        or tournament.decisions.waiting().exists()
    ):
        locked.update(grading=Grading.DONE)
