"""An equity result laid out for the page: a row for each player, and their pictures."""

from dataclasses import dataclass

from django.urls import reverse

from apps.core.cards import DECK_ROWS
from apps.core.figures import margin, percent, signed
from apps.core.grid import Cell, heat
from apps.core.links import link
from apps.equity.forms import EquityForm
from pokermath.cards.combos import CLASS_NAMES
from pokermath.cards.deck import CARD_NAMES, cards_text
from pokermath.cards.holdings import holdings_on, shares_holding
from pokermath.equity import EquityResult, Matchup, PlayerEquity, Slice
from pokermath.postflop.study import STUDY_SPOTS
from pokermath.ranges import Range


@dataclass(frozen=True)
class NextCard:
    card: int
    part: Slice | None  # none if the card can't come
    look: str = ""
    detail: str = ""

    @property
    def name(self) -> str:
        return CARD_NAMES[self.card]

    @property
    def figure(self) -> str:
        return f"{self.part.equity * 100:.0f}" if self.part else ""


@dataclass(frozen=True)
class PlayerView:
    seat: int
    range: Range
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
    def next_cards(self) -> list[list[NextCard]]:
        return [[self._next_card(card) for card in row] for row in DECK_ROWS]

    def _hand_cell(self, hand: str) -> Cell:
        if not (part := self.figures.by_hand.get(hand)):
            return Cell(f"{hand} is never dealt to this player here.", look="absent")
        detail = f"{hand}: {_equity(part)}, and {percent(part.frequency)} of this player's deals."
        return Cell(detail, f"{part.equity * 100:.0f}", look=heat(part.equity))

    def _next_card(self, card: int) -> NextCard:
        if not (part := self.figures.by_next_card.get(CARD_NAMES[card])):
            return NextCard(card, None)
        change = signed(percent(part.equity - self.figures.equity)).rstrip("%")
        detail = f"{CARD_NAMES[card]}: {_equity(part)}, {change} points from now."
        return NextCard(card, part, heat(part.equity), detail)


def _equity(part: Slice) -> str:
    return f"{percent(part.equity)}{f' {margin(part.margin)}' if part.margin else ''} equity"


def breakdown(form: EquityForm, result: EquityResult) -> dict[str, object]:
    matchup = form.matchup
    seats = zip(form.seats, matchup.players, result.players, strict=True)
    players = [PlayerView(*seat) for seat in seats]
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
    if (
        len(matchup.range_seats) != 2
        or len(matchup.players) != 2
        or matchup.dead
        or not matchup.board
    ):
        return {}
    for spot in STUDY_SPOTS.values():
        if (set(spot.game.ranges), set(spot.game.board)) == (
            set(matchup.players),
            set(matchup.board),
        ):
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
