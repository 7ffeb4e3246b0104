"""A drill's own link, written from what was read. Nothing that was typed and not used is in it."""

from django.http import QueryDict

from apps.postflop.requests import PLAYER_KEYS, request_fields
from apps.preflop.links import game_fields, shared_fields
from apps.reports.requests import report_fields
from apps.trainer.models import MISSED_HANDS
from apps.trainer.requests import (
    LEAK_FIELDS,
    USUAL_LENGTH,
    Drill,
    LeakDrill,
    PostflopDrill,
    TableDrill,
)
from apps.web.links import link
from pokermath.amounts import read_prizes


def drill_link(drill: Drill) -> str:
    options = drill.options
    fields = {
        "mode": "close" if options.only_close else "",
        "hand": options.often,
        "length": "" if options.length == USUAL_LENGTH else str(options.length or "endless"),
        "clock": str(options.clock or ""),
    }
    if isinstance(drill, TableDrill):
        return link("trainer", **_table_fields(drill), **fields)
    if isinstance(drill, PostflopDrill):
        player = "" if drill.seat is None else PLAYER_KEYS[drill.seat]
        game = report_fields(drill.report) if drill.report else request_fields(drill.asked)
        return link("trainer", **game, node=drill.path, player=player, **fields)
    if isinstance(drill, LeakDrill):
        leak = {name: drill.leak.get(column, "") for column, name in LEAK_FIELDS.items()}
        return link("trainer", source="leak", **leak, action=drill.leak.get("action", ""), **fields)
    return link("trainer", source=MISSED_HANDS, **fields)


def currency_of(drill_link: str) -> str:
    """Read the prizes' currency from the first of them, where `prizes_text` puts it."""
    first, _, _ = QueryDict(drill_link.partition("?")[2]).get("prizes", "").partition(";")
    return read_prizes(first).unit if first else ""


def _table_fields(drill: TableDrill) -> dict[str, str]:
    game = next(iter(drill.decisions))
    table = game.table
    chosen = {
        "action": drill.action,
        "spot": drill.spot,
        "position": ",".join(drill.positions),
        "decision": drill.decision,
    }
    if not drill.depths:
        return game_fields(game, drill.currency) | {"button": "moves" * drill.is_an_orbit} | chosen
    return {
        "players": "" if len(table.stacks) == 2 else str(len(table.stacks)),
        "stack": drill.depths,
        **shared_fields(game, drill.currency),
        **chosen,
    }
