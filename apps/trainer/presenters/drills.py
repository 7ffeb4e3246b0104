"""A drill in words, the ready-made ones, and those left unfinished."""

from apps.core.links import link
from apps.pushfold.links import game_fields
from apps.pushfold.words import describe_antes
from apps.trainer.models import Player, Round
from apps.trainer.requests import Drill, LeakDrill, TableDrill
from pokermath.preflop.game import PreflopGame
from pokermath.pushfold.presets import ICM_TABLES
from pokermath.text import listed


def ready_made_drills() -> dict[str, str]:
    return {
        "Heads-up shoves": link("trainer", stack="3-20", action="shove"),
        "Heads-up calls": link("trainer", stack="3-20", action="call"),
        "Six players": link("trainer", players=6, stack="5-15", bb_ante=1),
        "Nine players": link("trainer", players=9, stack="5-15", bb_ante=1),
        **{
            name: link("trainer", **game_fields(PreflopGame(table)))
            for name, table in ICM_TABLES.items()
        },
    }


def unfinished_rounds(player: Player) -> list[Round]:
    return list(Round.objects.filter(player=player).unfinished().defer("link", "targets"))


def title_of(drill: Drill) -> str:
    if isinstance(drill, TableDrill):
        return _table_title(drill)
    if isinstance(drill, LeakDrill):
        about = [text for column, text in drill.leak.items() if column != "unit"]
        return f"Leak: {', '.join(about) or 'all'}"
    return "Review of missed hands"


def _table_title(drill: TableDrill) -> str:
    games = list(drill.decisions)
    table = games[0].table
    stacks = [stack / table.big_blind for game in games for stack in game.table.stacks]
    depths = dict.fromkeys(f"{depth:.3g}" for depth in (min(stacks), max(stacks)))
    parts = [
        "Heads-up" if len(table.stacks) == 2 else f"{len(table.stacks)} players",
        f"{(' and ' if len(games) == 2 else ' to ').join(depths)} bb",
        describe_antes(table.ante / table.big_blind, table.bb_ante / table.big_blind),
        f"ICM with {len(table.prizes)} paid" if table.prizes else "",
        "" if games[0].counts_folded_cards else "folded cards ignored",
        listed(list(drill.positions)),
        f"{drill.action}s" if drill.action else "",
    ]
    return ", ".join(filter(None, parts))
