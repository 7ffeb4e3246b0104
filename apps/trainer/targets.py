"""Which decisions a round deals from, and how often each."""

from django.db.models import Sum

from apps.players.models import Player
from apps.trainer.dealers.postflop import target_name
from apps.trainer.models import WRONG, Attempt
from apps.trainer.requests import Drill, LeakDrill, PostflopDrill, TableDrill
from apps.trainer.work import point_at, solution_at, table_ids
from pokermath.preflop.solution import COMMON

Target = tuple[int, str, float]  # a table, the name of a decision, and a weight

_MOST_LEAK_TARGETS = 40
_NEVER = 1e-6


def targets_of(drill: Drill, player: Player | None) -> list[Target]:
    """A drill of missed hands has none, since it deals whichever hand is due."""
    if isinstance(drill, TableDrill):
        return _table_targets(drill)
    if isinstance(drill, PostflopDrill):
        return _postflop_targets(drill)
    return _leak_targets(drill, player) if isinstance(drill, LeakDrill) else []


def _table_targets(drill: TableDrill) -> list[Target]:
    """Depths come equally often, as do shoves and calls. Calls come as often as they do at the table."""
    targets = []
    for table_id, (game, names) in zip(
        table_ids(drill.decisions), drill.decisions.items(), strict=True
    ):
        first_in = [name for name in names if not game.tree.decisions[name].betting.opponents_in]
        solved = solution_at(table_id).decisions
        reaches = {name: solved[name].reached + _NEVER for name in names if name not in first_in}
        # The rarer ones are only roughly solved, and there may be hundreds.
        reaches = {name: reach for name, reach in reaches.items() if reach >= COMMON} or reaches
        total = sum(reaches.values())
        targets += [(table_id, name, 1 / len(first_in)) for name in first_in]
        targets += [(table_id, name, reach / total) for name, reach in reaches.items()]
    return targets


def _postflop_targets(drill: PostflopDrill) -> list[Target]:
    """A report's flop comes as often as it is dealt and then played to the drill's decision."""
    targets, seats = [], range(2) if drill.seat is None else [drill.seat]
    for table_id, flop in zip(table_ids(drill.games), drill.flops, strict=True):
        reached = point_at(table_id, drill.path).here.chance + _NEVER if drill.report else 1
        weight = flop.chance * reached
        targets += [(table_id, target_name(drill.path, seat), weight) for seat in seats]
    return targets


def _leak_targets(drill: LeakDrill, player: Player | None) -> list[Target]:
    """Find where the player made this kind of mistake. The costliest come most often."""
    mistakes = Attempt.objects.filter(WRONG, player=player.pk if player else 0)
    missed = mistakes.filter(**drill.leak)
    if not missed.exists():  # a hand that was never missed is drilled where the other mistakes were
        missed = mistakes.filter(**{key: text for key, text in drill.leak.items() if key != "hand"})
    costs = missed.values_list("table", "decision").annotate(lost=Sum("cost")).order_by("-lost")
    return [(table, decision, lost**0.5) for table, decision, lost in costs[:_MOST_LEAK_TARGETS]]
