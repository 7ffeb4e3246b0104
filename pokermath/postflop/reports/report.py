"""What a report keeps of each flop, and the weighted means. Its fields are stored."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from pokermath.kernels.arrays import Floats
from pokermath.postflop.solution import Figures, OpeningAction

# To match the equity of all flops, no flop's weight is changed by more than this share of itself.
_MOST_ADJUSTMENT = 0.75


@dataclass(frozen=True)
class DecisionSummary:
    """Both whole ranges at one decision, on one flop or as the mean of several."""

    reached: float  # how often a hand that sees the flop comes here
    players: list[Figures]
    actions: list[OpeningAction]
    pots: list[float]  # what the pot is worth to each player, in the unit of the EVs


@dataclass(frozen=True)
class FlopSummary:
    cards: tuple[int, ...]
    chance: float  # that one of the flops that it stands for is dealt
    decisions: dict[str, DecisionSummary]  # by path, without any that the solution never comes to
    exploitability: float | None  # in pots. A quick solve has none


@dataclass(frozen=True)
class Row:
    """One flop at one decision."""

    cards: tuple[int, ...]
    weight: float  # its share of the hands that come to the decision
    summary: DecisionSummary | None


@dataclass(frozen=True)
class FlopReport:
    flops: list[FlopSummary]  # those that are solved so far
    planned: int  # how many there will be
    equity: float  # the first player's mean over all 22,100 flops

    @property
    def method(self) -> str:
        return "quick" if self.flops[0].exploitability is None else "exact"

    @property
    def exploitability(self) -> float | None:
        """Return that of the least accurate flop, if the flops were solved exactly."""
        measured = (flop.exploitability for flop in self.flops)
        return max((each for each in measured if each is not None), default=None)

    def rows(self, path: str = "") -> list[Row]:
        """List the flops from the highest down. Each counts by how often it comes to this path."""
        equities = np.array([flop.decisions[""].players[0].equity for flop in self.flops])
        chances = np.array([flop.chance for flop in self.flops])
        weights = matched_weights(chances, equities, self.equity)
        summaries = [flop.decisions.get(path) for flop in self.flops]
        if any(summaries):
            weights *= [each.reached if each else 0 for each in summaries]
        shares = (weights / weights.sum()).tolist()
        rows = map(Row, (flop.cards for flop in self.flops), shares, summaries)
        return sorted(rows, key=lambda row: [card // 4 for card in row.cards], reverse=True)


def matched_weights(chances: Floats, equities: Floats, target: float) -> Floats:
    """Adjust the flops' chances as little as possible, so that their mean equity is the target."""
    weights = chances / chances.sum()
    mean = weights @ equities
    if (variance := weights @ (equities - mean) ** 2) < 1e-12:
        return np.asarray(weights)
    changes = (equities - mean) * (target - mean) / variance
    return np.asarray(weights * (1 + changes / max(abs(changes).max() / _MOST_ADJUSTMENT, 1)))


def mean_of(rows: Sequence[Row]) -> DecisionSummary | None:
    """Return the weighted mean of these flops, or None if none of them comes to the decision."""
    summaries = [row.summary for row in rows if row.summary]
    if not summaries:
        return None
    weights = np.array([row.weight for row in rows if row.summary])
    weights /= weights.sum()
    first = summaries[0]
    mix = weights @ [[action.frequency for action in each.actions] for each in summaries]
    return DecisionSummary(
        # The weights already count how often each flop comes here, so this mean is harmonic.
        reached=1 / float(weights @ [1 / each.reached for each in summaries]),
        players=[
            _mean_figures([each.players[player] for each in summaries], weights, pot)
            for player, pot in enumerate(first.pots)
        ],
        actions=[
            replace(action, frequency=share)
            for action, share in zip(first.actions, mix.tolist(), strict=True)
        ],
        pots=first.pots,
    )


def _mean_figures(figures: list[Figures], weights: Floats, pot: float) -> Figures:
    table = [(each.combos, each.equity, each.ev, each.value or 0) for each in figures]
    combos, equity, ev, value = (weights @ table).tolist()
    eqr = ev / (equity * pot) if equity > 1e-9 and pot > 0 else None
    return Figures(round(combos), equity, ev, eqr, None if figures[0].value is None else value)
