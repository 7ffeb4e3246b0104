"""How the solver steps and when it stops. These were found by timing many tables."""

from dataclasses import dataclass, replace
from math import inf
from typing import NamedTuple

from pokermath.preflop.solution import TARGET
from pokermath.preflop.tree.nodes import Tree


class Stepping(NamedTuple):
    look_ahead: float  # iterations. Answering where each EV is heading damps the cycles
    # Between actions closer than this times the step, in big blinds, play moves in proportion.
    # Otherwise a hand that should mix would go on jumping to and fro.
    clear_gap: float
    step_size: float = 4.0  # iteration n moves 4 / (n + 4) of the play
    most_growth: float = 1e9  # of an action's range in one iteration, in steps
    remnant_speed: float = 1.0  # how many times faster the last few percent of an action go


@dataclass(frozen=True)
class Tuning:
    stepping: Stepping
    has_tiers: bool
    tolerance: float  # for three-way showdowns: see `count_stale`
    refresh_every: int  # iterations, once the first few are done
    smoothing: float  # the share of the answer that each full iteration's plays replace
    leftovers: tuple[float, ...]  # for `tidied`. Any but the first are tried only late
    first_check: int  # iterations
    check_spacing: float
    # The solver stops at the first of these that it meets: iterations, exploitability, and the most
    # that any one hand gives up at a common decision, as a share of what it is allowed.
    good_enough: tuple[tuple[int, float, float], ...]


# Nearly every hand has one best action, and a clean chart is worth some more iterations.
_SHOVING = Tuning(
    Stepping(look_ahead=3.0, clear_gap=0.15),
    has_tiers=False,
    tolerance=0.05,
    refresh_every=15,
    smoothing=1.0,
    leftovers=(0.1, 0.01),
    first_check=120,
    check_spacing=1.2,
    good_enough=((0, TARGET / 5, 0.2), (200, TARGET / 3, 0.6), (600, TARGET, 1)),
)
# Many hands mix, and a small part of aces may be all that protects a limp, so little can be tidied.
_RAISING = Tuning(
    Stepping(look_ahead=1.3, clear_gap=1.5, step_size=3.1, most_growth=1.2, remnant_speed=2.0),
    has_tiers=True,
    tolerance=0.09,
    refresh_every=32,
    smoothing=0.27,
    leftovers=(0.001,),
    first_check=216,
    check_spacing=1.08,
    good_enough=((0, TARGET, 1),),
)
_THOROUGH = replace(
    _RAISING, has_tiers=False, smoothing=0.03, leftovers=(0.02, 0.001), first_check=560
)
# A screen's tree is rough anyway, so it isn't worth a long search.
_SCREENING = replace(_RAISING, good_enough=((0, TARGET, 1), (260, 2 * TARGET, 3), (400, inf, inf)))


def tuning_for(tree: Tree, is_thorough: bool = False) -> Tuning:
    if tree.has_only_all_ins:
        return _SHOVING
    if tree.rules.few_three_ways:
        return _SCREENING
    return _THOROUGH if is_thorough else _RAISING
