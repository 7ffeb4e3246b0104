"""Two players before the flop with no dead cards: sums over the shipped table."""

from collections.abc import Iterator

import numpy as np

from pokermath.cards.combos import COMBO_COUNT, sum_by_class
from pokermath.equity.blockers import count_pairings, deal_weights, unblocked_weight
from pokermath.equity.matchup import Matchup
from pokermath.equity.result import EquityResult, summarise
from pokermath.equity.tables.two_way import BOARDS_PER_MATCHUP, combo_wins, wins_and_losses
from pokermath.equity.tally import POT, empty_tally
from pokermath.kernels.arrays import Floats, frozen
from pokermath.progress import Progress
from pokermath.ranges import Range


def look_up(matchup: Matchup) -> Iterator[Progress[EquityResult]]:
    weights = matchup.weights
    tally = empty_tally(2)
    by_combo = deal_weights(weights) * BOARDS_PER_MATCHUP, *wins_and_losses(combo_wins(), weights)
    tally.dealt[:], won, lost = (np.array([*map(sum_by_class, each)]) for each in by_combo)
    split = tally.dealt - won - lost
    tally.pots[:] = (won + split / 2) * POT
    tally.wins[:], tally.ties[:] = won.sum(axis=1), split.sum(axis=1)
    showdowns = count_pairings(weights) * BOARDS_PER_MATCHUP
    yield Progress(1.0, summarise(matchup, tally, "table", showdowns))


def chances_against(opposing: Range) -> tuple[Floats, Floats]:
    """Each class's chances to win and to split against a range, with card removal."""
    weights = frozen(np.stack([np.ones(COMBO_COUNT), opposing.weights]))
    won, lost = (sum_by_class(each[0]) for each in wins_and_losses(combo_wins(), weights))
    boards = sum_by_class(unblocked_weight(opposing.weights)) * BOARDS_PER_MATCHUP
    return won / boards, (boards - won - lost) / boards
