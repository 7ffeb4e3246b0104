"""Dealing and grading. Each change to a round is conditional on its count, so none happens twice."""

import random
import time
from dataclasses import asdict, dataclass
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from apps.pushfold.solved import action_of, describe
from apps.trainer.models import RETRY_WAIT, Attempt, Review, Round
from apps.trainer.spots import solved_spot
from pokermath.cards.combos import CLASS_COMBOS, CLASS_COUNT, CLASS_NAMES, COMBO_NAMES
from pokermath.pushfold.drills import close_chances, deal_chances, effective_blinds, grade
from pokermath.pushfold.tree import Decision
from pokermath.table.table import positions

DEPTH_BANDS = {
    "up to 5 bb": 5,
    "5 to 8 bb": 8,
    "8 to 12 bb": 12,
    "12 to 17 bb": 17,
    "over 17 bb": 1e99,
}
# An answer sent in time may take this long to arrive.
_GRACE_SECONDS = 2
_OFTEN = 0.3

chance = random.Random()


@dataclass(frozen=True)
class Question:
    spot: int
    decision: str
    hand: str
    cards: str
    dealt: float  # by the server's clock


def question_of(round: Round) -> Question | None:
    return Question(**round.question) if round.question else None


def deal(round: Round) -> Question | None:
    """The next hand, or none if the round has run out."""
    if round.length and round.answered >= round.length:
        return None
    if round.mode == "review":
        review = Review.objects.filter(player=round.player_id).due().first()
        return _question(review.spot_id, review.decision, review.hand) if review else None
    spot_id, name, _ = chance.choices(round.targets, [weight for *_, weight in round.targets])[0]
    if round.hand and chance.random() < _OFTEN:
        return _question(spot_id, name, round.hand)
    spot = solved_spot(spot_id)
    chances = deal_chances(spot.strategies, Decision.named(name))
    if round.mode == "close":
        chances = close_chances(chances, spot.strategies[name])
    return _question(
        spot_id, name, CLASS_NAMES[chance.choices(range(CLASS_COUNT), chances.tolist())[0]]
    )


def _question(spot_id: int, decision: str, hand: str) -> Question:
    combo = chance.choice(CLASS_COMBOS[CLASS_NAMES.index(hand)].tolist())
    return Question(spot_id, decision, hand, COMBO_NAMES[combo], time.time())


def deal_next(round: Round) -> None:
    """Unless a hand is out already."""
    question = deal(round)
    waiting = Round.objects.filter(
        pk=round.pk, answered=round.answered, question__isnull=True, is_over=False
    )
    if question:
        waiting.update(question=asdict(question))
    else:
        waiting.update(is_over=True)


def answer(round: Round, number: int, choice: str) -> bool:
    """False if that hand isn't the one out. After a mistake, the next waits until it is asked for."""
    question = question_of(round)
    if not question or round.is_over or number != round.answered + 1:
        return False
    is_late = (
        bool(round.clock) and time.time() > question.dealt + (round.clock or 0) + _GRACE_SECONDS
    )
    attempt = _graded(round, question, number, choice == "play", is_late or choice == "timeout")
    with transaction.atomic():
        unanswered = Round.objects.filter(pk=round.pk, answered=number - 1, is_over=False)
        if not unanswered.update(answered=number, question=None):
            return False
        attempt.save()
        _schedule(attempt, in_review=round.mode == "review")
        round.answered = number
        if not (attempt.mistake or attempt.timed_out):
            deal_next(round)
    return True


def _graded(
    round: Round, question: Question, number: int, played: bool, timed_out: bool
) -> Attempt:
    spot, decision = solved_spot(question.spot), Decision.named(question.decision)
    table, played = spot.setup.table, played and not timed_out
    found = grade(
        table, decision, spot.strategies[decision.name], CLASS_NAMES.index(question.hand), played
    )
    depth = effective_blinds(table, decision)
    seats = "heads-up" if len(table.stacks) == 2 else f"{len(table.stacks)} players"
    return Attempt(
        player_id=round.player_id,
        round=round,
        number=number,
        spot_id=question.spot,
        decision=decision.name,
        situation=f"{describe(table, decision)}, {depth:.3g} bb, {seats}{', ICM' * bool(table.prizes)}",
        position=positions(len(table.stacks))[decision.seat],
        action=action_of(decision),
        depth=depth,
        depth_band=next(band for band, deepest in DEPTH_BANDS.items() if depth <= deepest),
        hand=question.hand,
        cards=question.cards,
        played=played,
        timed_out=timed_out,
        unit="pool" if table.prizes else "bb",
        mistake="" if found.is_right else "loose" if played else "tight",
        **asdict(found),
    )


def _schedule(attempt: Attempt, in_review: bool) -> None:
    which = {name: getattr(attempt, name) for name in ("player_id", "spot_id", "decision", "hand")}
    if attempt.mistake:
        due = timezone.now() + (RETRY_WAIT if in_review else timedelta())
        Review.objects.update_or_create(**which, defaults={"streak": 0, "due": due})
    elif in_review and (review := Review.objects.filter(**which).due().first()):
        review.pass_once()
