"""A drill in words, the ready-made ones, and those left unfinished."""

from collections.abc import Mapping
from functools import cache

from apps.players.models import Player
from apps.postflop.requests import request_fields
from apps.postflop.work import study_request
from apps.preflop.links import chart_fields, game_fields
from apps.preflop.words import (
    SPOTS,
    describe,
    describe_antes,
    future_text,
    payouts_text,
    players_text,
    tree_text,
)
from apps.trainer.dealers.postflop import POSTFLOP_SPOTS
from apps.trainer.models import Round
from apps.trainer.requests import Drill, LeakDrill, PostflopDrill, TableDrill
from apps.web.links import link
from pokermath.cards.deck import CARD_NAMES, cards_text
from pokermath.postflop.browse.study_spots import STUDY_SPOTS
from pokermath.postflop.tree.paths import steps_of
from pokermath.preflop.charts.presets import ICM_TABLES, RAKED_CASH
from pokermath.preflop.game import PreflopGame
from pokermath.preflop.tree.rules import TREES
from pokermath.text import listed

_DOING = {"shove": "Shoving", "call": "Calling"}


@cache
def ready_made_drills() -> dict[str, str]:
    return {
        "Heads-up shoves": link("trainer", stack="3-20", action="shove"),
        "Heads-up calls": link("trainer", stack="3-20", action="call"),
        "Six players": link("trainer", players=6, stack="5-15", bb_ante=1),
        "Nine players": link("trainer", players=9, stack="5-15", bb_ante=1),
        "Re-shoves": link(
            "trainer", players=6, stack="15-25", bb_ante=1, tree="full", spot="raise"
        ),
        "Blind against blind": link(
            "trainer", players=6, stack="10-30", bb_ante=1, tree="full", spot="blinds"
        ),
        "Deep stacks": link("trainer", players=8, stack="40-100", bb_ante=1, tree="full"),
        "Six-max cash": link("trainer", **chart_fields(PreflopGame(RAKED_CASH, TREES["full"]))),
        "Three-handed": link("trainer", players=3, stack="10-25", tree="full"),
        **{
            name: link("trainer", **game_fields(PreflopGame(table)), button="moves")
            for name, table in ICM_TABLES.items()
        },
        "A three-bet pot, flop to river": link(
            "trainer", **request_fields(study_request(STUDY_SPOTS["three-bet-king-high"]))
        ),
    }


def unfinished_rounds(player: Player) -> list[Round]:
    return list(Round.objects.filter(player=player).unfinished().defer("link", "targets"))


def title_of(drill: Drill) -> str:
    if isinstance(drill, TableDrill):
        return _table_title(drill)
    if isinstance(drill, PostflopDrill):
        return _postflop_title(drill)
    if isinstance(drill, LeakDrill):
        return leak_title(drill.leak)
    return "Your missed hands"


def leak_title(leak: Mapping[str, str]) -> str:
    """Name a leak from an Attempt's columns, such as `Calling too loose in the BB at 12 to 17 bb`."""
    doing = _DOING.get(leak.get("action", ""), "")
    if mistake := leak.get("mistake"):
        said = f"{doing or 'Playing'} too {mistake}"
    else:
        said = f"Your {doing.lower()} mistakes" if doing else "Your mistakes"
    return f"{said} {where_of(leak)}".strip()


def where_of(leak: Mapping[str, str]) -> str:
    parts = [
        f"with {leak['hand']}" if "hand" in leak else "",
        _seated(leak["position"]) if "position" in leak else "",
        {**SPOTS, **POSTFLOP_SPOTS, "first": "when first in"}.get(leak.get("spot", ""), "").lower(),
        f"on the {leak['street']}" if "street" in leak else "",
        _deep(leak["depth_band"]) if "depth_band" in leak else "",
        "under ICM" if leak.get("unit") == "pool" else "",
    ]
    return " ".join(filter(None, parts))


def _seated(position: str) -> str:
    seats = {"BTN": "on the button", "SB": "in the SB", "BB": "in the BB"}
    seats |= {"OOP": "out of position", "IP": "in position"}
    return seats.get(position, f"from {position}")


def _deep(band: str) -> str:
    return f"at {band}" if band[:1].isdigit() else f"with {band}"


def _postflop_title(drill: PostflopDrill) -> str:
    """Give a title such as `BB against BTN on Ah7d2c`."""
    names, board = drill.asked.labels.names, cards_text(drill.asked.game.board)
    board += "".join(step for step in steps_of(drill.path) if step in CARD_NAMES)
    if drill.report:
        board = f"{len(drill.flops)} flops" if drill.flops[1:] else cards_text(drill.flops[0].cards)
    if drill.seat is None:
        who = f"{names[0]} or {names[1]}"
    else:
        who = f"{names[drill.seat]} against {names[1 - drill.seat]}"
    return f"{who} on {board}{', from partway through the hand' * bool(drill.path)}"


def _table_title(drill: TableDrill) -> str:
    """Give a title such as `BTN shoves at 8 to 12 bb, 6 players, BB ante`."""
    games = list(drill.decisions)
    game, table = games[0], games[0].table
    stacks = [stack / table.big_blind for game in games for stack in game.table.stacks]
    if drill.decision:
        nodes = [each.tree.decisions[path] for each in games for path in drill.decisions[each]]
        what = describe(nodes[0])
        stacks = [node.betting.stack_at_risk / table.big_blind for node in nodes]
    elif drill.spot or not game.tree.has_only_all_ins:
        spot = {**SPOTS, "blinds": "Blind against blind"}.get(drill.spot, "Every spot")
        what = f"{spot} as {listed(list(drill.positions))}".removesuffix(" as ")
    else:
        what = f"{listed(list(drill.positions))} {drill.action or 'shoves and call'}s".strip()
    depths = dict.fromkeys(f"{depth:.3g}" for depth in (min(stacks), max(stacks)))
    between = " and " if len(games) == 2 and drill.depths else " to "
    parts = [
        f"{what[0].upper()}{what[1:]} at {between.join(depths)} bb",
        players_text(len(table.stacks)).lower(),
        describe_antes(table.ante / table.big_blind, table.bb_ante / table.big_blind),
        payouts_text(table, "") if table.prizes or table.bounties or table.rake else "",
        future_text(game.future),
        "" if game.tree.has_only_all_ins else tree_text(game.rules),
        "" if game.counts_folded_cards else "folded cards ignored",
    ]
    return ", ".join(filter(None, parts))
