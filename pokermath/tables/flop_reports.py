"""Builds flop_reports.bin, from the ranges in presets.zip. It takes about ten minutes of CPU."""

import os
from itertools import product

from pokermath.kernels.threads import using_threads
from pokermath.postflop.browse.study_spots import CHIPS_PER_BLIND
from pokermath.postflop.reports.flop_sets import USUAL_FLOPS
from pokermath.postflop.reports.shipped import TABLE_PATH, CalledOpen, ShippedReport
from pokermath.postflop.reports.solving import solve_report
from pokermath.preflop.called_lines import called_line
from pokermath.preflop.charts.presets import key_for, shipped
from pokermath.preflop.flop_start import USUAL_SIZES, flop_start
from pokermath.preflop.solution import PreflopSolution
from pokermath.progress import finish
from pokermath.ranges import Range
from pokermath.storing import pack, unpack
from pokermath.table.table import Table

OPENERS = {"BTN": 6, "UTG": 9}  # with the players at the table
DEPTHS = 20, 30, 40


def called_open(opener: str, depth: int) -> CalledOpen:
    """Return the pot in which the big blind calls, at a table with a big-blind ante."""
    table = Table((depth,) * OPENERS[opener], bb_ante=1)
    seats = table.positions.index(opener), table.positions.index("BB")
    game, ending = called_line(table, *seats, "raised")
    packed = shipped(key_for(game))
    start = packed and flop_start(unpack(packed, PreflopSolution), ending)
    assert start
    first, second = (Range(held.weights.round(2)).text for held in start.ranges)
    pot, stack = (round(chips * CHIPS_PER_BLIND) for chips in (start.pot, min(start.stacks)))
    bets = USUAL_SIZES["flop_bets"], USUAL_SIZES["bets"], USUAL_SIZES["bets"]
    return CalledOpen(opener, depth, (first, second), pot, stack, bets, USUAL_SIZES["raises"])


def rebuild() -> None:
    reports, cores = [], os.cpu_count() or 1
    for opener, depth in product(OPENERS, DEPTHS):
        spot = called_open(opener, depth)
        with using_threads(lambda: cores):
            report = finish(solve_report(spot.game, USUAL_FLOPS, most_at_once=cores))
        reports.append(ShippedReport(spot, report))
        print(f"{opener} against BB at {depth} bb", flush=True)
    TABLE_PATH.write_bytes(pack(reports))
