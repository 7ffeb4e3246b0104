"""Dealing and grading. Each change to a round is conditional on its count, so none happens twice."""

import random
from contextlib import suppress
from dataclasses import asdict, replace
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from apps.players.models import Player
from apps.trainer.allowance import count_tables, has_filled_up, open_size
from apps.trainer.dealers import dealer_at
from apps.trainer.links import drill_link
from apps.trainer.models import MISSED_HANDS, RETRY_WAIT, Attempt, MissedHand, Question, Round
from apps.trainer.requests import Drill, LeakDrill, MissedHandsDrill
from apps.trainer.targets import Target, targets_of
from apps.trainer.work import UnsolvedError

# Until then, a round that has had no answer stands for a new one of its drill.
_STILL_NEW = timedelta(days=1)
_MOST_DEALS = 200  # in search of a hand that comes to a decision

chance = random.Random()


def question_of(round: Round) -> Question | None:
    return Question(**round.question) if round.question else None


def unplayed_round(player: Player, drill: Drill) -> Round | None:
    """Find a round of this drill that was just started, as by the first half of a double click."""
    new = Round.objects.filter(player=player, answered=0, created__gt=timezone.now() - _STILL_NEW)
    return new.filter(is_over=False, link=drill_link(drill)).first()


def start_round(player: Player, drill: Drill, title: str, address: str) -> Round | None:
    """Return None if the drill has nothing to deal. A table drill's solutions must be at hand."""
    targets = targets_of(drill, player)
    if isinstance(drill, LeakDrill) and not targets:
        return None
    round = round_of(drill, targets)
    round.player, round.title, round.address = player, title[:200], address
    round.size = open_size(round)
    with suppress(UnsolvedError):  # the round's page will see to it
        if not (question := deal(round)):
            return None
        round.question = asdict(question)
    with transaction.atomic():
        # The lock makes a player's starts take turns. Their history may just have been deleted.
        if not Player.objects.select_for_update().filter(pk=player.pk).first():
            return None
        if started := unplayed_round(player, drill):
            return started
        round.save(force_insert=True)
        count_tables(player.pk, address, {table_id for table_id, _, _ in targets})
    return round


def round_of(drill: Drill, targets: list[Target]) -> Round:
    """Return a round that isn't saved, and has no player yet."""
    options = drill.options
    mode = "close" if options.only_close else "real"
    return Round(
        link=drill_link(drill),
        targets=targets,
        mode=MISSED_HANDS if isinstance(drill, MissedHandsDrill) else mode,
        hand=options.often,
        length=options.length,
        clock=options.clock,
    )


def deal(round: Round) -> Question | None:
    """Return the next decision, or None if the round has run out. Its last hand is played out."""
    if _has_had_its_length(round):
        following = rest_of_last_hand(round)
        return following if isinstance(following, Question) else None
    if round.is_of_missed_hands:
        if not (missed := MissedHand.objects.filter(player=round.player_id).due().first()):
            return None
        again = dealer_at(missed.table_id).missed_hand(missed, chance)
        return replace(again, timed_out_before=missed.timed_out)
    last = round.attempt_set.filter(number=round.answered).first() if round.answered else None
    following = dealer_at(last.table_id).play_on(last, chance) if last else ""
    if isinstance(following, Question):
        return following
    question = new_hand(round, chance)
    return question and replace(question, last_ending=following)


def new_hand(round: Round, chance: random.Random) -> Question | None:
    weights = [weight for *_, weight in round.targets]
    for _ in range(_MOST_DEALS):
        table_id, name, _ = chance.choices(round.targets, weights)[0]
        if question := dealer_at(table_id).new_hand(round, table_id, name, chance):
            return question
    return None


def rest_of_last_hand(round: Round) -> Question | str:
    """Give the next decision of the hand that fills a round, or else say how that hand ended.

    The draw is seeded, so that the summary can tell the same ending whenever it is opened.
    """
    if round.is_of_missed_hands or not _has_had_its_length(round):
        return ""
    last = round.attempt_set.filter(number=round.answered).first()
    seeded = random.Random(f"{round.pk} {round.answered}")
    return dealer_at(last.table_id).play_on(last, seeded) if last else ""


def _has_had_its_length(round: Round) -> bool:
    return bool(round.length and round.answered >= round.length)


def deal_next(round: Round) -> None:
    """Deal, unless a hand is out. A round ends when it runs out of hands, or its player of room."""
    if round.is_over or round.question:
        return
    question = None if has_filled_up(round) else deal(round)
    waiting = Round.objects.filter(
        pk=round.pk, answered=round.answered, question__isnull=True, is_over=False
    )
    length = round.length and max(round.length, round.answered + 1)  # to finish the last hand
    if question and waiting.update(question=asdict(question), length=length):
        round.question, round.length = asdict(question), length
        return
    if not question:
        waiting.close()
    round.refresh_from_db()  # it has ended, or another request dealt first


def finish(round: Round) -> None:
    Round.objects.filter(pk=round.pk).close()
    round.refresh_from_db()


def answer(round: Round, number: int, choice: str) -> bool:
    """Record an answer, or return False if that hand isn't the one out.

    `choice` is the action's place among those offered, or `timeout`. After a wrong answer, the next
    hand waits until it is asked for.

    Only the browser knows how long a hand was in front of the player, so only it calls time.
    """
    question = question_of(round)
    if not question or round.is_over or number != round.answered + 1:
        return False
    posed = dealer_at(question.table).pose(question)
    timed_out = choice == "timeout" and bool(round.clock)
    if not timed_out and choice not in map(str, range(len(posed.words))):
        return False
    attempt = posed.attempt(0 if timed_out else int(choice))
    attempt.player_id, attempt.round = round.player_id, round
    attempt.number, attempt.timed_out = number, timed_out
    with transaction.atomic():
        unanswered = Round.objects.filter(pk=round.pk, answered=number - 1, is_over=False)
        if not unanswered.update(answered=number, question=None):
            return False
        attempt.save()
        _schedule(attempt)
    round.answered, round.question = number, None
    if not attempt.is_missed:  # outside the transaction, since the next street may need solving
        deal_next(round)
    return True


def _schedule(attempt: Attempt) -> None:
    """Bring a missed hand back, or put off one that came back and was answered rightly."""
    has_come_back = attempt.round.is_of_missed_hands
    which = {name: getattr(attempt, name) for name in ("player_id", "table_id", "decision")}
    which["hand"] = attempt.graded_hand
    if attempt.is_missed:
        due = timezone.now() + (RETRY_WAIT if has_come_back else timedelta())
        MissedHand.objects.bulk_create(
            [MissedHand(**which, due=due, timed_out=attempt.timed_out)],
            update_conflicts=True,
            unique_fields=["player", "table", "decision", "hand"],
            # A hand that was once answered wrongly stays among the wrong ones.
            update_fields=["streak", "due", *([] if attempt.timed_out else ["timed_out"])],
        )
    elif has_come_back and (missed := MissedHand.objects.filter(**which).due().first()):
        missed.pass_once()
