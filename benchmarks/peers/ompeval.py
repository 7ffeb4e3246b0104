"""Timing zekyll/OMPEval, through `ompeval_driver.cpp`. This project neither holds nor builds it.

Each line to the driver has the threads, the deals (0 for an exact count), the board or a dash, and
the ranges, with spaces between. It answers with one line, the JSON of a `Reply`.
"""

from collections.abc import Sequence

import msgspec

from benchmarks.peers.programs import Ask

NAME = "OMPEval"
MOST_PLAYERS = 6


class Reply(msgspec.Struct):
    seconds: float  # including reading the ranges
    equity: float  # the first player's
    error: float  # the standard error of that, by its own reckoning


def calculate(ask: Ask, players: Sequence[str], board: str, deals: int, threads: int) -> Reply:
    line = " ".join([str(threads), str(deals), board or "-", *players])
    return msgspec.json.decode(ask(line.encode()), type=Reply)
