"""How the solver steps and when it stops. These were found by timing many tables."""

from dataclasses import dataclass

from pokermath.preflop.solution import TARGET, WORST_HAND_TARGET
from pokermath.preflop.tree.nodes import Tree


@dataclass(frozen=True)
class Tuning:
    look_ahead: int  # iterations
    # Between actions closer than this times the step, in big blinds, play moves in proportion.
    # Otherwise a hand that should mix would go on jumping to and fro.
    clear_gap: float
    leftovers: tuple[float, ...]  # for `tidied`. Any but the first are tried only late
    first_check: int  # iterations
    check_spacing: float
    # The solver stops at the first of these that it meets: iterations, exploitability, and the most
    # that any one hand gives up at a common decision.
    good_enough: tuple[tuple[int, float, float], ...]


# Nearly every hand has one best action, and a clean chart is worth some more iterations.
_SHOVING = Tuning(
    look_ahead=3,
    clear_gap=0.15,
    leftovers=(0.1, 0.01),
    first_check=120,
    check_spacing=1.2,
    good_enough=((0, TARGET / 5, 0.01), (200, TARGET / 3, 0.03), (600, TARGET, WORST_HAND_TARGET)),
)
# Many hands mix, and a small part of aces may be all that protects a limp, so little can be tidied.
_RAISING = Tuning(
    look_ahead=1,
    clear_gap=2.5,
    leftovers=(0.001,),
    first_check=180,
    check_spacing=1.1,
    good_enough=((0, TARGET, WORST_HAND_TARGET),),
)


def tuning_for(tree: Tree) -> Tuning:
    return _SHOVING if tree.has_only_all_ins else _RAISING
