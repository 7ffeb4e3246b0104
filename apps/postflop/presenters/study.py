"""A postflop decision for the study view. Its grid is by class, so each figure is a mean over combos."""

import numpy as np

from apps.core.money import Money
from apps.core.study import GridRequest, Study
from apps.postflop.presenters.actions import Opening, options_at
from apps.postflop.requests import Labels
from pokermath.cards.combos import sum_by_class, unblocked
from pokermath.cards.deck import cards_text, mask_of
from pokermath.decisions import Decision
from pokermath.grading import TOO_CLOSE, TOO_CLOSE_IN_POTS
from pokermath.kernels.arrays import Floats
from pokermath.postflop.game import STREETS
from pokermath.postflop.solved_node import EVERY_COMBO, SolvedNode
from pokermath.postflop.stages import Point

RARE = 0.005  # of hands
_SUITS_MATTER = 0.5  # between two combos' shares of an action


def mean_by_class(here: SolvedNode, player: int, by_combo: Floats, combos: Floats) -> Floats:
    """[row, class] from [row, combo], over those of these combos that get here, or else that could."""
    weights = (here.weights[player] + 1e-30 * here.can_be_held[player]) * combos
    totals = np.maximum(sum_by_class(weights), 1e-300)
    return np.array([sum_by_class(weights * row) / totals for row in by_combo])


def decision_by_class(
    here: SolvedNode, combos: Floats = EVERY_COMBO, unit: float = 1.0
) -> Decision:
    decision = here.decision
    assert decision
    frequencies, evs = (
        mean_by_class(here, decision.seat, each, combos)
        for each in (decision.frequencies, decision.evs)
    )
    left = sum_by_class(EVERY_COMBO * unblocked(mask_of(here.game.board)))
    is_met = here.weights[decision.seat] > 0
    held = sum_by_class(here.reaches[decision.seat] * combos * is_met) / np.maximum(left, 1)
    return Decision(decision.seat, decision.actions, frequencies, evs / unit, here.chance, held)


def study_of(
    point: Point,
    labels: Labels,
    hand: int | None,
    combos: Floats = EVERY_COMBO,
    opening: Opening | None = None,
) -> Study:
    here, game = point.here, point.stage.game
    decision = decision_by_class(here, combos, labels.big_blind or 1)
    # The study view's margin is a share of a big blind, and here it is a share of the pot.
    margin = labels.in_unit(here.pot) * TOO_CLOSE_IN_POTS / TOO_CLOSE
    name = labels.names[decision.seat]
    caveats = {
        "locked": point.is_locked,
        "held as solved": point.is_held and not point.is_locked,
        "rough": point.chance < RARE,
    }
    return Study(
        f"{name} on the {STREETS[game.first_street]}",
        f"{name} to act on {cards_text(game.board)}, pot {labels.size(here.pot)}",
        decision,
        options_at(here.node, labels, point.path, opening),
        Money("bb" if labels.big_blind else "chips", margin, least_decimals=2),
        GridRequest(hand),
        point.is_fixed,
        caveats=[caveat for caveat, applies in caveats.items() if applies],
        remarks=_remarks(here, combos),
        mix=here.mix(combos),
    )


def _remarks(here: SolvedNode, combos: Floats) -> list[str]:
    assert here.decision
    played, seat = here.decision.frequencies, here.decision.seat
    squares, means = (mean_by_class(here, seat, each, combos) for each in (played**2, played))
    differs = (squares - means**2).max(axis=0) > (_SUITS_MATTER / 2.5) ** 2
    return [
        "That is the mean of its combos, and suits matter here." * each for each in differs.tolist()
    ]
