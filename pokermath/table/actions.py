from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple


class ActionKind(StrEnum):
    FOLD = "fold"
    CHECK = "check"
    CALL = "call"  # a limp too, and a call for all one's chips
    BET = "bet"
    RAISE = "raise"
    ALL_IN = "allin"  # a bet or raise of everything


@dataclass(frozen=True, slots=True)
class Action:
    kind: ActionKind
    amount: float = 0  # the chips that the player then has in on this street, without antes

    @property
    def is_aggressive(self) -> bool:
        return self.kind in (ActionKind.BET, ActionKind.RAISE, ActionKind.ALL_IN)


FOLD = Action(ActionKind.FOLD)


class Move(NamedTuple):
    """An action, with the seat that took it."""

    seat: int
    action: Action
