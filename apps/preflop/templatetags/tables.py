"""Filters that put a table and its line into a player's words."""

from django import template

from apps.preflop import words
from apps.preflop.presenters import line
from apps.preflop.presenters.bounties import BountyWorking
from apps.preflop.presenters.solved_table import SolvedTable
from pokermath.preflop.tree.nodes import PreflopNode
from pokermath.table.table import Table

register = template.Library()
for _filter in (
    words.blinds_text,
    words.tree_text,
    words.payouts_text,
    words.future_text,
    words.players_text,
    words.leaves_out_raises,
    line.first_unplayed,
    line.flop_links,
):
    register.filter(_filter)


@register.filter
def antes_text(table: Table) -> str:
    return words.describe_antes(table.ante / table.big_blind, table.bb_ante / table.big_blind)


@register.filter
def bounty_working(solved: SolvedTable, shown: PreflopNode | None) -> BountyWorking | None:
    return BountyWorking(solved.table, shown) if solved.table.bounty_pool else None


@register.filter
def bounty_unit(currency: str, table: Table) -> str:
    return currency if table.prizes else ""


@register.filter
def in_blinds(chips: float, table: Table) -> float:
    return chips / table.big_blind
