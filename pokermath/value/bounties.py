from dataclasses import dataclass

import numpy as np

from pokermath.kernels.arrays import Floats
from pokermath.table.bounties import BountyPool
from pokermath.table.pots import Outcome
from pokermath.value.prizes import Prizes
from pokermath.value.valuation import Valuation


@dataclass(frozen=True)
class BountiesInChips:
    """The part that is paid now counts as chips won."""

    chips: Valuation
    bounty_pool: BountyPool
    big_blind: float

    big_blind_worth = 1.0
    seconds = 2e-5

    def worth(self, outcome: Outcome) -> Floats:
        return self.chips.worth(outcome) + self.bounty_pool.cash(outcome) / self.big_blind


@dataclass(frozen=True)
class BountiesInMoney:
    """A seat adds the cash that it has won, and its chips' share of the bounties still in play."""

    prizes: Prizes
    bounty_pool: BountyPool

    def worth(self, outcome: Outcome) -> Floats:
        cash, stacks = self.bounty_pool.cash(outcome), np.array(outcome.stacks)
        in_play = (self.bounty_pool.total - cash.sum()) / (stacks.sum() + self.prizes.field_chips)
        return np.asarray(self.prizes.worth(outcome) + cash + stacks * in_play)

    @property
    def big_blind_worth(self) -> float:
        per_chip = self.bounty_pool.total / (sum(self.prizes.stacks) + self.prizes.field_chips)
        return self.prizes.big_blind_worth + per_chip * self.prizes.big_blind

    @property
    def seconds(self) -> float:
        return self.prizes.seconds + 1e-5
