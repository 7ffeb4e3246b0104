"""Builds heads_up.bin by solving each depth of the Nash table, with each usual ante."""

from pokermath.preflop.charts.heads_up import HeadsUp
from pokermath.preflop.charts.nash_table import DEPTHS
from pokermath.preflop.charts.presets import ANTES
from pokermath.preflop.solver.two_seats import TABLE_PATH, find_equilibrium
from pokermath.storing import pack


def rebuild() -> None:
    games = dict.fromkeys(HeadsUp(stack, *antes).payoffs for antes in ANTES for stack in DEPTHS)
    TABLE_PATH.write_bytes(pack([(payoffs, find_equilibrium(payoffs)) for payoffs in games]))
