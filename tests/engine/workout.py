"""Inputs of many shapes, since numba compiles again for each new type or layout of an array."""

from pokermath import calculate_equity, solve_postflop
from pokermath.cards.deck import read_cards
from pokermath.cards.holdings import holdings_on
from pokermath.icm.standings import Standings
from pokermath.table.table import Table
from tests.engine.preflop import RAISES, solve


def work_every_kernel():
    for board in ("9h8h2h", "9h8c2d3s", "9h8c2d3s3d"):
        solve_postflop("AA", "KK,AsKs", board, 10, 20, "50", "allin", accuracy=0.2)
    for stacks in ((10, 0.4), (10, 10), (9, 8, 0.4), (5, 6, 7, 8)):
        solve(Table(stacks, prizes=(3, 2), field=(5,) * 20))
    solve(Table((20, 20)), {"r3": "AA"}, rules=RAISES)
    for players in (2, 12, 13, 50):
        Standings((0.0, *[1.0] * players), (3.0, 2.0)).places  # noqa: B018 (it is computed on use)
    for board in ("", "9h8c2h", "9h8c2h3d", "9h8c2h3d3s"):
        for players in (
            ["AsKs", "QdQh"],
            ["AsKs", "QdQh", "7c6c"],
            ["AsKs", "30%"],
            ["AA", "KK", "QQ"],
            ["JJ+"] * 7,
            ["AsKs", "random", "random", "10%"],
        ):
            calculate_equity(players, board, "4c4d4h4s", deals=100)
            calculate_equity(players, board, method="simulate", deals=100)
        if board:
            holdings_on(read_cards(board))
