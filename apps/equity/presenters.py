"""The equity tools' results, laid out for their pages and for the API."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from django.urls import reverse
from django.utils.html import format_html_join
from django.utils.safestring import SafeString, mark_safe

from apps.equity.requests import EquityRequest, SpotRequest
from apps.equity.work import SpotResult
from apps.ui.cards import DECK_ROWS, face
from apps.ui.grid import Cell, heat
from apps.web.figures import margin, percent, signed
from apps.web.links import link
from pokermath.cards.combos import CLASS_NAMES
from pokermath.cards.deck import CARD_NAMES, cards_text
from pokermath.cards.holdings import holdings_on, shares_holding
from pokermath.equity.matchup import Matchup
from pokermath.equity.result import EquityResult, PlayerEquity, Slice
from pokermath.postflop.browse.study_spots import find_study_spot
from pokermath.ranges import Range, RankedHand
from pokermath.table.price import Spot


@dataclass(frozen=True)
class PlayerRow:
    seat: int
    range: Range
    left: Range  # once the known cards are taken out
    figures: PlayerEquity

    @property
    def from_splits(self) -> float:
        return self.figures.equity - self.figures.win

    @property
    def has_pictures(self) -> bool:
        return bool(self.figures.by_next_card or not self.range.hand)

    @property
    def heat_map(self) -> list[Cell]:
        return [self._hand_cell(hand) for hand in CLASS_NAMES]

    @property
    def next_cards(self) -> SafeString:
        """The rows of a grid of the deck."""
        rows = ("".join(map(self._next_card, row)) for row in DECK_ROWS)
        return mark_safe("".join(f"<tr>{row}" for row in rows))

    def _hand_cell(self, hand: str) -> Cell:
        if not (part := self.figures.by_hand.get(hand)):
            return Cell(f"{hand} is never dealt to this player here.", look="absent")
        detail = f"{hand}: {_equity(part)}, and {percent(part.frequency)} of this player's deals."
        return Cell(detail, f"{part.equity * 100:.0f}", look=heat(part.equity))

    def _next_card(self, card: int) -> str:
        name = CARD_NAMES[card]
        if not (part := self.figures.by_next_card.get(name)):
            return f"""<td data-card="" class="absent" title="{name} can't come.">{face(card)}"""
        change = signed(percent(part.equity - self.figures.equity)).rstrip("%")
        detail = f"{name}: {_equity(part)}, {change} points from now."
        return (
            f'<td data-card="{name}" class="{heat(part.equity)}" title="{detail}">'
            f"{face(card)}<small>{part.equity * 100:.0f}</small>"
        )


def _equity(part: Slice) -> str:
    return f"{percent(part.equity)}{f' {margin(part.margin)}' if part.margin else ''} equity"


def equity_page(asked: EquityRequest, result: EquityResult) -> dict[str, object]:
    matchup = asked.matchup
    players = [
        PlayerRow(seat + 1, held, matchup.ranges_left[seat], result.players[seat])
        for seat, held in enumerate(matchup.players)
    ]
    return {
        "result": result,
        "matchup": matchup,
        "players": players,
        "pictured": [player for player in players if player.has_pictures],
        "first_pictured": next((player for player in players if not player.range.hand), None),
        "pairings": result.showdowns // matchup.runouts,
        "holdings": _holdings(matchup) if matchup.board else {},
        **_postflop_links(matchup),
        "spot_link": _spot_link(matchup),
    }


def _holdings(matchup: Matchup) -> dict[str, dict[str, list[float]]]:
    holdings = holdings_on(matchup.board)
    tables = {}
    for title, named in (("Made hand", holdings.made), ("Draw", holdings.draws)):
        shares = shares_holding(matchup.weights, named)
        if rows := {name: share.tolist() for name, share in shares.items() if share.any()}:
            tables[title] = rows
    return tables


def _postflop_links(matchup: Matchup) -> dict[str, str]:
    """With two ranges on a board, the next question is what they do when there is betting."""
    is_two_ranges = len(matchup.players) == len(matchup.range_seats) == 2
    if not is_two_ranges or matchup.dead or not matchup.board:
        return {}
    if spot := find_study_spot(matchup.players, matchup.board):
        return {"study_link": reverse("study-spot", args=[spot.slug])}
    oop, ip = (player.text for player in matchup.players)
    fields = {"oop": oop, "ip": ip, "b": cards_text(matchup.board), "bets": "66", "raises": "allin"}
    return {"postflop_link": link("postflop", **fields, pot=100, stack=400)}


def _spot_link(matchup: Matchup) -> str:
    """Heads-up with a known hand, the next question is whether to call."""
    hero, *others = sorted(matchup.players, key=lambda player: not player.hand)
    if len(others) > 1 or not hero.hand or matchup.dead:
        return ""
    fields = {
        "hand": cards_text(hero.hand),
        "range": others[0].text,
        "b": cards_text(matchup.board),
    }
    return link("spot", **fields, pot=150, call=50)


def spot_page(asked: SpotRequest, result: SpotResult) -> dict[str, object]:
    players = [player.text for player in asked.matchup.players]
    return {
        "asked": asked,
        "spot": result.spot,
        "price": asked.price,
        "showdown": result.showdown,
        "their_range": asked.matchup.ranges_left[1],
        "equity_link": link("equity", p=players, b=cards_text(asked.matchup.board)),
    }


def spot_reply(spot: Spot) -> dict[str, float | None]:
    return {
        "equity": spot.equity,
        "needs": spot.price.needs,
        "ev": spot.ev,
        "win": spot.win,
        "tie": spot.tie,
    }


@cache
def hands_page(ranked: Sequence[RankedHand]) -> dict[str, object]:
    cells = {
        hand.index: Cell(
            f"{hand.hand}: {percent(hand.equity)} equity, number {place} of 169. "
            f"With the hands above it, the top {percent(hand.cumulative_share, 1)}.",
            f"{hand.equity * 100:.1f}",
            look=heat(hand.equity, 0.3, 0.7),
        )
        for place, hand in enumerate(ranked, 1)
    }
    # Drawn here, since a template takes longer over 169 rows than all the rest of the page.
    row = '<tr><th><a href="{}">{}</a><td>{}<td>{}<td>{}<td>{}<td>{}<td>{}'
    rows = (
        (
            *(link("equity", p=[hand.hand, "random"]), hand.hand, place),
            *map(percent, (hand.equity, hand.win, hand.tie)),
            *(hand.combos, percent(hand.cumulative_share, 1)),
        )
        for place, hand in enumerate(ranked, 1)
    )
    return {
        "hands": ranked,
        "cells": [cells[index] for index in sorted(cells)],
        "rows": format_html_join("", row, rows),
    }


def hands_reply(ranked: Sequence[RankedHand]) -> dict[str, object]:
    rows = [
        {"hand": hand.hand, "equity": hand.equity, "cumulative_share": hand.cumulative_share}
        for hand in ranked
    ]
    return {"hands": rows}
