"""The engine behind pokerweb, as a library. docs/library.md lists its public names."""

from pokermath.equity import EquityResult, calculate_equity
from pokermath.errors import InputError
from pokermath.ranges import Range, ranked_hands, read_range
from pokermath.spot import Price, Spot

__all__ = [
    "EquityResult",
    "InputError",
    "Price",
    "Range",
    "Spot",
    "calculate_equity",
    "ranked_hands",
    "read_range",
]
