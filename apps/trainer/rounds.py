"""Dealing and grading. Each change to a round is conditional on its count, so none happens twice."""

import random
import time
from contextlib import suppress
from dataclasses import asdict, dataclass
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from apps.pushfold.presenters.words import action_words, all_in_word, describe
from apps.trainer.models import RETRY_WAIT, Attempt, GradedChoice, Player, Review, Round
from apps.trainer.requests import Drill, LeakDrill, ReviewDrill, TableDrill
from apps.trainer.targets import Target, leak_targets, table_targets
from apps.trainer.work import UnsolvedError, game_at, solution_at
from pokermath.cards.combos import CLASS_COMBOS, CLASS_COUNT, CLASS_NAMES, COMBO_NAMES
from pokermath.grading import grade
from pokermath.preflop.dealt_hands import close_chances, deal_chances
from pokermath.preflop.tree import PreflopNode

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
    table: int
    decision: str
    hand: str
    cards: str
    dealt: float  # by the server's clock


def question_of(round: Round) -> Question | None:
    return Question(**round.question) if round.question else None


def start_round(player: Player, drill: Drill, title: str, link: str) -> Round | None:
    """None for a leak that the player doesn't have. A table drill's solutions must be at hand."""
    targets: list[Target] = []
    if isinstance(drill, TableDrill):
        targets = table_targets(drill)
    elif isinstance(drill, LeakDrill) and not (targets := leak_targets(drill, player)):
        return None
    options = drill.options
    round = Round.objects.create(
        player=player,
        title=title[:200],
        link=link,
        targets=targets,
        mode="review"
        if isinstance(drill, ReviewDrill)
        else "close"
        if options.only_close
        else "real",
        hand=options.often,
        length=options.length,
        clock=options.clock,
    )
    with suppress(UnsolvedError):  # the round's page will see to it
        deal_next(round)
    return round


def deal(round: Round) -> Question | None:
    """The next hand, or none if the round has run out."""
    if round.length and round.answered >= round.length:
        return None
    if round.mode == "review":
        review = Review.objects.filter(player=round.player_id).due().first()
        return _question(review.table_id, review.decision, review.hand) if review else None
    table_id, name, _ = chance.choices(round.targets, [weight for *_, weight in round.targets])[0]
    if round.hand and chance.random() < _OFTEN:
        return _question(table_id, name, round.hand)
    solution = solution_at(table_id)
    chances = deal_chances(solution, solution.game.tree.decisions[name])
    if round.mode == "close":
        chances = close_chances(chances, solution.decisions[name])
    hand = chance.choices(range(CLASS_COUNT), chances.tolist())[0]
    return _question(table_id, name, CLASS_NAMES[hand])


def _question(table_id: int, decision: str, hand: str) -> Question:
    combo = chance.choice(CLASS_COMBOS[CLASS_NAMES.index(hand)].tolist())
    return Question(table_id, decision, hand, COMBO_NAMES[combo], time.time())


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
    offered = offered_choices(game_at(question.table).tree.decisions[question.decision])
    if choice not in (*offered, "timeout"):
        return False
    is_late = bool(round.clock and time.time() > question.dealt + round.clock + _GRACE_SECONDS)
    timed_out = is_late or choice == "timeout"
    attempt = _graded(question, 0 if timed_out else offered.index(choice))
    attempt.player_id, attempt.round = round.player_id, round
    attempt.number, attempt.timed_out = number, timed_out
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


def offered_choices(node: PreflopNode) -> list[str]:
    """What a form sends for each action: `fold` for the first, `play` for all-in, and else its place."""
    return ["fold", *map(str, range(1, len(node.actions) - 1)), "play"]


def _graded(question: Question, chosen: int) -> Attempt:
    solution, hand = solution_at(question.table), CLASS_NAMES.index(question.hand)
    table, node = solution.game.table, solution.game.tree.decisions[question.decision]
    decision = solution.decisions[node.name]
    found = grade(decision, hand, solution.game.valuation.big_blind_worth)
    # An EV is stored as `GradedChoice` says, so that no later change to the table's unit alters it.
    scale = 100 / table.pool if table.prizes else 1.0
    folding = 0.0 if table.prizes else 0.0 - node.betting.spent / table.big_blind
    choices = [
        GradedChoice(word, choice.frequencies[hand], folding + scale * choice.evs[hand], not cost)
        for word, choice, cost in zip(
            action_words(node), decision.choices, found.costs, strict=True
        )
    ]
    depth, cost = node.betting.stack_at_risk / table.big_blind, scale * found.costs[chosen]
    seats = "heads-up" if len(table.stacks) == 2 else f"{len(table.stacks)} players"
    return Attempt(
        table_id=question.table,
        decision=node.name,
        situation=f"{describe(node)}, {depth:.3g} bb, {seats}{', ICM' * bool(table.prizes)}",
        position=table.positions[node.seat],
        action=all_in_word(node),
        depth=depth,
        depth_band=next(band for band, deepest in DEPTH_BANDS.items() if depth <= deepest),
        hand=question.hand,
        cards=question.cards,
        choices=[asdict(choice) for choice in choices],
        chosen=chosen,
        unit="pool" if table.prizes else "bb",
        cost=cost,
        mistake="" if not cost else "loose" if chosen > found.best else "tight",
    )


def _schedule(attempt: Attempt, in_review: bool) -> None:
    which = {name: getattr(attempt, name) for name in ("player_id", "table_id", "decision", "hand")}
    if attempt.mistake:
        due = timezone.now() + (RETRY_WAIT if in_review else timedelta())
        Review.objects.update_or_create(**which, defaults={"streak": 0, "due": due})
    elif in_review and (review := Review.objects.filter(**which).due().first()):
        review.pass_once()
