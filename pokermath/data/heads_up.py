"""Builds heads_up.bin by solving each depth of the Nash table, with each usual ante."""

from pokermath.preflop.two_seats import TABLE_PATH, find_equilibrium
from pokermath.pushfold.heads_up import HeadsUp
from pokermath.pushfold.nash_table import DEPTHS
from pokermath.pushfold.presets import ANTES
from pokermath.storing import pack


def rebuild() -> None:
    games = dict.fromkeys(HeadsUp(stack, *antes).payoffs for antes in ANTES for stack in DEPTHS)
    TABLE_PATH.write_bytes(pack([(payoffs, find_equilibrium(payoffs)) for payoffs in games]))
