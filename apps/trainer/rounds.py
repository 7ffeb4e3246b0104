"""Dealing and grading. Each change to a round is conditional on its count, so none happens twice."""

import random
from contextlib import suppress
from dataclasses import asdict, dataclass
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from apps.pushfold.words import action_words, all_in_word, describe, mistake_of, spot_of
from apps.trainer.allowance import count_tables, has_filled_up, open_size
from apps.trainer.links import drill_link
from apps.trainer.models import RETRY_WAIT, Attempt, GradedChoice, Player, Review, Round
from apps.trainer.requests import Drill, LeakDrill, ReviewDrill, TableDrill
from apps.trainer.targets import Target, leak_targets, table_targets
from apps.trainer.work import UnsolvedError, solution_at
from pokermath.cards.combos import CLASS_COMBOS, CLASS_COUNT, CLASS_NAMES, COMBO_NAMES
from pokermath.grading import grade
from pokermath.preflop.dealt_hands import close_chances, deal_chances
from pokermath.preflop.solution import PreflopSolution
from pokermath.preflop.tree import PreflopNode

DEPTH_BANDS = {
    "up to 5 bb": 5,
    "5 to 8 bb": 8,
    "8 to 12 bb": 12,
    "12 to 17 bb": 17,
    "17 to 25 bb": 25,
    "over 25 bb": 1e99,
}
# Until then, a round that has had no answer stands for a new one of its drill.
_STILL_NEW = timedelta(days=1)
_OFTEN = 0.3

chance = random.Random()


@dataclass(frozen=True)
class Question:
    table: int
    decision: str
    hand: str
    cards: str


def question_of(round: Round) -> Question | None:
    return Question(**round.question) if round.question else None


def unplayed_round(player: Player, drill: Drill) -> Round | None:
    """One of this drill that was just started, as by the first half of a double click."""
    new = Round.objects.filter(player=player, answered=0, created__gt=timezone.now() - _STILL_NEW)
    return new.filter(is_over=False, link=drill_link(drill)).first()


def start_round(player: Player, drill: Drill, title: str, address: str) -> Round | None:
    """None for a leak or a review with nothing to deal. A table drill's solutions must be at hand."""
    targets: list[Target] = []
    if isinstance(drill, TableDrill):
        targets = table_targets(drill)
    elif isinstance(drill, LeakDrill) and not (targets := leak_targets(drill, player)):
        return None
    options = drill.options
    mode = "close" if options.only_close else "real"
    round = Round(
        player=player,
        title=title[:200],
        link=drill_link(drill),
        targets=targets,
        mode="review" if isinstance(drill, ReviewDrill) else mode,
        hand=options.often,
        length=options.length,
        clock=options.clock,
        address=address,
    )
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
    return Question(table_id, decision, hand, COMBO_NAMES[combo])


def deal_next(round: Round) -> None:
    """Unless a hand is out already. A round ends when it runs out of hands, or its player of room."""
    if round.is_over or round.question:
        return
    question = None if has_filled_up(round) else deal(round)
    waiting = Round.objects.filter(
        pk=round.pk, answered=round.answered, question__isnull=True, is_over=False
    )
    if question and waiting.update(question=asdict(question)):
        round.question = asdict(question)
        return
    if not question:
        waiting.close()
    round.refresh_from_db()  # it has ended, or another request dealt first


def finish(round: Round) -> None:
    Round.objects.filter(pk=round.pk).close()
    round.refresh_from_db()


def answer(round: Round, number: int, choice: str) -> bool:
    """False if that hand isn't the one out. After a wrong one, the next waits until it is asked for.

    Only the browser knows how long a hand was in front of the player, so only it calls time.
    """
    question = question_of(round)
    if not question or round.is_over or number != round.answered + 1:
        return False
    solution = solution_at(question.table)
    offered = offered_choices(solution.game.tree.decisions[question.decision])
    timed_out = choice == "timeout" and bool(round.clock)
    if not timed_out and choice not in offered:
        return False
    attempt = _graded(solution, question, 0 if timed_out else offered.index(choice))
    attempt.player_id, attempt.round = round.player_id, round
    attempt.number, attempt.timed_out = number, timed_out
    with transaction.atomic():
        unanswered = Round.objects.filter(pk=round.pk, answered=number - 1, is_over=False)
        if not unanswered.update(answered=number, question=None):
            return False
        attempt.save()
        _schedule(attempt, in_review=round.mode == "review")
        round.answered, round.question = number, None
        if not attempt.is_wrong:
            deal_next(round)
    return True


def offered_choices(node: PreflopNode) -> list[str]:
    """What a form sends for each action: `fold` for the first, `play` for all-in, and else its place."""
    return ["fold", *map(str, range(1, len(node.actions) - 1)), "play"]


def _graded(solution: PreflopSolution, question: Question, chosen: int) -> Attempt:
    hand = CLASS_NAMES.index(question.hand)
    table, node = solution.game.table, solution.game.tree.decisions[question.decision]
    decision = solution.decisions[node.name]
    game = solution.game
    found = grade(decision, hand, game.valuation.big_blind_worth, solution.is_locked(node))
    # An EV is stored as `GradedChoice` says, so that no later change to the table's unit alters it.
    scale = 100 / table.money if table.prizes else 1.0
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
        situation=f"{describe(node)}, {depth:.3g} bb, {seats}{', ICM' * bool(table.prizes)}"[:200],
        position=table.positions[node.seat],
        action=all_in_word(node),
        spot=spot_of(node),
        depth=depth,
        depth_band=depth_band(depth),
        hand=question.hand,
        cards=question.cards,
        choices=[asdict(choice) for choice in choices],
        chosen=chosen,
        unit="pool" if table.prizes else "bb",
        cost=cost,
        mistake=mistake_of(node, chosen, found.best) if cost else "",
    )


def depth_band(blinds: float) -> str:
    return next(band for band, deepest in DEPTH_BANDS.items() if blinds <= deepest)


def _schedule(attempt: Attempt, in_review: bool) -> None:
    which = {name: getattr(attempt, name) for name in ("player_id", "table_id", "decision", "hand")}
    if attempt.is_wrong:
        due = timezone.now() + (RETRY_WAIT if in_review else timedelta())
        Review.objects.bulk_create(
            [Review(**which, due=due)],
            update_conflicts=True,
            unique_fields=["player", "table", "decision", "hand"],
            update_fields=["streak", "due"],
        )
    elif in_review and (review := Review.objects.filter(**which).due().first()):
        review.pass_once()
