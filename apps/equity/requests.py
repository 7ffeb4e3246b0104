"""What the equity tools can be asked."""

from dataclasses import dataclass

from pokermath.equity.matchup import Matchup
from pokermath.equity.plan import Plan
from pokermath.table.price import Price


@dataclass(frozen=True)
class EquityRequest:
    matchup: Matchup
    deals: int | None
    seed: int
    plan: Plan  # made to check the time limit, and kept because planning can be slow


@dataclass(frozen=True)
class SpotRequest:
    """One hand against a range, at a price."""

    matchup: Matchup  # the hand, and then the range
    price: Price
    unit: str
    by_outcome: bool  # the price was given as each outcome's worth, not as a pot and a call
