"""Carrying a visitor's training into an account."""

from typing import Any

from django.db.models import Exists, OuterRef

from apps.players.models import Player
from apps.trainer.models import Attempt, MissedHand, Round, TableUse


def take_in_training(anonymous: Player, own: Player, **_: Any) -> None:
    Round.objects.filter(player=anonymous).update(player=own)
    Attempt.objects.filter(player=anonymous).update(player=own)
    same = {name: OuterRef(name) for name in ("table", "decision", "hand")}
    already = Exists(MissedHand.objects.filter(player=own, **same))
    wrong = Exists(MissedHand.objects.filter(player=anonymous, timed_out=False, **same))
    MissedHand.objects.filter(wrong, player=own).update(timed_out=False)
    MissedHand.objects.filter(~already, player=anonymous).update(player=own)
    uses = TableUse.objects.filter(player=anonymous)
    uses.filter(table__tableuse__player=own).delete()
    uses.update(player=own)
