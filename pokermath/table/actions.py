from enum import StrEnum
from typing import NamedTuple

from msgspec import Struct


class ActionKind(StrEnum):
    FOLD = "fold"
    CHECK = "check"
    CALL = "call"  # a limp too, and a call for all one's chips
    BET = "bet"
    RAISE = "raise"
    ALL_IN = "allin"  # a bet or raise of everything


_AGGRESSIVE = ActionKind.BET, ActionKind.RAISE, ActionKind.ALL_IN


class Action(Struct, frozen=True):
    kind: ActionKind
    amount: float = 0  # the chips that the player then has in on this street, without antes

    @property
    def is_aggressive(self) -> bool:
        return self.kind in _AGGRESSIVE


FOLD = Action(ActionKind.FOLD)
# A real size within this factor of one of a tree's takes its place. A size that nobody chose gives way
# more readily, since beside it the real one would seldom be used and would have no range.
NEAR_A_CHOSEN_SIZE, NEAR_A_USUAL_SIZE = 1.3, 1.6


class Move(NamedTuple):
    """An action, with the seat that took it."""

    seat: int
    action: Action


def with_action(
    offered: tuple[Action, ...], real: Action, near: float = NEAR_A_USUAL_SIZE
) -> tuple[Action, ...]:
    """Add the real action to those on offer, keeping them in order from the fold up to all-in."""
    is_sized = real.kind in (ActionKind.BET, ActionKind.RAISE)
    alike = [each for each in offered if is_sized and each.kind == real.kind]
    nearest = min(alike, key=lambda each: abs(each.amount - real.amount), default=None)
    if nearest and not 1 / near <= nearest.amount / real.amount <= near:
        nearest = None
    actions = {each for each in offered if each != nearest} | {real}
    return tuple(sorted(actions, key=lambda each: (each.kind != ActionKind.FOLD, each.amount)))
