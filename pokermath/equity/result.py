from dataclasses import dataclass
from typing import Literal

import numpy as np

from pokermath.cards.combos import CLASS_NAMES
from pokermath.cards.deck import CARD_NAMES
from pokermath.equity.matchup import Matchup
from pokermath.equity.tally import POT, Tally
from pokermath.kernels.arrays import Floats

Technique = Literal["table", "sweep", "enumeration", "simulation", "weighted simulation"]

Z_95 = 1.959964
# Below this share of all deals, what a sweep leaves after subtracting is rounding error.
_NEVER_DEALT = 1e-13


@dataclass(frozen=True)
class Slice:
    """A player's equity in part of the deals: with one class of hand, or after one next card."""

    equity: float
    frequency: float  # how often that part comes
    margin: float


@dataclass(frozen=True)
class PlayerEquity:
    equity: float
    win: float
    tie: float  # the chance of any split
    margin: float  # at 95%; 0 when exact
    combos: int  # distinct, after known cards are removed
    by_hand: dict[str, Slice]
    by_next_card: dict[str, Slice]  # on a flop or turn


@dataclass(frozen=True)
class EquityResult:
    technique: Technique
    showdowns: int  # or simulated deals
    players: tuple[PlayerEquity, ...]

    @property
    def method(self) -> Literal["exact", "simulated"]:
        return "simulated" if self.technique.endswith("simulation") else "exact"

    @property
    def margin(self) -> float:
        """The widest of the players' margins."""
        return max(player.margin for player in self.players)


@dataclass(frozen=True, eq=False)
class SamplingError:
    effective_deals: float  # the number of equally weighted deals that would be as precise
    margins: Floats
    by_hand: Floats  # the margins by [player, class]


def margin_of(equity: Floats, variance: Floats, deals: Floats | float) -> Floats:
    """The 95% margin of a mean of pot shares.

    As in Agresti and Coull's interval, about two wins and two losses are added to the sample, so
    that a short or one-sided one never claims to be certain.
    """
    added = Z_95**2
    centre = (deals * equity + added / 2) / (deals + added)
    mean_square = (deals * (variance + equity**2) + added / 2) / (deals + added)
    return np.minimum(Z_95 * np.sqrt(np.maximum(mean_square - centre**2, 0) / deals), 1.0)


def summarise(
    matchup: Matchup,
    tally: Tally,
    technique: Technique,
    showdowns: int,
    error: SamplingError | None = None,
) -> EquityResult:
    pots = tally.pots.sum()

    def fraction(part: float) -> float:
        return min(max(float(part / pots), 0.0), 1.0)

    def player(seat: int) -> PlayerEquity:
        margins = error.by_hand[seat] if error else None
        by_hand = _slices(CLASS_NAMES, tally.pots[seat], tally.dealt[seat] * POT, margins)
        by_next_card = {}
        if matchup.cards_to_come in (1, 2):
            won, played = tally.pots_by_card[seat], tally.pots_by_card.sum(axis=0)
            if error:  # on a flop, each deal is counted under both of its cards
                margins = _card_margins(won, played, error.effective_deals * matchup.cards_to_come)
            by_next_card = _slices(CARD_NAMES, won, played, margins)
        return PlayerEquity(
            equity=fraction(tally.pots[seat].sum()),
            win=fraction(tally.wins[seat] * POT),
            tie=fraction(tally.ties[seat] * POT),
            margin=float(error.margins[seat]) if error else 0.0,
            combos=matchup.combo_counts[seat],
            by_hand=by_hand,
            by_next_card=by_next_card,
        )

    return EquityResult(technique, showdowns, tuple(map(player, range(len(matchup.players)))))


def _card_margins(won: Floats, played: Floats, deals: float) -> Floats:
    """Splits only lower the variance of a pot share, so these err on the wide side."""
    with np.errstate(invalid="ignore", divide="ignore"):  # a card that never came has none
        equity = won / played
        return margin_of(equity, equity * (1 - equity), deals * played / played.sum())


def _slices(
    names: tuple[str, ...], won: Floats, played: Floats, margins: Floats | None
) -> dict[str, Slice]:
    total = played.sum()
    (seen,) = (played > total * _NEVER_DEALT).nonzero()
    equity = np.minimum(np.maximum(won[seen] / played[seen], 0), 1)
    frequency = played[seen] / total
    margin = 0 * equity if margins is None else margins[seen]
    rows = zip(seen.tolist(), equity.tolist(), frequency.tolist(), margin.tolist(), strict=True)
    return {names[index]: Slice(*figures) for index, *figures in rows}
