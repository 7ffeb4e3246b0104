"""How bad was that play? The solvers' advice, the trainer and the review all ask here."""

from dataclasses import dataclass

import numpy as np

from pokermath.decisions import Decision
from pokermath.kernels.arrays import Flags, Floats
from pokermath.preflop.flop_model.model import flop_model

TOO_CLOSE = 0.01  # big blinds
TOO_CLOSE_IN_POTS = 0.0025  # after the flop
MIXED_FROM, MIXED_TO = 0.2, 0.8
MOSTLY_FLOPS = 0.5  # an EV rests on the flop model if this share of its pots see a flop


@dataclass(frozen=True)
class Grade:
    """One hand at one decision."""

    best: int  # the action with the highest EV
    costs: tuple[float, ...]  # by action, in the unit of the EVs. A right one costs nothing
    excused: tuple[bool, ...]  # by action: it would have a cost, but for the flop model's error


def grade(decision: Decision, hand: int, big_blind_worth: float, is_locked: bool = False) -> Grade:
    losses = _losses(decision, big_blind_worth, is_locked)[:, hand]
    costs = costs_by_hand(decision, big_blind_worth, is_locked)[:, hand]
    best = int(decision.evs[:, hand].argmax())
    return Grade(best, tuple(costs.tolist()), tuple((costs < losses).tolist()))


def costs_by_hand(decision: Decision, big_blind_worth: float, is_locked: bool = False) -> Floats:
    """Return what each action costs each hand, as [action, hand]. A right action costs nothing.

    An action is right if the solution often takes it, if it is very near the best, or if it loses
    less than the flop model's error.
    """
    losses = _losses(decision, big_blind_worth, is_locked)
    return np.where(losses < _model_errors(decision) * big_blind_worth, 0.0, losses)


def is_toss_up(decision: Decision, big_blind_worth: float) -> Flags:
    """Return, for each hand, whether another action is within the flop model's error of the best."""
    losses = decision.evs.max(axis=0) - decision.evs
    is_within = losses < _model_errors(decision) * big_blind_worth
    return np.asarray((is_within & (losses > 0)).any(axis=0))


def _model_errors(decision: Decision) -> Floats:
    """Return the flop model's error in each action's loss, in big blinds, as [action, hand].

    The whole error applies if most pots see a flop after the action or after the hand's best one.
    If fewer do, that share of the error applies.
    """
    if (chances := decision.flop_chances) is None:
        return np.zeros_like(decision.evs)
    shares = np.maximum(chances[:, None], chances[decision.evs.argmax(axis=0)])
    return np.where(shares >= MOSTLY_FLOPS, 1.0, shares) * flop_model().over_a_kind.model


def _losses(decision: Decision, big_blind_worth: float, is_locked: bool) -> Floats:
    """Return the costs that there would be if the EVs were exact.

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
