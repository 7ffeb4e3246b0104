"""Two players before the flop with no dead cards: sums over the shipped table."""

from collections.abc import Iterator

import numpy as np

from pokermath.arrays import Floats, Integers
from pokermath.equity.blockers import count_pairings, deal_weights
from pokermath.equity.matchup import Matchup
from pokermath.equity.result import EquityResult, summarise
from pokermath.equity.tally import POT, empty_tally
from pokermath.jit import kernel
from pokermath.preflop import BOARDS_PER_MATCHUP, combo_wins
from pokermath.progress import Progress


def look_up(matchup: Matchup) -> Iterator[Progress[EquityResult]]:
    weights = matchup.weights
    tally = empty_tally(2)
    tally.dealt[:] = deal_weights(weights) * BOARDS_PER_MATCHUP
    won, lost = _wins_and_losses(combo_wins(), weights)
    split = tally.dealt - won - lost
    tally.pots[:] = (won + split / 2) * POT
    tally.wins[:], tally.ties[:] = won.sum(axis=1), split.sum(axis=1)
    showdowns = count_pairings(weights) * BOARDS_PER_MATCHUP
    yield Progress(1.0, summarise(matchup, tally, "table", showdowns))


@kernel
def _wins_and_losses(wins: Integers, weights: Floats) -> tuple[Floats, Floats]:
    """[player, combo], each summed over the other player's range."""
    won, lost = np.zeros(weights.shape), np.zeros(weights.shape)
    for player in range(2):
        for combo in range(len(wins)):
            weight, total = weights[player, combo], 0.0
            if weight == 0:
                continue
            for other in range(len(wins)):
                boards = weight * weights[1 - player, other] * wins[combo, other]
                total += boards
                lost[1 - player, other] += boards
            won[player, combo] = total
    return won, lost
