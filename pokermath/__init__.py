"""The engine behind pokerweb, as a library. docs/library.md lists its public names."""

from pokermath.equity.calculator import calculate_equity
from pokermath.equity.result import EquityResult
from pokermath.errors import InputError
from pokermath.icm.values import icm_values
from pokermath.postflop.solver.iteration import solve_postflop
from pokermath.preflop.charts.full_table import solve_push_fold
from pokermath.preflop.charts.heads_up import HeadsUp, solve_heads_up
from pokermath.ranges import Range, ranked_hands, read_range
from pokermath.table.price import Price, Spot
from pokermath.table.table import Table

__all__ = [
    "EquityResult",
    "HeadsUp",
    "InputError",
    "Price",
    "Range",
    "Spot",
    "Table",
    "calculate_equity",
    "icm_values",
    "ranked_hands",
    "read_range",
    "solve_heads_up",
    "solve_postflop",
    "solve_push_fold",
]
