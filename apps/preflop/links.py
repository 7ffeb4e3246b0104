"""Games as the fields of a link, and links to their charts."""

from dataclasses import replace

from apps.preflop.words import RAISES_FROM
from apps.web.links import Address, link, path_of
from apps.web.payout_fields import payout_fields
from apps.web.tournaments import prizes_text
from pokermath.amounts import amount_text, amounts_text
from pokermath.preflop.charts.heads_up import HeadsUp
from pokermath.preflop.game import PreflopGame
from pokermath.preflop.tree.nodes import PreflopNode
from pokermath.preflop.tree.rules import TREES, Rules
from pokermath.table.pots import tidy
from pokermath.table.table import Table

# Each is the ante and the big-blind ante.
PRESET_ANTES = {
    "None": (0.0, 0.0),
    "10%": (0.1, 0.0),
    "12.5%": (0.125, 0.0),
    "BB ante": (0.0, 1.0),
}
PAGE_DEPTHS = range(2, 26)


def ante_fields(ante: float, bb_ante: float) -> dict[str, str]:
    antes = {"ante": ante, "bb_ante": bb_ante}
    return {name: amount_text(value) if value else "" for name, value in antes.items()}


def game_fields(game: PreflopGame, currency: str = "") -> dict[str, str]:
    """Return the fields that give this game to the solver or the trainer."""
    table = game.table
    blinds = {"sb": amount_text(table.small_blind), "bb": amount_text(table.big_blind)}
    locks = {f"lock-{lock.name}": lock.range.text or "0%" for lock in game.locks}
    return {
        "stacks": amounts_text(table.stacks),
        **({} if (table.small_blind, table.big_blind) == (0.5, 1) else blinds),
        **shared_fields(game, currency),
        **dict(sorted(locks.items())),
    }


def shared_fields(game: PreflopGame, currency: str) -> dict[str, str]:
    """Return the fields that a table of one's own and one of equal stacks both take."""
    table = game.table
    return {
        **ante_fields(table.ante, table.bb_ante),
        "prizes": prizes_text(table.prizes, currency),
        **payout_fields(table.stacks, table.field, table.bounty_pool),
        **rake_fields(table, 1),
        "future": str(game.future or ""),
        "folded_cards": "" if game.counts_folded_cards else "ignore",
        **tree_fields(game.rules),
    }


def rake_fields(table: Table, big_blind: float) -> dict[str, str]:
    """Return the rake, with its cap in a unit of which the big blind has this many."""
    cap = table.rake_cap
    return {
        "rake": amount_text(table.rake) if table.rake else "",
        "rake_cap": "" if cap is None else amount_text(tidy(cap * big_blind / table.big_blind)),
    }


def tree_fields(rules: Rules) -> dict[str, str]:
    """Name a preset and whatever differs from it, for a page that opens on shove-or-fold."""
    name = rules.preset or "full"
    own = {
        field: value if isinstance(value, str) else " ".join(map(amount_text, value)) or "none"
        for field, value in vars(
            replace(rules, line=(), early_folds=0, prices_the_last=False)
        ).items()
        if value != getattr(TREES[name], field)
    }
    line = {"line": "-".join(rules.line), "early_folds": str(rules.early_folds or "")}
    return {"tree": "" if name == "shove" else name, **own, **line}


def preflop_fields(game: PreflopGame, currency: str = "") -> dict[str, str]:
    """Return the game's fields for the page that opens on the full tree."""
    own = game_fields(game, currency)
    return own | {"tree": {"": "shove", "full": ""}.get(own["tree"], own["tree"])}


def solver_link(
    game: PreflopGame, node: PreflopNode | None, currency: str = "", **fields: str
) -> str:
    return link(
        "preflop", **preflop_fields(game, currency), node=node.path if node else "", **fields
    )


def chart_fields(game: PreflopGame, currency: str = "") -> dict[str, str]:
    """Return the fields for a table of equal stacks in big blinds."""
    stacks = game.table.stacks
    equal = {"players": str(len(stacks)), "stack": amount_text(stacks[0])}
    fields = equal | game_fields(game, currency) | {"stacks": ""}
    return fields | {"tree": fields["tree"] or "shove" * (stacks[0] >= RAISES_FROM)}


def heads_up_link(page: str, game: HeadsUp, **fields: str) -> str:
    return link(
        page, stack=amount_text(game.stack), **ante_fields(game.ante, game.bb_ante), **fields
    )


def depth_link(depth: int, ante: float, bb_ante: float, **fields: str) -> str:
    return Address(f"{path_of('pushfold')}{depth}bb/", ante_fields(ante, bb_ante) | fields).link


def chart_link(game: PreflopGame, path: str, hand: str = "", currency: str = "") -> str:
    """Return a link to the plainest page that shows this decision."""
    node = game.tree.decision(path)
    if heads_up := HeadsUp.of(game):
        seat = "BB" if hand and node.seat else ""
        return heads_up_link("pushfold", heads_up, seat=seat, hand=hand)
    return solver_link(game, node, currency, hand=hand)
