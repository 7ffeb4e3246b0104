"""Putting real mistakes into the trainer's review."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from apps.review.batch import game_of, setup_of
from apps.review.models import Tournament
from apps.trainer.allowance import count_tables
from apps.trainer.models import Review
from apps.trainer.work import table_ids
from pokermath.cards.combos import CLASS_NAMES, class_of_cards
from pokermath.cards.deck import read_cards
from pokermath.preflop.lines import START

MOST_DRILLED = 50  # at a time, the costliest first


@transaction.atomic
def add_to_review(tournament: Tournament, address: str) -> None:
    """Each is due now, ahead of anything else that is."""
    setup, now, reviews = setup_of(tournament), timezone.now(), {}
    first = (
        Review.objects.filter(player=tournament.player_id)
        .due()
        .values_list("due", flat=True)
        .first()
    )
    mistakes = (
        tournament.decisions.mistakes().select_related("hand").order_by("-cost")[:MOST_DRILLED]
    )
    for place, decision in enumerate(mistakes):
        game, turn = game_of(decision, setup)
        (table_id,) = table_ids([game])
        which = (
            table_id,
            "-".join(turn.line[:-1]) or START,
            CLASS_NAMES[class_of_cards(read_cards(decision.cards))],
        )
        reviews[which] = (first or now) - timedelta(seconds=MOST_DRILLED - place)
    Review.objects.bulk_create(
        [
            Review(
                player_id=tournament.player_id, table_id=table, decision=name, hand=hand, due=due
            )
            for (table, name, hand), due in reviews.items()
        ],
        update_conflicts=True,
        unique_fields=["player", "table", "decision", "hand"],
        update_fields=["due"],
    )
    count_tables(tournament.player_id, address, [table for table, _, _ in reviews])
