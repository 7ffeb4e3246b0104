"""Adding real mistakes to the trainer's missed hands, and removing those that no longer stand."""

from datetime import timedelta
from functools import cache
from urllib.parse import parse_qsl

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from apps.hands.models import Tournament
from apps.players.models import Player
from apps.postflop.requests import request_fields, request_from_fields
from apps.preflop.links import game_fields
from apps.review.models import DecisionQuerySet, DrilledMistake, RealDecision
from apps.review.rows import asked_of
from apps.trainer.allowance import count_tables, lack_of_room
from apps.trainer.models import MISSED_HANDS, MissedHand, Round
from apps.trainer.requests import MissedHandsDrill, RoundOptions
from apps.trainer.rounds import start_round
from apps.trainer.work import Drilled, table_ids
from apps.web.links import link
from pokermath.analysis.reviewed import HandToReview
from pokermath.cards.combos import CLASS_NAMES, COMBO_NAMES, class_of_cards, combo_of
from pokermath.cards.deck import read_cards
from pokermath.errors import InputError
from pokermath.histories.run import Run
from pokermath.histories.turns import turns_of
from pokermath.preflop.game import PreflopGame
from pokermath.storing import canonical

MOST_DRILLED = 50  # at a time, the costliest first


def drill(player: Player, decisions: DecisionQuerySet, address: str) -> Round:
    """Start a round on the costliest mistakes among these, or raise InputError to say why not."""
    mistakes = decisions.to_drill().select_related("hand", "tournament")
    if not (costliest := list(mistakes.order_by("-cost_in_blinds")[:MOST_DRILLED])):
        raise InputError("These hands have no mistakes to drill so far.")
    if refusal := lack_of_room(player.pk, address):
        raise InputError(refusal)
    _add_to_missed_hands(player.pk, costliest, address)
    missed = MissedHandsDrill(RoundOptions(length=None, clock=None))
    if not (round := start_round(player, missed, "Your missed hands", address)):
        raise InputError("These mistakes couldn't be dealt. Try again.")
    return round


def spot_drill_link(decision: RealDecision) -> str:
    """Link to a drill of a real decision's spot, which deals other cards too."""
    game, path, _ = _drill_of(decision, run := decision.tournament.run())
    if isinstance(game, PreflopGame):
        fields = game_fields(game, run.currency)
        if (
            game.rules.prices_the_last
        ):  # the hero's unusual action was in the tree only to be graded
            fields["line"] = "-".join(game.rules.line[:-1])
        return link("trainer", **fields, decision=path)
    return link("trainer", **request_fields(game), node=path)


@transaction.atomic
def _add_to_missed_hands(player: int, mistakes: list[RealDecision], address: str) -> None:
    """Each is due now, in this order, ahead of anything else that is."""
    own, run_of = MissedHand.objects.filter(player=player), cache(Tournament.run)
    first = own.due().values_list("due", flat=True).first() or timezone.now()
    added = {}
    for place, decision in enumerate(mistakes):
        game, path, hand = _drill_of(decision, run_of(decision.tournament))
        missed, _ = MissedHand.objects.update_or_create(
            player_id=player,
            table_id=table_ids([game])[0],
            decision=path,
            hand=hand,
            defaults={"due": first - timedelta(seconds=MOST_DRILLED - place), "timed_out": False},
        )
        # That spot may be there already from another tree, and must not be dealt twice.
        for each in own.filter(decision=missed.decision, hand=missed.hand).select_related("table"):
            if each == missed or (
                isinstance(game, PreflopGame)
                and each.table.inputs.get("table") == canonical(game.table)
            ):
                DrilledMistake.objects.update_or_create(
                    missed_hand=each, defaults={"decision": decision}
                )
        added[decision] = missed
    earlier = DrilledMistake.objects.filter(decision__in=added)
    stop_drilling(earlier.exclude(missed_hand__in=added.values()))
    # A round that was opened and not played would be reused, with another hand already dealt.
    tables = [each.table_id for each in added.values()]
    unplayed = Round.objects.filter(player=player, mode=MISSED_HANDS, answered=0)
    unplayed.exclude(question__table__in=tables[:1]).delete()
    count_tables(player, address, tables)


def _drill_of(decision: RealDecision, run: Run) -> tuple[Drilled, str, str]:
    """Return the game, the path and the hand that the trainer deals a real decision with."""
    cards, is_preflop = read_cards(decision.cards), decision.street == "preflop"
    game, path = drill_of(
        asked_of(decision.hand, run), decision.move, decision.link * (not is_preflop)
    )
    return (
        game,
        path,
        CLASS_NAMES[class_of_cards(cards)] if is_preflop else COMBO_NAMES[combo_of(cards)],
    )


def drill_of(asked: HandToReview, move: int, postflop_link: str) -> tuple[Drilled, str]:
    """Return a real decision's game and path. After the flop, they are in its link to the solver."""
    if postflop_link:
        fields = dict(parse_qsl(postflop_link.partition("?")[2]))
        return request_from_fields(fields), fields.get("node", "")
    (turn,) = (each for each in turns_of(asked.played) if each.move == move)
    return asked.game_at(turn), turn.path


def stop_drilling(drilled: QuerySet[DrilledMistake]) -> None:
    """Take these out of the missed hands, even if one is dealt and waiting for an answer."""
    if not (tables := dict(drilled.values_list("missed_hand", "missed_hand__table"))):
        return
    players = drilled.values("missed_hand__player")
    rounds = Round.objects.filter(player__in=players, mode=MISSED_HANDS, is_over=False)
    dealt = rounds.filter(question__table__in=list(tables.values()))
    dealt.filter(answered=0).delete()
    dealt.update(question=None)
    MissedHand.objects.filter(pk__in=tables).delete()
