"""How bad was that play? The solver's advice and the trainer both ask here."""

from dataclasses import dataclass

import numpy as np

from pokermath.decisions import Decision
from pokermath.kernels.arrays import Flags, Floats

TOO_CLOSE = 0.01  # big blinds
TOO_CLOSE_IN_POTS = 0.0025  # after the flop
MIXED_FROM, MIXED_TO = 0.2, 0.8


@dataclass(frozen=True)
class Grade:
    """One hand at one decision."""

    best: int  # the action with the highest EV
    costs: tuple[float, ...]  # by action, in the unit of the EVs. A right one costs nothing


def grade(decision: Decision, hand: int, big_blind_worth: float, is_locked: bool = False) -> Grade:
    costs = costs_by_hand(decision, big_blind_worth, is_locked)[:, hand]
    return Grade(int(decision.evs[:, hand].argmax()), tuple(costs.tolist()))


def costs_by_hand(decision: Decision, big_blind_worth: float, is_locked: bool = False) -> Floats:
    """[action, hand]. An action is right if the solution often takes it, or if it is near the best.

    A locked decision's mix was chosen by a player, so it makes nothing right.
    """
    losses, played = decision.evs.max(axis=0) - decision.evs, decision.frequencies.round(6)
    is_played = (played >= MIXED_FROM) & (not is_locked)
    return np.where(is_played | (losses < TOO_CLOSE * big_blind_worth), 0.0, losses)


def is_mixed(frequency: float) -> bool:
    return MIXED_FROM <= round(frequency, 6) <= MIXED_TO


def played_differently(one: Floats, other: Floats) -> Flags:
    """Of two [action, hand]: the hands where one nearly always does what the other mostly doesn't."""
    differs = ((one > MIXED_TO) & (other < 0.5)) | ((other > MIXED_TO) & (one < 0.5))
    return np.asarray(differs.any(axis=0))
