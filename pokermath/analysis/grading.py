"""How good was that play? The review, the trainer and the solvers' pages all ask here."""

from dataclasses import dataclass

import numpy as np

from pokermath.decisions import Decision
from pokermath.kernels.arrays import Flags, Floats
from pokermath.table.actions import ActionKind

MIXED_FROM, MIXED_TO = 0.2, 0.8
SEVERITIES = {"blunder": 0.25, "mistake": 0.05, "inaccuracy": 0.0}  # from this share of the pot
_MOSTLY_FLOPS = 0.5  # an EV rests on the flop model if this share of its pots see a flop


@dataclass(frozen=True)
class GradedDecision:
    """One action that one hand took at a decision, on any street. Amounts are in the EVs' unit."""

    decision: Decision
    played: int  # this and `best` are places among the decision's actions
    best: int  # the action with the highest EV
    frequency: float  # how often the solution plays the hand this way
    ev: float  # counted from the decision's first action
    cost: float  # the EV given up. A right play costs nothing
    is_excused: bool  # it would have a cost, but for the error of the flop model or of the method
    rests_on_flops: bool  # most pots see a modelled flop, after this action or after the best

    @property
    def is_in_doubt(self) -> bool:
        """Whether it is a mistake by so little that a better flop model might clear it."""
        return self.rests_on_flops and 0 < self.cost < 2 * self.decision.flop_error

    @property
    def mistake(self) -> str:
        """Tight and loose are about whether to play at all, and passive and aggressive about how.

        It is empty if the play was right.
        """
        if not self.cost:
            return ""
        actions, is_too_bold = self.decision.actions, self.played > self.best
        if ActionKind.FOLD in (actions[self.played].kind, actions[self.best].kind):
            return "loose" if is_too_bold else "tight"
        return "aggressive" if is_too_bold else "passive"


def grade(decision: Decision, hand: int, played: int) -> GradedDecision:
    """Grade one hand's action, which is given by its place among the decision's actions."""
    cost = float(costs_by_hand(decision)[played, hand])
    return GradedDecision(
        decision,
        played,
        best=int(decision.evs[:, hand].argmax()),
        frequency=float(decision.frequencies[played, hand]),
        ev=float(decision.evs[played, hand]),
        cost=cost,
        is_excused=bool(cost < _exact_costs(decision)[played, hand]),
        rests_on_flops=bool(_modelled_shares(decision)[played, hand] >= _MOSTLY_FLOPS),
    )


def grade_each_action(decision: Decision, hand: int) -> list[GradedDecision]:
    return [grade(decision, hand, played) for played in range(len(decision.evs))]


def costs_by_hand(decision: Decision) -> Floats:
    """Return what each action costs each hand, as [action, hand]. A right action costs nothing.

    An action is right if the solution often takes it, if it is within the decision's tolerance of
    the best, or if it loses less than the error of the flop model or of the method.
    """
    costs = _exact_costs(decision)
    return np.where(costs < model_errors(decision), 0.0, costs)


def is_toss_up(decision: Decision) -> Flags:
    """Return, for each hand, whether another action is within the flop model's error of the best."""
    losses = decision.evs.max(axis=0) - decision.evs
    return np.asarray(((losses > 0) & (losses < model_errors(decision))).any(axis=0))


def _exact_costs(decision: Decision) -> Floats:
    """Return the costs that there would be if the EVs were exact."""
    losses = decision.evs.max(axis=0) - decision.evs
    is_played = (decision.frequencies.round(6) >= MIXED_FROM) & (not decision.is_locked)
    return np.where(is_played | (losses < decision.tolerance), 0.0, losses)


def _modelled_shares(decision: Decision) -> Floats:
    """Return how often a modelled flop follows an action or the hand's best, as [action, hand]."""
    if (chances := decision.flop_chances) is None:
        return np.zeros_like(decision.evs)
    return np.asarray(np.maximum(chances[:, None], chances[decision.evs.argmax(axis=0)]))


def model_errors(decision: Decision) -> Floats:
    """Return how far off each cost may be, as [action, hand].

    The flop model's whole error applies if most pots see a flop. If fewer do, that share of it applies.
    """
    shares = _modelled_shares(decision)
    return np.where(shares >= _MOSTLY_FLOPS, 1.0, shares) * decision.flop_error + decision.error


def severity_of(cost: float, pot: float) -> str:
    """Rank a mistake by the share of the pot that it gives up. It is empty if there is no cost."""
    return next((name for name, least in SEVERITIES.items() if cost > least * pot), "")


def is_mixed(frequency: float) -> bool:
    return MIXED_FROM <= round(frequency, 6) <= MIXED_TO


def played_differently(one: Floats, other: Floats) -> Flags:
    """Find the hands where one strategy nearly always does what the other mostly doesn't.

    Both are frequencies by [action, hand].
    """
    differs = ((one > MIXED_TO) & (other < 0.5)) | ((other > MIXED_TO) & (one < 0.5))
    return np.asarray(differs.any(axis=0))
