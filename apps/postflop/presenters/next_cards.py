"""Every card that can come, with what it does to the hand."""

from dataclasses import dataclass

from apps.postflop.presenters.actions import Opening
from apps.postflop.requests import Labels
from apps.ui.cards import DECK_ROWS
from apps.ui.grid import heat
from apps.web.figures import in_a_cell
from apps.web.links import Preset
from pokermath.cards.deck import CARD_NAMES
from pokermath.postflop.browse.streets import Point
from pokermath.postflop.tree.paths import joined


@dataclass(frozen=True)
class NextCard:
    card: int
    opens: Preset | None = None  # none if it can't come
    ev: str = ""  # these are empty if the street wasn't kept
    equity: float = 0.0
    bets: float = 0.0
    look: str = ""


def next_cards(point: Point, player: int, labels: Labels, opening: Opening) -> list[list[NextCard]]:
    """Lay the cards out in the rows of a card picker, each with the player's figures."""
    figures = point.by_next_card if point.is_next_street_kept else {}
    evs = [each.evs[player] for each in figures.values()]
    mean = sum(evs) / max(len(evs), 1)
    spread = max((abs(ev - mean) for ev in evs), default=0) + 0.01 * point.here.payoffs.pot

    def cell(card: int) -> NextCard:
        if card not in point.here.coming_cards:
            return NextCard(card)
        opens = opening(joined(point.path, CARD_NAMES[card]))
        if not (found := figures.get(card)):
            return NextCard(card, opens)
        ev = found.evs[player]
        figure, look = in_a_cell(ev / labels.ev_unit), heat(ev, mean - spread, mean + spread)
        return NextCard(card, opens, figure, found.equities[player], found.bets[player], look)

    return [[cell(card) for card in row] for row in DECK_ROWS]
