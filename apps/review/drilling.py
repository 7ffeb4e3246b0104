"""Adding real mistakes to the trainer's missed hands, and removing those that no longer stand."""

from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from apps.hands.models import Tournament
from apps.review.models import DrilledMistake
from apps.trainer.allowance import count_tables
from apps.trainer.models import MISSED_HANDS, MissedHand, Round
from apps.trainer.work import table_ids
from pokermath.cards.combos import CLASS_NAMES, class_of_cards
from pokermath.cards.deck import read_cards
from pokermath.storing import canonical

MOST_DRILLED = 50  # at a time, the costliest first


@transaction.atomic
def add_to_missed_hands(tournament: Tournament, address: str) -> None:
    """Add the costliest mistakes. Each is due now, ahead of anything else that is."""
    own, run = MissedHand.objects.filter(player=tournament.player_id), tournament.run()
    first = own.due().values_list("due", flat=True).first() or timezone.now()
    mistakes = tournament.decisions.to_drill().select_related("hand")
    added = {}
    for place, decision in enumerate(mistakes.order_by("-cost")[:MOST_DRILLED]):
        game, turn = decision.game_and_turn(run)
        missed, _ = MissedHand.objects.update_or_create(
            player_id=tournament.player_id,
            table_id=table_ids([game])[0],
            decision=turn.path,
            hand=CLASS_NAMES[class_of_cards(read_cards(decision.cards))],
            defaults={"due": first - timedelta(seconds=MOST_DRILLED - place), "timed_out": False},
        )
        # That spot may be there already from another tree, and must not be dealt twice.
        for each in own.filter(decision=missed.decision, hand=missed.hand).select_related("table"):
            if each.table.inputs.get("table") == canonical(game.table):
                DrilledMistake.objects.update_or_create(
                    missed_hand=each, defaults={"decision": decision}
                )
        added[decision] = missed
    earlier = DrilledMistake.objects.filter(decision__in=added)
    stop_drilling(tournament, earlier.exclude(missed_hand__in=added.values()))
    # A round that was opened and not played would be reused, with another hand already dealt.
    tables = [each.table_id for each in added.values()]
    unplayed = Round.objects.filter(player=tournament.player_id, mode=MISSED_HANDS, answered=0)
    unplayed.exclude(question__table__in=tables[:1]).delete()
    count_tables(tournament.player_id, address, tables)


def stop_drilling(tournament: Tournament, drilled: QuerySet[DrilledMistake]) -> None:
    """Take these out of the missed hands, even if one is dealt and waiting for an answer."""
    if not (tables := dict(drilled.values_list("missed_hand", "missed_hand__table"))):
        return
    rounds = Round.objects.filter(player=tournament.player_id, mode=MISSED_HANDS, is_over=False)
    dealt = rounds.filter(question__table__in=list(tables.values()))
    dealt.filter(answered=0).delete()
    dealt.update(question=None)
    MissedHand.objects.filter(pk__in=tables).delete()
