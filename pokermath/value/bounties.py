from dataclasses import dataclass

import numpy as np

from pokermath.kernels.arrays import Floats
from pokermath.table.heads import Heads
from pokermath.table.pots import Outcome
from pokermath.value.prizes import Prizes
from pokermath.value.valuation import Valuation


@dataclass(frozen=True)
class BountiesInChips:
    """The part that is paid now counts as chips won."""

    chips: Valuation
    heads: Heads
    big_blind: float

    big_blind_worth = 1.0
    seconds = 2e-5

    def worth(self, outcome: Outcome) -> Floats:
        return self.chips.worth(outcome) + self.heads.cash(outcome) / self.big_blind


@dataclass(frozen=True)
class BountiesInMoney:
    """A seat adds the cash that it has won, and its chips' share of the bounties still in play."""

    prizes: Prizes
    heads: Heads

    def worth(self, outcome: Outcome) -> Floats:
        cash, stacks = self.heads.cash(outcome), np.array(outcome.stacks)
        in_play = (self.heads.total - cash.sum()) / (stacks.sum() + self.prizes.field_chips)
        return np.asarray(self.prizes.worth(outcome) + cash + stacks * in_play)

    @property
    def big_blind_worth(self) -> float:
        per_chip = self.heads.total / (sum(self.prizes.stacks) + self.prizes.field_chips)
        return self.prizes.big_blind_worth + per_chip * self.prizes.big_blind

    @property
    def seconds(self) -> float:
        return self.prizes.seconds + 1e-5
